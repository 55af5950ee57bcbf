//===- Profitability.cpp - Whether removing guards is worth a copy --------===//
//
// A body that unrolls to 1000 ops and runs 10 guards has one guard in 100 ops,
// and is not copied. With 30 guards it has one in 33, and is. So is any body of
// fewer than 500 ops.
//
//===----------------------------------------------------------------------===//

#include "Profitability.h"

#include "selvage/Analysis/Index/Clamp.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Below this many ops, after unrolling, a copy is always cheap.
constexpr double kLargeBody = 500;
/// Guards that are rarer than one in so many ops cost nothing to speak of.
constexpr double kOpsForEachGuard = 48;
/// The trip count that is assumed for a run-time extent.
constexpr int64_t kUnknownIterations = 16;

namespace {
struct Weight {
  /// The ops after unrolling, the ops executed, and the guards executed.
  double code = 0, ops = 0, guards = 0;
};
} // namespace

static Weight weighBody(Operation *parent) {
  Weight all;
  for (Region &region : parent->getRegions())
    for (Operation &op : region.getOps()) {
      Weight inner = weighBody(&op);
      auto loop = dyn_cast<ForOp>(op);
      double iterations = 1;
      if (loop && loop.getKind() != LoopKind::Vectorize)
        iterations = static_cast<double>(
            loop.getExtent().asConstant().value_or(kUnknownIterations));
      bool isUnrolled = loop && loop.getKind() == LoopKind::Unroll;
      double own = isa<ForOp, StepOp, DomainOp, YieldOp>(op) ? 0 : 1;
      all.code += own + inner.code * (isUnrolled ? iterations : 1);
      all.ops += own + inner.ops * iterations;
      all.guards += (isa<IfOp>(op) ? 1 : 0) + inner.guards * iterations;
    }
  return all;
}

/// Whether `site` is a kernel whose warps walk segments together. Every step of
/// that has guards on data, which a copy would keep.
static bool walksSegments(Operation *site) {
  return isa<KernelOp>(site) &&
         site->walk([](ForOp loop) -> WalkResult {
               return failure(findClamp(loop.getUpper(), 1) &&
                              holdsCollective(loop));
             })
             .wasInterrupted();
}

bool loop::isWorthCopying(Operation *site) {
  if (walksSegments(site))
    return false;
  Weight body = weighBody(site);
  return body.code < kLargeBody || body.ops < body.guards * kOpsForEachGuard;
}
