//===- Passes.td - The passes that lower loop IR -----------*- tablegen -*-===//

#ifndef SELVAGE_CONVERSION_PASSES
#define SELVAGE_CONVERSION_PASSES

include "mlir/Pass/PassBase.td"

class LoopLoweringPass<string name, list<string> dialects,
                       list<Option> more = []>
    : Pass<name, "::mlir::ModuleOp"> {
  let options = [
    Option<"everyFunction", "every-function", "bool", "false",
           "Also lower functions that hold no op of the loop dialect">] # more;
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::LLVM::LLVMDialect",
                           "::mlir::scf::SCFDialect"] # dialects;
}

def ConvertLoopToSCFPass
    : LoopLoweringPass<"convert-loop-to-scf", ["::mlir::vector::VectorDialect"], [
    Option<"maskedBytes", "masked-bytes", "int64_t", "0",
           "The narrowest element that the CPU can mask, or 0 for none">,
    Option<"prefetchRuns", "prefetch-runs", "bool", "true",
           "Prefetch within long runs, which some CPUs do better alone">]> {
  let summary = "Lower loop IR for the CPU";
  let description = [{
    Replaces each function of loop IR by `NAME.plan`, which tests its
    preconditions and sizes its results and temporaries, and `NAME.run`. Both
    hold upstream ops only, and take buffers as pointers. The outermost
    `parallel` loop becomes `scf.parallel`, and every other loop `scf.for`.
    With `masked-bytes`, a short loop of independent iterations whose count is
    known only at run time becomes one masked vector iteration.

    Stages must be inlined, and buffers of vectors legalized.
  }];
}

def ConvertLoopToGPUPass
    : LoopLoweringPass<"convert-loop-to-gpu", ["::mlir::gpu::GPUDialect",
                                               "::mlir::NVVM::NVVMDialect",
                                               "::mlir::math::MathDialect"]> {
  let summary = "Lower loop IR for the GPU";
  let description = [{
    As `convert-loop-to-scf`, and each `loop.kernel` becomes a `gpu.func` and
    its launch. An empty grid launches nothing, and one beyond an axis's limit
    is launched in pieces. A division by a value that the host knows becomes a
    multiplication. Every access must be inside a kernel.
  }];
}

def ConvertMathToTargetPass
    : Pass<"convert-math-to-target", "::mlir::ModuleOp"> {
  let summary = "Put math in the forms that LLVM, libdevice and libm have";
  let description = [{
    Computes math functions of `f16` and `bf16` in `f32`, expands the ops that
    no library has, and calls libm for those that the host's LLVM lacks. A
    conversion rounds once, in its mode, and LLVM is left nothing to fuse. In a
    `gpu.module`, functions flagged `afn` use the approximate instructions, and
    bytes are added four to a word. Floats of 8 bits are computed in `f32` and
    stored as bytes.
  }];
  let options = [
    Option<"fastMath", "fast-math", "bool", "false",
           "Allow approximate division, exp, erf, tanh and square roots">,
    Option<"hostFma", "host-fma", "bool", "false",
           "The CPU has fused multiply-adds, for polynomials to use">];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::func::FuncDialect",
                           "::mlir::LLVM::LLVMDialect",
                           "::mlir::math::MathDialect",
                           "::mlir::vector::VectorDialect"];
}

def ConvertLaunchToRuntimePass
    : Pass<"convert-launch-to-runtime", "::mlir::ModuleOp"> {
  let summary = "Call Selvage's runtime for launches and parallel loops";
  let description = [{
    In the functions that the loop lowerings made, replaces `gpu.launch_func`
    and `scf.parallel` by calls to the runtime. Each of those functions gets an
    entry `NAME.packed`, through which the launcher calls it.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::LLVM::LLVMDialect"];
}

#endif // SELVAGE_CONVERSION_PASSES
