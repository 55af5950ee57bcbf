//===- Subject.h - A lowered kernel, and trials of its copies ---*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_MUTATE_SUBJECT_H
#define SELVAGE_LIB_TESTING_MUTATE_SUBJECT_H

#include "selvage/Execution/Array.h"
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
  explicit Subject(const fuzz::DrawnCase &drawn);

  /// A copy of the function as the proof would get it. Null if the case is
  /// refused before that.
  mlir::OwningOpRef<mlir::ModuleOp> copy();

  /// Runs `loop-verify-safety` on a copy, which gets its run-time checks.
  Verdict prove(mlir::ModuleOp module);

  /// Runs a copy in the emulator, aligned and not, and gives its first fault.
  /// Consumes the contents of `module`.
  std::optional<std::string> findFault(mlir::ModuleOp module);

private:
  /// The part of the pipelines that runs. The proof divides them.
  enum class Part : uint8_t { BeforeProof, AfterProof, All };
  void runOnly(Part part);

  mlir::MLIRContext context;
  std::vector<std::string> errors, warnings;
  mlir::OwningOpRef<mlir::ModuleOp> lowered;
  std::vector<execution::Array> inputs;
};

} // namespace selvage::mutate

#endif // SELVAGE_LIB_TESTING_MUTATE_SUBJECT_H
