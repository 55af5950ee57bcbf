//===- Device.cpp - The NVPTX code generator ------------------------------===//
//
// PTX and the emulator's input come from one list of passes, which the latter
// cuts short, so the two cannot drift apart.
//
//===----------------------------------------------------------------------===//

#include "selvage/Target/Device.h"

#include "ExactLoads.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Pass.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <mutex>

using namespace llvm;
using namespace selvage;

DeviceTarget::DeviceTarget(DeviceArch arch,
                           std::unique_ptr<TargetMachine> machine)
    : arch(arch), machine(std::move(machine)) {}
DeviceTarget::DeviceTarget(DeviceTarget &&) noexcept = default;
DeviceTarget::~DeviceTarget() = default;

Expected<DeviceTarget> DeviceTarget::create(StringRef archName) {
  Expected<DeviceArch> arch = findDeviceArch(archName);
  if (!arch)
    return arch.takeError();

  static std::once_flag initialized;
  std::call_once(initialized, [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
  });
  Triple triple("nvptx64-nvidia-cuda");
  std::string whyNot;
  const Target *target = TargetRegistry::lookupTarget(triple, whyNot);
  if (!target)
    return createStringError(whyNot);

  TargetOptions options;
  // Writes `add.rn` and `mul.rn`, which ptxas may not fuse either.
  options.AllowFPOpFusion = FPOpFusion::Strict;
  return DeviceTarget(
      *arch, std::unique_ptr<TargetMachine>(target->createTargetMachine(
                 triple, arch->name, arch->ptxFeature, options, std::nullopt,
                 std::nullopt, CodeGenOptLevel::Aggressive)));
}

namespace {
/// Keeps the first error, on which LLVM's own handler would exit.
struct ErrorCatcher : DiagnosticHandler {
  explicit ErrorCatcher(std::string &message) : message(message) {}

  bool handleDiagnostics(const DiagnosticInfo &info) override {
    if (info.getSeverity() == DS_Error && message.empty()) {
      raw_string_ostream os(message);
      DiagnosticPrinterRawOStream printer(os);
      info.print(printer);
    }
    return true;
  }

  std::string &message;
};

enum class Stop : uint8_t { BeforeISel, AtEnd };

/// The code generator's passes, with one of Selvage's before instruction
/// selection.
class CodeGenPasses : public legacy::PassManager {
public:
  explicit CodeGenPasses(Stop stop) : stop(stop) {}

  void add(Pass *pass) override {
    if (pass->getPassID() == isel) {
      PassManager::add(createExactLoadsPass());
      reachedISel = true;
    }
    if (reachedISel && stop == Stop::BeforeISel)
      dropped.emplace_back(pass);
    else
      PassManager::add(pass);
  }

private:
  Stop stop;
  const void *isel =
      Pass::lookupPassInfo(StringRef("nvptx-isel"))->getTypeInfo();
  bool reachedISel = false;
  std::vector<std::unique_ptr<Pass>> dropped;
};
} // namespace

static Error generateCode(TargetMachine &machine, Module &module,
                          legacy::PassManager &passes, raw_pwrite_stream &os) {
  passes.add(new TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
  if (machine.addPassesToEmitFile(passes, os, nullptr,
                                  CodeGenFileType::AssemblyFile))
    return createStringError("this LLVM cannot write PTX");

  LLVMContext &context = module.getContext();
  std::unique_ptr<DiagnosticHandler> outer = context.getDiagnosticHandler();
  std::string message;
  context.setDiagnosticHandler(std::make_unique<ErrorCatcher>(message));
  passes.run(module);
  context.setDiagnosticHandler(std::move(outer));
  if (!message.empty())
    return createStringError("cannot generate PTX: " +
                             StringRef(message).rtrim());
  return Error::success();
}

Expected<std::string> DeviceTarget::emitPtx(const Module &optimized) const {
  std::unique_ptr<Module> module = CloneModule(optimized);
  StripDebugInfo(*module);
  SmallString<0> ptx;
  raw_svector_ostream os(ptx);
  CodeGenPasses passes(Stop::AtEnd);
  if (Error error = generateCode(*machine, *module, passes, os))
    return error;
  return std::string(ptx);
}

Error DeviceTarget::lowerToISelInput(Module &optimized) const {
  raw_null_ostream os;
  CodeGenPasses passes(Stop::BeforeISel);
  return generateCode(*machine, optimized, passes, os);
}
