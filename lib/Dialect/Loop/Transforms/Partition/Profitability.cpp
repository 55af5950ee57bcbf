//===- Profitability.cpp - Whether removing guards is worth a copy --------===//

#include "Profitability.h"

#include "selvage/Dialect/Loop/IR/LoopOps.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Below this many ops, after unrolling, a copy is always cheap.
constexpr double kLargeBody = 500;
/// Guards that are rarer than one in so many ops cost nothing to speak of.
constexpr double kOpsForEachGuard = 48;
/// What a run-time extent is taken for.
constexpr int64_t kUnknownSteps = 16;

namespace {
struct Weight {
  /// The ops that it unrolls to, the ops that it runs, and the guards of those.
  double code = 0, ops = 0, guards = 0;
};
} // namespace

static Weight weighBody(Operation *parent) {
  Weight all;
  for (Region &region : parent->getRegions())
    for (Operation &op : region.getOps()) {
      Weight inner = weighBody(&op);
      auto loop = dyn_cast<ForOp>(op);
      double steps = 1;
      if (loop && loop.getKind() != LoopKind::Vectorize)
        steps = static_cast<double>(
            loop.getExtent().asConstant().value_or(kUnknownSteps));
      bool isUnrolled = loop && loop.getKind() == LoopKind::Unroll;
      double own = isa<ForOp, StepOp, DomainOp, YieldOp>(op) ? 0 : 1;
      all.code += own + inner.code * (isUnrolled ? steps : 1);
      all.ops += own + inner.ops * steps;
      all.guards += (isa<IfOp>(op) ? 1 : 0) + inner.guards * steps;
    }
  return all;
}

bool loop::isWorthCopying(Operation *site) {
  Weight body = weighBody(site);
  return body.code < kLargeBody || body.ops < body.guards * kOpsForEachGuard;
}
