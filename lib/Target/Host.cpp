//===- Host.cpp - From LLVM IR to an object or a shared library -----------===//

#include "Host.h"

#include "MiddleEnd.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

#include <mutex>

using namespace llvm;
using namespace selvage;

Expected<HostTarget> HostTarget::create(bool optimizes) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
  });
  orc::JITTargetMachineBuilder builder{Triple(sys::getProcessTriple())};
  builder.setRelocationModel(Reloc::PIC_).setCodeModel(CodeModel::Small);
  builder.getOptions().EmulatedTLS = false;
  if (!optimizes)
    builder.setCodeGenOptLevel(CodeGenOptLevel::None);

  HostTarget target;
  if (Error error = builder.createTargetMachine().moveInto(target.machine))
    return error;
  return target;
}

/// The SLP vectorizer can take ten seconds over one block that is long, or that
/// builds a vector of 64 lanes from scalars.
static bool isTooSlow(StringRef pass, const Any &unit) {
  constexpr size_t kMaxInstructions = 300;
  constexpr ptrdiff_t kMaxInserts = 32;
  return pass == "SLPVectorizerPass" &&
         any_of(*any_cast<const Function *>(unit), [](const BasicBlock &block) {
           return block.size() > kMaxInstructions ||
                  count_if(block, IsaPred<InsertElementInst>) > kMaxInserts;
         });
}

Error HostTarget::optimize(Module &module) const {
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  if (machine->getOptLevel() == CodeGenOptLevel::None)
    return Error::success();
  PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  runO3(*machine, module, tuning, isTooSlow);
  return Error::success();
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
