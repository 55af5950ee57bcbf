//===- Limits.cpp - How far a schedule may grow a function ----------------===//

#include "Limits.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr size_t kMaxDepth = 64;
/// The time to partition a guard grows steeply with the loops that it uses.
constexpr int64_t kMaxLoopsInIndex = 16;
/// Each round of `fuse` and `split` can double a stage's bindings.
constexpr int64_t kMaxAtoms = 1024;

LogicalResult sched::checkDepth(func::FuncOp function) {
  WalkResult walk =
      function.walk<WalkOrder::PreOrder>([](ForOp loop) -> WalkResult {
        if (getLoopsAround(loop).size() < kMaxDepth)
          return success();
        return emitError(loop.getLoc())
               << "loops may nest at most " << kMaxDepth << " deep";
      });
  return failure(walk.wasInterrupted());
}

/// What `index` has too much of, or nothing.
static std::string findExcess(const Expr &index) {
  int64_t atoms = 0;
  index.walk([&](const Atom &) { ++atoms; });
  if (atoms > kMaxAtoms)
    return "over " + std::to_string(kMaxAtoms) + " terms";
  if (index.hasOverflowed() ||
      llvm::any_of(index.getTerms(), [](const Term &term) {
        return term.coefficient > kMaxIndex || term.coefficient < -kMaxIndex;
      }))
    return "a stride above 2^40";
  int64_t loops = llvm::count_if(index.getValues(), [](Value value) {
    ForOp loop = ForOp::ofIndex(value);
    return loop && loop.getExtent() != Expr(1);
  });
  if (loops > kMaxLoopsInIndex)
    return "over " + std::to_string(kMaxLoopsInIndex) + " loops in it";
  return "";
}

LogicalResult sched::checkLimits(Operation *scope, Location loc) {
  Refuser refuse(loc, "apply this primitive");
  for (StageOp stage : getStages(scope)) {
    Loops loops = getLoopsAround(stage);
    if (loops.size() > kMaxDepth)
      return refuse(describe(stage) + " would have more than " +
                    Twine(kMaxDepth) + " loops around it");
    Conditions all = stage.getDomain();
    for (ForOp loop : loops)
      all.push_back({loop.getExtent()});
    for (const Condition &condition : all)
      if (std::string excess = findExcess(condition.expr); !excess.empty())
        return refuse("an index of " + describe(stage) + " would have " +
                      excess);
  }
  return success();
}
