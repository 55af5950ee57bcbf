//===- MatrixOps.cpp - Tensor cores in loop IR ----------------------------===//

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

std::optional<MatrixTile> MatrixTile::of(Type operand, Type sum) {
  if ((operand.isF16() || operand.isBF16()) && sum.isF32())
    return MatrixTile{16, 8, 16};
  if (operand.isInteger(8) && sum.isInteger(32))
    return MatrixTile{16, 8, 32};
  return std::nullopt;
}

LogicalResult SpreadMatrixOp::verify() {
  if (getPackedBytes(getType()) != kMaxAccessBytes)
    return emitOpError("takes a row of 16 bytes");
  if (getTransposed() && getScalarBytes(getType()) != 2)
    return emitOpError("can transpose only 16-bit elements");
  return success();
}

LogicalResult MmaOp::verify() {
  VectorType lhs = getLhs().getType(), rhs = getRhs().getType();
  std::optional<MatrixTile> tile =
      MatrixTile::of(lhs.getElementType(), getType().getElementType());
  if (!tile || lhs.getElementType() != rhs.getElementType() ||
      getTile() != ArrayRef{tile->rows, tile->columns, tile->depth})
    return emitOpError("has no instruction for this tile and these types");
  if (lhs.getNumElements() * kWarpSize != tile->rows * tile->depth ||
      rhs.getNumElements() * kWarpSize != tile->columns * tile->depth ||
      getType().getNumElements() * kWarpSize != tile->rows * tile->columns)
    return emitOpError("needs a 32nd of each matrix in each lane");
  return success();
}
