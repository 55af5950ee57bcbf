//===- Subject.h - A compiled case, and trials of its copies ----*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_MUTATE_SUBJECT_H
#define SELVAGE_LIB_TESTING_MUTATE_SUBJECT_H

#include "Mutations.h"

#include "selvage/Execution/Checker.h"
#include "selvage/Testing/Fuzz/Fuzz.h"

#include "mlir/IR/BuiltinOps.h"

namespace selvage::mutate {

enum class Verdict : uint8_t {
  Refuted,
  /// Unproved, with no run-time check for some of it.
  Unknown,
  /// Unproved, and made safe by run-time checks.
  Checked,
  Proved,
};

class Subject {
public:
  Subject(const fuzz::DrawnCase &drawn, Phase phase, Processor processor);

  /// A copy of the module in its phase. Null if the case is refused before.
  mlir::OwningOpRef<mlir::ModuleOp> copy();

  /// Takes a copy from its phase to the end of the proof, where it gets its
  /// run-time checks.
  Verdict prove(mlir::ModuleOp module);
  /// The same without the proof. False if a pass refuses it.
  bool lower(mlir::ModuleOp module);

  /// Runs the outcome of either, aligned and not, and gives its first fault or
  /// wrong value. Consumes the contents of `module`.
  std::optional<std::string> findFault(mlir::ModuleOp module);

private:
  /// Skips the passes before `first`, and those from `end` on.
  void runOnly(llvm::StringRef first, llvm::StringRef end);
  mlir::LogicalResult runToProofsEnd(mlir::ModuleOp module, ProofMode proof);

  Phase phase;
  PipelineOptions options;
  mlir::MLIRContext context;
  std::vector<std::string> errors, warnings;
  mlir::OwningOpRef<mlir::ModuleOp> source, compiled;
  std::vector<execution::Array> inputs;
  std::optional<execution::Checker> checker;
};

} // namespace selvage::mutate

#endif // SELVAGE_LIB_TESTING_MUTATE_SUBJECT_H
