//===- MatrixOps.cpp - Tensor cores in loop IR ----------------------------===//

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

std::optional<MatrixTile> MatrixTile::of(Type operand, Type sum) {
  for (const MatrixInstruction &row : kMatrixInstructions)
    if (row.operand == llvm::to_string(operand) &&
        row.sum == llvm::to_string(sum))
      return MatrixTile{row.m, row.n, row.k};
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
