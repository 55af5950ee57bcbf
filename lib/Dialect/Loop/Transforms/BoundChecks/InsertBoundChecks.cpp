//===- InsertBoundChecks.cpp - Guards, from each stage's domain -----------===//
//
// No primitive writes a guard. This is the one place that compares a stage's
// bindings with its domain, so none can be forgotten.
//
//   for io in 4, ii in 32: stage (i = io * 32 + ii in 100)
//
// The loops imply `i >= 0` but reach 127, so the guard is `io * 32 + ii < 100`.
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_INSERTBOUNDCHECKSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static std::string explainGuard(StageOp stage, const Condition &condition) {
  for (const Axis &axis : stage.getAxes()) {
    if (condition == Condition::ge(axis.binding, 0))
      return "its loops may start before axis '" + axis.name + "' does";
    if (condition == Condition::lt(axis.binding, axis.extent))
      return "its loops may run past the end of axis '" + axis.name + "'";
  }
  return condition.isEquality
             ? "one of the launched ids is enough to run it"
             : "a loop was rounded up, or shares a longer axis";
}

IfOp loop::guardStage(StageOp stage) {
  Facts facts = Facts::at(stage);
  SmallVector<Condition> needed = dropImplied(stage.getDomain(), facts);
  if (needed.empty())
    return {};
  for (Condition &condition : needed) {
    Condition simplified = facts.simplify(condition);
    if (auto note = loop::remark(stage, "guard"))
      note << "stage '" + stage.getStageName().str() + "' runs where " +
                  simplified.str() + ": " + explainGuard(stage, condition)
           << mlir::remark::metric("stage", stage.getStageName().str())
           << mlir::remark::metric("condition", simplified.str());
    condition = simplified;
  }
  OpBuilder builder(stage);
  auto guard = IfOp::create(builder, stage.getLoc(), needed);
  stage->moveBefore(guard.getThenBlock()->getTerminator());
  return guard;
}

namespace {
struct InsertBoundChecksPass
    : loop::impl::InsertBoundChecksPassBase<InsertBoundChecksPass> {
  void runOnOperation() override {
    getOperation().walk([](StageOp stage) { guardStage(stage); });
  }
};
} // namespace
