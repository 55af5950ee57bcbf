//===- RuntimeBitcode.cpp - The runtime, carried inside the compiler ------===//

asm(R"(
  .pushsection .rodata
  .balign 8
  .globl selvageRuntimeBegin, selvageRuntimeEnd
selvageRuntimeBegin:
  .incbin ")" SELVAGE_RUNTIME_BITCODE R"("
selvageRuntimeEnd:
  .popsection
)");
