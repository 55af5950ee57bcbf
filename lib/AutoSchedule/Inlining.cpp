//===- Inlining.cpp - Which producers need no buffer ----------------------===//
//
// Inlining saves a trip through memory, and costs one evaluation for each read.
// A producer that would be evaluated too often keeps its stage, which a rule
// may still compute under its consumer: the `exp` of a softmax, the padding of
// a convolution, the dequantized operand of a matmul.
//
//===----------------------------------------------------------------------===//

#include "Inlining.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Interfaces/CastInterfaces.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;

/// In additions. About what a store and a load of one element take.
constexpr int64_t kCheap = 8;
constexpr int64_t kSlowOp = 10;
/// Beyond this, a body outgrows the registers, and compile time with it.
constexpr int64_t kMaxCost = 256;

static int64_t getCost(StageOp stage) {
  int64_t cost = 0;
  stage.getBody()->walk([&](Operation *op) {
    if (isa<math::MathDialect>(op->getDialect()) ||
        isa<arith::DivFOp, arith::RemFOp, arith::DivSIOp, arith::DivUIOp,
            arith::RemSIOp, arith::RemUIOp>(op))
      cost += kSlowOp;
    else if (!isa<CastOpInterface, arith::ConstantOp, loop::LoadOp,
                  loop::StoreOp>(op))
      ++cost;
  });
  return cost;
}

static Expr countPoints(StageOp stage) {
  return product(llvm::map_to_vector(
      stage.getAxes(), [](const loop::Axis &axis) { return axis.extent; }));
}

/// Whether several points of its stage may read one element of `producer`.
static bool repeats(const Access &read, StageOp producer) {
  StageOp consumer = read.getStage();
  Expr excess = countPoints(consumer) - countPoints(producer);
  if (excess.asConstant().value_or(1) <= 0)
    return false;
  llvm::SetVector<size_t> used = getAxesOf(read);
  for (auto [position, axis] : llvm::enumerate(consumer.getAxes()))
    if (axis.extent != Expr(1) && !used.contains(position))
      return true;
  return llvm::any_of(read.indices, [&](const Expr &index) {
    return getAxesOf(index, consumer).size() > 1;
  });
}

/// The loads that move as many elements as `stage` has points.
static int64_t countStreams(StageOp stage) {
  return llvm::count_if(collectAccesses(stage), [&](const Access &access) {
    return !access.isWrite &&
           llvm::all_of(llvm::enumerate(stage.getAxes()), [&](auto axis) {
             return axis.value().extent == Expr(1) ||
                    getAxesOf(access).contains(axis.index());
           });
  });
}

static bool isWorthRepeating(const Access &read, int64_t cost) {
  StageOp consumer = read.getStage();
  llvm::SetVector<size_t> used = getAxesOf(read);
  if (llvm::any_of(used, [&](size_t at) { return consumer.getReduces()[at]; }))
    return false;
  // What the innermost loop does not change is evaluated once for a whole run.
  return cost <= kCheap || !used.contains(consumer.getAxes().size() - 1);
}

bool autoschedule::isWorthInlining(StageOp stage, ArrayRef<StageOp> consumers) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  int64_t cost = getCost(stage);
  if (stage.isReduction() || stage.hasInit() || consumers.empty() ||
      cost > kMaxCost)
    return false;
  // A copy, a cast, a transpose, a broadcast or a fill.
  if (cost == 0)
    return true;

  SmallVector<Access> reads;
  for (StageOp consumer : consumers)
    for (const Access &access : collectAccesses(consumer))
      if (outputs.contains(access.buffer) &&
          llvm::none_of(reads, [&](const Access &other) {
            return other.getStage() == consumer &&
                   other.buffer == access.buffer &&
                   other.indices == access.indices;
          }))
        reads.push_back(access);
  bool isSmall = true;
  for (const Access &read : reads) {
    bool isRepeated = repeats(read, stage);
    if (isRepeated && !isWorthRepeating(read, cost))
      return false;
    isSmall &= isRepeated;
  }
  if (reads.size() == 1)
    return true;
  return isSmall ? cost <= kCheap + kSlowOp
                 : cost <= kCheap && countStreams(stage) <= 1;
}
