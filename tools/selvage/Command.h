//===- Command.h - What the commands share ----------------------*- C++ -*-===//
//
// A command is one file, which defines a static `Command` and its flags.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TOOLS_SELVAGE_COMMAND_H
#define SELVAGE_TOOLS_SELVAGE_COMMAND_H

#include "selvage/Execution/Output.h"
#include "selvage/Target/Compiler.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

namespace selvage::tool {

using execution::Outcome;

class Command : public llvm::cl::SubCommand {
public:
  Command(llvm::StringRef name, llvm::StringRef description, Outcome (*run)());

  /// The one that the command line names, or null.
  static const Command *getSelected();

  Outcome (*const run)();
};

/// The flags of every command that takes a computation.
struct SourceFlags {
  explicit SourceFlags(Command &command);

  /// Everything but the processor.
  CompileOptions getOptions() const;
  /// Fails where writing `path` would replace the computation or its schedules.
  llvm::Error checkOutput(llvm::StringRef path) const;

  llvm::cl::opt<std::string> file, function, schedule, scheduleFile, arch, cpu;
  llvm::cl::opt<bool> fastMath, atomics, noCache;
  llvm::cl::opt<ProofMode> proof;
};

/// `--target` of a command that compiles and does not run.
struct ProcessorFlag : llvm::cl::opt<Processor> {
  explicit ProcessorFlag(Command &command);
};

/// A context that prints its diagnostics beside the lines of one file.
class Source {
public:
  Source();

  /// The verified computation, with its schedules. Null after an error.
  mlir::OwningOpRef<mlir::ModuleOp> parse(const SourceFlags &flags);

  llvm::SourceMgr &getSourceManager() { return files; }

private:
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::StringRef path, bool verify);

  llvm::SourceMgr files;
  mlir::MLIRContext context;
  mlir::SourceMgrDiagnosticHandler handler;
};

/// Reports an error that has no place in a file.
Outcome refuse(const llvm::Twine &message);

/// Writes all of `path` or none of it, and reports a failure. `-` is the
/// standard output.
mlir::LogicalResult
writeFile(llvm::StringRef path,
          llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace selvage::tool

#endif // SELVAGE_TOOLS_SELVAGE_COMMAND_H
