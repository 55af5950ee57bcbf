//===- TMTensorOps.cpp - The ops that torch-mlir adds ---------------------===//
//
// The verifiers check ranks and types. Sizes are checked where the expansion
// reads an element, since they may be known only at run time.
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/TMTensor/TMTensor.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
using namespace selvage::tmtensor;

static ShapedType getShaped(Value tensor) {
  return cast<ShapedType>(tensor.getType());
}

template <typename OpType>
static LogicalResult verifyCounts(OpType op, size_t leastInputs,
                                  size_t mostInputs, size_t outputs) {
  size_t inputs = op.getInputs().size();
  if (inputs < leastInputs || inputs > mostInputs ||
      op.getOutputs().size() != outputs)
    return op.emitOpError("has the wrong number of inputs or outputs");
  if (!llvm::equal(op.getOutputs().getTypes(), op.getResultTypes()))
    return op.emitOpError("must have a result of each output's type");
  for (NamedAttribute other : op->getDiscardableAttrs())
    if (!other.getName().strref().contains('.'))
      return op.emitOpError("has the unknown attribute ") << other.getName();
  return success();
}

static LogicalResult verifyBody(Operation *op, TypeRange arguments,
                                Type result) {
  Block &body = op->getRegion(0).front();
  if (body.getArgumentTypes() == arguments && body.mightHaveTerminator() &&
      body.getTerminator()->getOperandTypes() == TypeRange(result))
    return success();
  return op->emitOpError("must have a body that takes ")
         << arguments << " and yields " << result;
}

static LogicalResult verifyDimension(Operation *op, uint64_t dimension,
                                     Value tensor) {
  if (dimension < static_cast<uint64_t>(getShaped(tensor).getRank()))
    return success();
  return op->emitOpError("has no dimension ")
         << static_cast<int64_t>(dimension);
}

/// Whether the two agree in every size but that of `dimension`.
static bool agreeAcross(Value a, Value b, size_t dimension) {
  SmallVector<int64_t> shape(getShaped(a).getShape());
  shape[dimension] = ShapedType::kDynamic;
  return succeeded(verifyCompatibleShape(shape, getShaped(b).getShape()));
}

LogicalResult ScanOp::verify() {
  if (failed(verifyCounts(*this, 1, 1, 2)) ||
      failed(verifyDimension(*this, getDimension(), getInputs()[0])))
    return failure();
  ShapedType input = getShaped(getInputs()[0]);
  SmallVector<int64_t> across(input.getShape());
  across.erase(across.begin() + getDimension());
  Type element = input.getElementType();
  for (auto [output, shape] :
       llvm::zip(getOutputs(), std::array{input.getShape(), ArrayRef(across)}))
    if (getElementTypeOrSelf(output) != element ||
        failed(verifyCompatibleShape(getShaped(output).getShape(), shape)))
      return emitOpError("must have outputs like its input, the second without "
                         "the scanned dimension");
  return verifyBody(*this, {element, element}, element);
}

LogicalResult ScatterOp::verify() {
  if (failed(verifyCounts(*this, 2, 2, 1)))
    return failure();
  ShapedType updates = getShaped(getInputs()[0]);
  ShapedType indices = getShaped(getInputs()[1]);
  int64_t rank = getShaped(getOutputs()[0]).getRank();
  if (indices.getRank() != 2 || !indices.getElementType().isIntOrIndex() ||
      indices.getDimSize(1) != std::ssize(getDimensionMap()))
    return emitOpError("must have integer indices, with a column for each "
                       "entry of 'dimension_map'");
  if (updates.getRank() < 1 || updates.getRank() > rank + 1 ||
      llvm::any_of(getDimensionMap(),
                   [&](int64_t dim) { return dim < 0 || dim >= rank; }))
    return emitOpError("names a dimension that its output lacks");
  Type element = getElementTypeOrSelf(getOutputs()[0]);
  if (updates.getElementType() != element)
    return emitOpError("must have updates of its output's element type");
  return verifyBody(*this, {element, element}, element);
}

LogicalResult SortOp::verify() {
  if (failed(verifyCounts(*this, 0, 0,
                          std::max<size_t>(getOutputs().size(), 1))) ||
      failed(verifyDimension(*this, getDimension(), getOutputs()[0])))
    return failure();
  SmallVector<Type> pairs;
  for (Value output : getOutputs()) {
    if (failed(
            verifyCompatibleShape(output.getType(), getOperand(0).getType())))
      return emitOpError("must have outputs of one shape");
    pairs.append(2, getElementTypeOrSelf(output));
  }
  return verifyBody(*this, pairs, IntegerType::get(getContext(), 1));
}

LogicalResult TopkOp::verify() {
  if (failed(verifyCounts(*this, 1, 2, 2)) ||
      failed(verifyDimension(*this, getDimension(), getInputs()[0])))
    return failure();
  Type element = getElementTypeOrSelf(getInputs()[0]);
  Type index = getElementTypeOrSelf(getOutputs()[1]);
  if (getElementTypeOrSelf(getOutputs()[0]) != element || !index.isInteger() ||
      (getInputs().size() == 2 &&
       getElementTypeOrSelf(getInputs()[1]) != index))
    return emitOpError("must have values of one type, and integer indices of "
                       "one type");
  if (!llvm::all_of(getOperands(),
                    [&](Value other) {
                      return agreeAcross(getInputs()[0], other, getDimension());
                    }) ||
      failed(verifyCompatibleShapes(getInputs().getTypes())) ||
      failed(verifyCompatibleShapes(getOutputs().getTypes())))
    return emitOpError("must have operands that differ in one dimension alone");
  return verifyBody(*this, {element, element},
                    IntegerType::get(getContext(), 1));
}

LogicalResult AttentionOp::verify() {
  if (failed(verifyCounts(*this, 3, 4, 1)))
    return failure();
  int64_t rank = getShaped(getOutputs()[0]).getRank();
  for (auto [number, input] : llvm::enumerate(getOperands())) {
    Type element = getElementTypeOrSelf(input);
    bool isMask = number == 3 && getInputs().size() == 4;
    if (rank < 2 || getShaped(input).getRank() != rank ||
        !(isa<FloatType>(element) || (isMask && element.isInteger(1))))
      return emitOpError("must have operands of floats, and of one rank that "
                         "is at least 2");
  }
  return success();
}

namespace {
struct Inlining : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

#include "selvage/Dialect/TMTensor/TMTensorDialect.cpp.inc"

#define GET_OP_CLASSES
#include "selvage/Dialect/TMTensor/TMTensorOps.cpp.inc"

void TMTensorDialect::initialize() {
  addInterfaces<Inlining>();
  addOperations<
#define GET_OP_LIST
#include "selvage/Dialect/TMTensor/TMTensorOps.cpp.inc"
      >();
}
