//===- Shuffle.cpp - Moving a value of any type between lanes -------------===//

#include "selvage/Dialect/Loop/Transforms/Shuffle.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace selvage::loop;

static constexpr unsigned kWordBits = 32;

static Value shuffleInteger(ImplicitLocOpBuilder &builder,
                            const Shuffle &shuffle, Value value) {
  Type type = value.getType(), word = builder.getIntegerType(kWordBits);
  if (type.getIntOrFloatBitWidth() < kWordBits) {
    Value wide = arith::ExtUIOp::create(builder, word, value);
    return arith::TruncIOp::create(builder, type, shuffle.build(builder, wide));
  }
  auto move = [&](Value part) -> Value {
    Value moved =
        shuffle.build(builder, arith::TruncIOp::create(builder, word, part));
    return arith::ExtUIOp::create(builder, type, moved);
  };
  Value result = move(value);
  for (unsigned bit = kWordBits; bit < type.getIntOrFloatBitWidth();
       bit += kWordBits) {
    Value shift = arith::ConstantIntOp::create(builder, type, bit);
    Value part = move(arith::ShRUIOp::create(builder, value, shift));
    Value placed = arith::ShLIOp::create(builder, part, shift);
    result = arith::OrIOp::create(builder, result, placed);
  }
  return result;
}

Value Shuffle::build(ImplicitLocOpBuilder &builder, Value value) const {
  Type type = value.getType();
  if (type.isF32() || type.isInteger(kWordBits))
    return gpu::ShuffleOp::create(builder, value, offset, width, mode)
        .getShuffleResult();
  if (type.isInteger())
    return shuffleInteger(builder, *this, value);
  if (type.isIndex()) {
    Value bits =
        arith::IndexCastOp::create(builder, builder.getI64Type(), value);
    return arith::IndexCastOp::create(builder, type, build(builder, bits));
  }
  if (auto vector = dyn_cast<VectorType>(type)) {
    SmallVector<Value> lanes;
    for (int64_t lane : llvm::seq(vector.getNumElements()))
      lanes.push_back(
          build(builder, vector::ExtractOp::create(builder, value, lane)));
    return vector::FromElementsOp::create(builder, type, lanes);
  }
  Value bits = arith::BitcastOp::create(
      builder, builder.getIntegerType(type.getIntOrFloatBitWidth()), value);
  return arith::BitcastOp::create(builder, type, build(builder, bits));
}
