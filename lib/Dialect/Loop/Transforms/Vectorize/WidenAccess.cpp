//===- WidenAccess.cpp - Vectorizing one load or store --------------------===//
//
// After `fuse`, an index such as `f mod n` is adjacent in all lanes except in
// the few vectors that cross the end of a row. A test tells the two apart, so
// the row length need not be a multiple of anything.
//
// For `bias[(i + v) mod 10]` with 4 lanes, the test is `i mod 10 + 3 < 10`. At
// i = 4 it passes, and one load reads elements 4 to 7. At i = 8 it fails, and
// four loads read 8, 9, 0 and 1.
//
//===----------------------------------------------------------------------===//

#include "WidenAccess.h"

#include "../Records.h"
#include "ContiguousRuns.h"
#include "LaneShuffles.h"
#include "Realign.h"
#include "SplitAccess.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
/// One way to write the access, in terms of the loop's own values.
struct Plan {
  SmallVector<Expr> indices;
  Runs grouped;
};

struct AccessWidener {
  ImplicitLocOpBuilder &builder;
  Access access;
  int64_t iterations;
  LaneValues &values;

  Plan plan(ArrayRef<Expr> indices, const Expr &offset);
  SmallVector<Expr> getStart(const Plan &plan, const Run &run);
  SmallVector<int64_t> getLanePositions(const Plan &plan) const;
  Type getType(const Run &run) const;
  Value emitLoads(const Plan &plan);
  void emitStores(const Plan &plan);
  /// Gives the wide value of a load, and null for a store.
  Value emit(const Plan &plan);
  Value emitEither(ArrayRef<Condition> conditions, const Plan &then,
                   const Plan &otherwise);
  void report(const Plan &plan, bool testsRow) const;

  Type getElementType() const { return getElementTypeOrSelf(access.buffer); }
};
} // namespace

Plan AccessWidener::plan(ArrayRef<Expr> indices, const Expr &offset) {
  auto offsets =
      llvm::map_to_vector(llvm::seq(iterations), [&](int64_t iteration) {
        return values.getInIteration(offset, iteration);
      });
  return {llvm::to_vector(indices), groupIntoRuns(access, offsets)};
}

SmallVector<Expr> AccessWidener::getStart(const Plan &plan, const Run &run) {
  return llvm::map_to_vector(plan.indices, [&](const Expr &index) {
    return values.getInIteration(index, static_cast<int64_t>(run.lane));
  });
}

/// Where each scalar of the wide value lies, with the runs laid end to end.
SmallVector<int64_t> AccessWidener::getLanePositions(const Plan &plan) const {
  SmallVector<int64_t> lanes;
  for (int64_t position : plan.grouped.positions)
    for (int64_t lane : llvm::seq(getLaneCount(access.type)))
      lanes.push_back(position * getLaneCount(getElementType()) + lane);
  return lanes;
}

Type AccessWidener::getType(const Run &run) const {
  Type element = getElementType();
  return run.length == 1
             ? element
             : getLanesType(element, run.length * getLaneCount(element));
}

Value AccessWidener::emitLoads(const Plan &plan) {
  SmallVector<Value> parts;
  for (const Run &run : plan.grouped.runs)
    parts.push_back(LoadOp::create(builder, values.getUniform(access.buffer),
                                   getStart(plan, run), getType(run)));
  return pickLanes(builder, joinLanes(builder, parts), getLanePositions(plan));
}

void AccessWidener::emitStores(const Plan &plan) {
  SmallVector<int64_t> positions = getLanePositions(plan);
  SmallVector<int64_t> sources(*llvm::max_element(positions) + 1);
  for (auto [lane, position] : llvm::enumerate(positions))
    sources[position] = static_cast<int64_t>(lane);
  Value wide = values.getWide(cast<StoreOp>(access.op).getValue());
  Value ordered = pickLanes(builder, wide, sources);

  int64_t first = 0;
  for (const Run &run : plan.grouped.runs) {
    Value part = sliceLanes(builder, ordered, first, getType(run));
    StoreOp::create(builder, part, values.getUniform(access.buffer),
                    getStart(plan, run));
    first += getLaneCount(part.getType());
  }
}

Value AccessWidener::emit(const Plan &plan) {
  if (!access.isWrite)
    return emitLoads(plan);
  emitStores(plan);
  return {};
}

Value AccessWidener::emitEither(ArrayRef<Condition> conditions,
                                const Plan &then, const Plan &otherwise) {
  SmallVector<Type, 1> types;
  if (!access.isWrite)
    types.push_back(values.getWideType(access.type));
  auto test = IfOp::create(builder, conditions, /*withElse=*/true, types);
  auto fill = [&](Block *block, const Plan &plan) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(block);
    if (Value value = emit(plan))
      block->getTerminator()->setOperands(value);
  };
  fill(test.getThenBlock(), then);
  auto start = OpBuilder::atBlockBegin(test.getThenBlock());
  recordClaim(start, builder.getLoc(), getDisplayName(access.buffer) + ".row",
              conditions);
  // The other side is right anywhere, so it also serves the ends of the buffer,
  // and a shifted load needs no fallback of its own.
  SmallVector<Condition> all(conditions);
  if (runsOnGpu(test))
    for (const Access &run : collectAccesses(test))
      all.append(getEdgeTests(run, Facts::at(run.op)));
  test.setConditions(all);
  fill(test.getElseBlock(), otherwise);
  return access.isWrite ? Value() : test.getResult(0);
}

void AccessWidener::report(const Plan &plan, bool testsRow) const {
  size_t runs = plan.grouped.runs.size();
  if (runs == 1 && !testsRow)
    return;
  if (auto note = loop::remark(access.op, "access"))
    note << (Twine("the lanes of '") + getDisplayName(access.buffer) +
             "' lie in " + Twine(runs) + (runs == 1 ? " run" : " runs") +
             " of adjacent elements" +
             (testsRow ? ", but where they cross the end of a row" : ""))
                .str()
         << mlir::remark::metric("runs", runs);
}

void loop::widenAccess(ImplicitLocOpBuilder &builder, Operation *op, ForOp loop,
                       int64_t iterations, LaneValues &values) {
  AccessWidener widener{builder, *Access::of(op), iterations, values};
  const Access &access = widener.access;
  Facts facts = Facts::at(op);
  auto indices = llvm::map_to_vector(
      access.indices, [&](const Expr &index) { return facts.simplify(index); });
  Expr offset = facts.simplify(getRunOffset(access));
  Plan general = widener.plan(indices, offset);

  SmallVector<Condition> sameRow;
  for (Expr &index : indices)
    index = unwrap(index, loop.getIndex(), iterations, sameRow);
  offset = unwrap(offset, loop.getIndex(), iterations, sameRow);
  Plan inRow = widener.plan(indices, offset);
  bool prefersRow = inRow.grouped.runs.size() < general.grouped.runs.size() &&
                    llvm::none_of(
                        sameRow,
                        [&](const Condition &condition) {
                          return values.varies(condition.expr);
                        });
  bool testsRow = prefersRow && !facts.proves(sameRow);
  widener.report(prefersRow ? inRow : general, testsRow);

  for (Condition &condition : sameRow)
    condition.expr = values.getInIteration(condition.expr, 0);
  Value wide = testsRow ? widener.emitEither(sameRow, inRow, general)
                        : widener.emit(prefersRow ? inRow : general);
  if (wide)
    values.setWide(op->getResult(0), wide);
}
