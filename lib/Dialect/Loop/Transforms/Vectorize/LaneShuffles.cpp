//===- LaneShuffles.cpp - Taking vectors apart and joining them -----------===//

#include "LaneShuffles.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

Type loop::getLanesType(Type type, int64_t count) {
  Type scalar = getElementTypeOrSelf(getElementTypeOrSelf(type));
  return count == 1 ? scalar : VectorType::get(count, scalar);
}

static Value getLane(ImplicitLocOpBuilder &builder, Value value, int64_t lane) {
  if (!isa<VectorType>(value.getType()))
    return value;
  return builder.createOrFold<vector::ExtractOp>(value, lane);
}

Value loop::pickLanes(ImplicitLocOpBuilder &builder, Value value,
                      ArrayRef<int64_t> positions) {
  if (positions.size() == 1)
    return getLane(builder, value, positions.front());
  Type type = getLanesType(value.getType(), std::ssize(positions));
  if (!isa<VectorType>(value.getType()))
    return builder.createOrFold<vector::BroadcastOp>(type, value);
  if (llvm::equal(positions, llvm::seq(getLaneCount(value.getType()))))
    return value;
  if (!value.getDefiningOp<vector::FromElementsOp>())
    return builder.createOrFold<vector::ShuffleOp>(value, value, positions);
  return joinLanes(builder, llvm::map_to_vector(positions, [&](int64_t lane) {
                     return getLane(builder, value, lane);
                   }));
}

Value loop::sliceLanes(ImplicitLocOpBuilder &builder, Value value,
                       int64_t first, Type type) {
  Value slice =
      pickLanes(builder, value,
                llvm::to_vector(llvm::seq(first, first + getLaneCount(type))));
  if (slice.getType() == type)
    return slice;
  return builder.createOrFold<vector::FromElementsOp>(type, slice);
}

SmallVector<Value> loop::splitLanes(ImplicitLocOpBuilder &builder,
                                    Value value) {
  return llvm::map_to_vector(
      llvm::seq(getLaneCount(value.getType())),
      [&](int64_t lane) { return getLane(builder, value, lane); });
}

Value loop::joinLanes(ImplicitLocOpBuilder &builder, ArrayRef<Value> parts) {
  if (parts.size() == 1)
    return parts.front();
  if (llvm::all_of(ValueRange(parts).getTypes(), llvm::IsaPred<VectorType>)) {
    Value left = joinLanes(builder, parts.take_front(parts.size() / 2));
    Value right = joinLanes(builder, parts.drop_front(parts.size() / 2));
    int64_t count =
        getLaneCount(left.getType()) + getLaneCount(right.getType());
    return builder.createOrFold<vector::ShuffleOp>(
        left, right, llvm::to_vector(llvm::seq(count)));
  }
  SmallVector<Value> lanes;
  for (Value part : parts)
    llvm::append_range(lanes, splitLanes(builder, part));
  return builder.createOrFold<vector::FromElementsOp>(
      getLanesType(lanes.front().getType(), std::ssize(lanes)), lanes);
}

Operation *loop::cloneWithLanes(OpBuilder &builder, Operation *op,
                                ValueRange operands, int64_t count) {
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  for (Value result : copy->getResults())
    result.setType(getLanesType(result.getType(), count));
  return copy;
}

void loop::eraseUnusedValues(Operation *scope) {
  scope->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->getNumResults() != 0 && isOpTriviallyDead(op))
      op->erase();
  });
}
