//===- Host.cpp - From LLVM IR to an object or a shared library -----------===//

#include "Host.h"

#include "mlir/ExecutionEngine/OptUtils.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

#include <mutex>

using namespace llvm;
using namespace selvage;

/// LLVM aborts on a processor that it does not know, or that has 32 bits.
static bool isUsableCpu(const Triple &triple, StringRef cpu) {
  std::string whyNot;
  const Target *target = TargetRegistry::lookupTarget(triple, whyNot);
  auto describe = [&](StringRef name) {
    return std::unique_ptr<MCSubtargetInfo>(
        target->createMCSubtargetInfo(triple, name, ""));
  };
  return target && describe("")->isCPUStringValid(cpu) &&
         (!triple.isX86() || describe(cpu)->checkFeatures("+64bit"));
}

Expected<HostTarget> HostTarget::create(StringRef cpu) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
  });
  Triple triple(sys::getProcessTriple());
  Expected<orc::JITTargetMachineBuilder> builder =
      cpu == "native" ? orc::JITTargetMachineBuilder::detectHost()
                      : orc::JITTargetMachineBuilder(triple).setCPU(cpu.str());
  if (!builder)
    return builder.takeError();
  if (!cpu.empty() && cpu != "native" && !isUsableCpu(triple, cpu))
    return createStringError("unknown processor '" + cpu +
                             "': expected native, or a name that `llc "
                             "-mcpu=help` lists");
  builder->setRelocationModel(Reloc::PIC_).setCodeModel(CodeModel::Small);
  builder->getOptions().EmulatedTLS = false;

  HostTarget target;
  if (Error error = builder->createTargetMachine().moveInto(target.machine))
    return error;
  return target;
}

Error HostTarget::optimize(Module &module) const {
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  return mlir::makeOptimizingTransformer(/*optLevel=*/3, /*sizeLevel=*/0,
                                         machine.get())(&module);
}

Expected<std::string> HostTarget::emitObject(Module &module) const {
  ModuleAnalysisManager analyses;
  GlobalDCEPass().run(module, analyses);
  Expected<std::unique_ptr<MemoryBuffer>> object =
      orc::SimpleCompiler(*machine)(module);
  if (!object)
    return object.takeError();
  return (*object)->getBuffer().str();
}
