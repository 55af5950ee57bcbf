//===- Jit.cpp - Running LLVM IR in this process --------------------------===//

#include "selvage/Target/Jit.h"

#include "mlir/ExecutionEngine/OptUtils.h"
#include "selvage/Runtime/Launcher.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/TargetSelect.h"

#include <csignal>
#include <cstring>

using namespace llvm;
using namespace selvage;
using namespace selvage;

/// No C identifier has a dot, so this cannot clash with an export.
static std::string getPackedName(StringRef entry) {
  return (entry + ".packed").str();
}

static void addPackedForm(Function &callee) {
  IRBuilder<> builder(callee.getContext());
  Type *pointer = builder.getPtrTy();
  Function *packed = Function::Create(
      FunctionType::get(builder.getVoidTy(), {pointer, pointer}, false),
      Function::ExternalLinkage, getPackedName(callee.getName()),
      callee.getParent());
  builder.SetInsertPoint(BasicBlock::Create(callee.getContext(), "", packed));

  SmallVector<Value *> arguments;
  for (Argument &parameter : callee.args()) {
    Value *slot = builder.CreateConstGEP1_64(pointer, packed->getArg(0),
                                             parameter.getArgNo());
    arguments.push_back(builder.CreateAlignedLoad(
        parameter.getType(), builder.CreateLoad(pointer, slot), Align(1)));
  }
  CallInst *call = builder.CreateCall(&callee, arguments);
  call->setAttributes(callee.getAttributes());
  if (!call->getType()->isVoidTy())
    builder.CreateAlignedStore(call, packed->getArg(1), Align(1));
  builder.CreateRetVoid();
}

StringMap<void *> selvage::getRuntimeSymbols() {
  StringMap<void *> symbols;
  for (const runtime::Symbol *symbol = runtime::getSymbols(); symbol->name;
       ++symbol)
    symbols[symbol->name] = symbol->address;
  return symbols;
}

static Error defineSymbols(orc::LLJIT &jit, const StringMap<void *> &symbols) {
  orc::SymbolMap addresses;
  for (const auto &[name, address] : symbols)
    addresses[jit.mangleAndIntern(name)] = {orc::ExecutorAddr::fromPtr(address),
                                            JITSymbolFlags::Exported};
  // The module's own definitions take precedence over this library's.
  return jit.getProcessSymbolsJITDylib()->define(
      orc::absoluteSymbols(std::move(addresses)));
}

Expected<Jit> Jit::create(orc::ThreadSafeModule module,
                          ArrayRef<std::string> entries, Effort effort,
                          const StringMap<void *> &symbols) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto machine = orc::JITTargetMachineBuilder::detectHost();
  if (!machine)
    return machine.takeError();
  machine->setCodeGenOptLevel(effort == Effort::Quick
                                  ? CodeGenOptLevel::None
                                  : CodeGenOptLevel::Default);
  auto target = machine->createTargetMachine();
  if (!target)
    return target.takeError();

  Jit result;
  if (Error error = orc::LLJITBuilder()
                        .setJITTargetMachineBuilder(std::move(*machine))
                        .create()
                        .moveInto(result.jit))
    return error;
  if (Error error = defineSymbols(*result.jit, symbols))
    return error;

  if (!module)
    return result;
  module.withModuleDo([&](Module &code) {
    for (const std::string &entry : entries)
      addPackedForm(*code.getFunction(entry));
    code.setDataLayout((*target)->createDataLayout());
    code.setTargetTriple((*target)->getTargetTriple());
    if (effort == Effort::Optimized)
      cantFail(mlir::makeOptimizingTransformer(/*optLevel=*/3, /*sizeLevel=*/0,
                                               target->get())(&code));
  });
  if (Error error = result.jit->addIRModule(std::move(module)))
    return error;
  if (Error error = result.jit->initialize(result.jit->getMainJITDylib()))
    return error;
  for (const std::string &entry : entries) {
    auto address = result.jit->lookup(getPackedName(entry));
    if (!address)
      return address.takeError();
    result.packed[entry] = address->toPtr<PackedFunction>();
  }
  return result;
}

Error Jit::addObject(StringRef object) {
  return jit->addObjectFile(MemoryBuffer::getMemBuffer(
      object, "group", /*RequiresNullTerminator=*/false));
}

Expected<void *> Jit::lookup(StringRef name) {
  Expected<orc::ExecutorAddr> address = jit->lookup(name);
  if (!address)
    return address.takeError();
  return address->toPtr<void *>();
}

Error selvage::runCatchingSignals(function_ref<void()> run, bool mayAbort) {
  CrashRecoveryContext::Enable();
  CrashRecoveryContext recovery;
  bool finished = recovery.RunSafely(run);
  CrashRecoveryContext::Disable();
  if (finished)
    return Error::success();
  // As in a shell, the code is 128 plus the signal.
  int signal = recovery.RetCode - 128;
  // The allocator found its heap damaged, and still holds its lock.
  if (signal == SIGABRT && !mayAbort)
    std::abort();
  return createStringError(signal == SIGFPE
                               ? "an integer division by zero, or one that "
                                 "overflowed"
                               : strsignal(signal));
}
