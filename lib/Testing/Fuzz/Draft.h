//===- Draft.h - A schedule, as it grows ------------------------*- C++ -*-===//
//
// Applies each step as soon as it is drawn, and keeps it only if the compiler
// does. The next step is drawn from the loops and stages that then exist.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_DRAFT_H
#define SELVAGE_LIB_TESTING_FUZZ_DRAFT_H

#include "Case.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

#include "mlir/IR/BuiltinOps.h"

#include <variant>

namespace selvage::fuzz {

using Loops = llvm::SmallVector<loop::ForOp>;
using Stages = llvm::SmallVector<loop::StageOp>;

/// A piece of a primitive's syntax. A stage or a loop is written as a handle.
using Word =
    std::variant<std::string, int64_t, loop::StageOp, loop::ForOp, Loops>;

/// `sched.primitive words...`, after the ops that give its handles. These end
/// in `suffix`, which keeps them apart from other steps'.
Step writeStep(llvm::StringRef primitive, llvm::ArrayRef<Word> words,
               llvm::StringRef suffix);

/// Every op that this hands out dies with the next step that is kept.
class Draft {
public:
  /// Sees the steps so far, with the new one last, before that is applied.
  using Observer = llvm::function_ref<void(llvm::ArrayRef<Step>)>;

  /// `imported` holds the program as loop IR.
  Draft(mlir::ModuleOp imported, bool onGpu, Observer observer);

  bool isOnGpu() const { return onGpu; }
  llvm::ArrayRef<Step> getSteps() const { return steps; }

  /// In the order of the function.
  Stages getStages();
  /// Null if there is no such stage any more.
  loop::StageOp findStage(llvm::StringRef name);
  /// The stages that read what `stage` writes, and the reverse.
  Stages getConsumers(loop::StageOp stage);
  Stages getProducers(loop::StageOp stage);

  /// Whether `sched.primitive words...` was accepted.
  bool attempt(llvm::StringRef primitive, llvm::ArrayRef<Word> words);
  /// The same, for a primitive that makes a stage. Gives that stage's name.
  std::optional<std::string> attemptNewStage(llvm::StringRef primitive,
                                             llvm::ArrayRef<Word> words);

private:
  mlir::OwningOpRef<mlir::ModuleOp> module;
  bool onGpu;
  Observer observer;
  std::vector<Step> steps;
  /// A step left IR that does not verify, so none may follow it.
  bool isBroken = false;
};

/// The innermost loops around `stage` that hold no other stage.
Loops getOwnLoops(loop::StageOp stage);

/// Whether a stage inside `loop` reduces over it.
bool isReducing(loop::ForOp loop);

/// How many inputs `cache_read` can name.
int64_t countInputs(loop::StageOp stage);

/// The rank of the first buffer that `stage` writes.
int64_t getOutputRank(loop::StageOp stage);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_DRAFT_H
