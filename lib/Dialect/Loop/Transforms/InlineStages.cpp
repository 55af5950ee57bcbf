//===- InlineStages.cpp - Stages become plain loads and stores ------------===//
//
// Each stage leaves a record of its iterations, for the coverage proof. So does
// each loop or branch that holds no stage, such as this one of a block's sum:
//
//   if (t mod 32 < 1)               if (t mod 32 < 1)
//     store warps[t / 32]     =>      loop.step %plain[t]; store warps[t / 32]
//
//===----------------------------------------------------------------------===//

#include "Records.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_INLINESTAGESPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Gives a domain to the `then` side of each branch in `block`, as in a
/// pad or a concatenation, so that the proof checks its condition too.
/// `reached` hold exactly where the block runs.
static void markChoices(StageOp stage, Block &block,
                        ArrayRef<Condition> reached) {
  for (IfOp branch : block.getOps<IfOp>()) {
    auto chosen = llvm::to_vector(reached);
    for (const Condition &condition : branch.getConditions())
      chosen.push_back(condition.with(resolveAxes(condition.expr)));
    bool dependsOnData = llvm::any_of(chosen, [&](const Condition &condition) {
      return llvm::any_of(condition.expr.getValues(), [&](Value value) {
        return isDefinedInside(value, stage);
      });
    });
    if (dependsOnData)
      continue;
    recordRuns(stage.getStageName() + ".choice", stage, chosen,
               &branch.getThenBlock()->front());
    markChoices(stage, *branch.getThenBlock(), chosen);
    if (branch.getElseBlock() && chosen.size() == reached.size() + 1 &&
        !chosen.back().isEquality) {
      chosen.back() = chosen.back().negate().front();
      markChoices(stage, *branch.getElseBlock(), chosen);
    }
  }
}

LogicalResult loop::inlineStages(Operation *scope) {
  llvm::StringMap<Record> records;
  WalkResult result = scope->walk([&](StageOp stage) -> WalkResult {
    if (stage.hasInit())
      return stage.emitError()
             << "cannot inline stage '" << stage.getStageName()
             << "': run --loop-lower-reductions on its init first";
    Record own =
        recordRuns(stage.getStageName(), stage, stage.getDomain(), stage);
    markChoices(stage, *stage.getBody(), stage.getDomain());
    Record init = records.lookup((stage.getStageName() + ".init").str());
    if (init.domain && init.domain->getBlock() == own.domain->getBlock()) {
      own.domain.getInitMutable().assign(init.domain);
      own.domain.setShared(
          std::ranges::mismatch(init.indices, own.indices).in1 -
          init.indices.begin());
    }
    records[stage.getStageName()] = own;
    inlineStage(stage);
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

/// Gives a record to each loop and branch of `function` that lies between no
/// step and its domain. It is named after the nearest stage before it.
static void recordPlainCode(Operation *function) {
  DenseSet<Operation *> recorded;
  auto note = [&](Operation *inner, DomainOp domain) {
    for (Operation *op = inner; op->getBlock() != domain->getBlock();)
      recorded.insert(op = op->getParentOp());
  };
  // Code without stages is its own source.
  StringRef name;
  function->walk([&](DomainOp domain) {
    name = domain.getStageName();
    return WalkResult::interrupt();
  });
  if (name.empty())
    return;
  function->walk([&](Operation *op) {
    if (auto step = dyn_cast<StepOp>(op)) {
      auto domain = step.getDomain().getDefiningOp<DomainOp>();
      name = domain.getStageName();
      note(step, domain);
    }
    // A branch outside all nests chooses among whole versions.
    bool isInNest =
        op->getParentOfType<ForOp>() || op->getParentOfType<KernelOp>();
    if (!(isa<ForOp>(op) || (isa<IfOp>(op) && isInNest)) ||
        recorded.contains(op) || op->getRegion(0).front().empty())
      return;
    Operation *first = &op->getRegion(0).front().front();
    note(first, recordRuns(name + ".plain", first, {}, first).domain);
  });
}

namespace {
struct InlineStagesPass : loop::impl::InlineStagesPassBase<InlineStagesPass> {
  void runOnOperation() override {
    if (failed(inlineStages(getOperation())))
      return signalPassFailure();
    recordPlainCode(getOperation());
  }
};
} // namespace
