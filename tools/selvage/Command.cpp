//===- Command.cpp - What the commands share ------------------------------===//

#include "Command.h"
#include "selvage/Pipelines/SourceFile.h"

#include "selvage/Pipelines/OutputFile.h"
#include "selvage/Pipelines/ScheduleFile.h"
#include "selvage/Target/Device.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::tool;
namespace cl = llvm::cl;

static SmallVector<const Command *> &getCommands() {
  static SmallVector<const Command *> commands;
  return commands;
}

Command::Command(StringRef name, StringRef description, Outcome (*run)())
    : SubCommand(name, description), run(run) {
  getCommands().push_back(this);
}

const Command *Command::getSelected() {
  for (const Command *command : getCommands())
    if (*command)
      return command;
  return nullptr;
}

SourceFlags::SourceFlags(Command &command)
    : file(cl::Positional, cl::Required, cl::sub(command), cl::desc("FILE")),
      function("function", cl::sub(command), cl::value_desc("name"),
               cl::desc("The function (default: the only public one)")),
      schedule("schedule", cl::sub(command), cl::value_desc("name|auto|none"),
               cl::desc("The schedule (default: the only one, or else auto)")),
      scheduleFile("schedule-file", cl::sub(command), cl::value_desc("file"),
                   cl::desc("Take the schedules from this file instead")),
      arch("arch", cl::sub(command), cl::value_desc("sm_80,sm_90|portable"),
           cl::init(kDefaultArch.str()),
           cl::desc(
               "The GPUs (default: sm_90, and portable for a file to link)")),
      cpu("cpu", cl::sub(command), cl::value_desc("name|native"),
          cl::init("native"),
          cl::desc("The CPU (default: this one, and any for a compiled file)")),
      fastMath("fast-math", cl::sub(command),
               cl::desc("Allow approximate math functions and division")),
      atomics("atomics", cl::sub(command),
              cl::desc("Let scatters sum floating-point values in any order")),
      noCache("no-cache", cl::sub(command),
              cl::desc("Neither use nor keep compiled fusion groups")),
      proof(cl::sub(command), cl::init(ProofMode::Attempt),
            cl::desc("The safety proof:"),
            cl::values(clEnumValN(ProofMode::Require, "require-proof",
                                  "Refuse a function that is not proved safe"),
                       clEnumValN(ProofMode::Skip, "skip-proof",
                                  "Compile without it, even a wrong kernel"))) {
}

CompileOptions SourceFlags::getOptions() const {
  CompileOptions options;
  options.function = function;
  options.schedule = schedule;
  options.arch = arch;
  options.cpu = cpu;
  options.fastMath = fastMath;
  options.atomics = atomics;
  options.proof = proof;
  if (!noCache)
    options.cacheFolder = getDefaultCacheFolder();
  return options;
}

llvm::Error SourceFlags::checkOutput(StringRef path) const {
  if (llvm::sys::fs::is_regular_file(path) &&
      (llvm::sys::fs::equivalent(path, file) ||
       llvm::sys::fs::equivalent(path, scheduleFile)))
    return llvm::createStringError("'" + path + "' would overwrite the input");
  return llvm::Error::success();
}

ProcessorFlag::ProcessorFlag(Command &command)
    : opt("target", cl::sub(command), cl::init(Processor::Gpu),
          cl::desc("What to compile for"),
          cl::values(clEnumValN(Processor::Gpu, "cuda", "The GPU (default)"),
                     clEnumValN(Processor::Cpu, "cpu", "The host"))) {}

Source::Source()
    : context(MLIRContext::Threading::DISABLED), handler(files, &context) {
  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
}

OwningOpRef<ModuleOp> Source::parse(StringRef path, bool verify) {
  auto file = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!file) {
    refuse("cannot read '" + path + "': " + file.getError().message());
    return nullptr;
  }
  return parseSource(std::move(*file), files, &context, verify);
}

OwningOpRef<ModuleOp> Source::parse(const SourceFlags &flags) {
  OwningOpRef<ModuleOp> module = parse(flags.file, /*verify=*/true);
  if (!module || flags.scheduleFile.getNumOccurrences() == 0)
    return module;
  // A schedule verifies only beside its function.
  OwningOpRef<ModuleOp> schedules = parse(flags.scheduleFile, /*verify=*/false);
  if (!schedules || failed(useScheduleFile(*module, *schedules)))
    return nullptr;
  return module;
}

Outcome tool::refuse(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "selvage") << message << "\n";
  return Outcome::Refused;
}

LogicalResult tool::writeFile(StringRef path,
                              function_ref<void(raw_ostream &)> write) {
  OutputFile output(path);
  llvm::Error error = output.write(write);
  if (!error)
    error = output.keep();
  if (!error)
    return success();
  refuse(toString(std::move(error)));
  return failure();
}
