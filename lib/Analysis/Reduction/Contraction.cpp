//===- Contraction.cpp - Stages that are sums of products -----------------===//
//
// Each axis is classified by the operands that use it. With the axes (b, i, j,
// k), `C[b, i, j] += A[b, i, k] * B[b, k, j]` has the batch {0}, M {1}, N {2}
// and K {3}. A is K-major, and B is not.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Reduction/Contraction.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

SmallVector<Expr> selvage::getExtents(StageOp stage,
                                      ArrayRef<unsigned> positions) {
  SmallVector<Axis> axes = stage.getAxes();
  return llvm::map_to_vector(
      positions, [&](unsigned position) { return axes[position].extent; });
}

/// `value` before one widening, if the stage's own body widens it.
static Value narrow(Value value, StageOp stage) {
  Operation *op = value.getDefiningOp();
  bool widens =
      isa_and_present<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(op);
  return widens && op->getParentOp() == stage ? op->getOperand(0) : value;
}

/// The multiply or FMA whose product is added to the accumulator, or null.
static Operation *findProduct(const Accumulator &accumulator, StageOp stage) {
  Operation *sum = accumulator.getNew().getDefiningOp();
  Value old = accumulator.getOld();
  if (auto fma = dyn_cast_if_present<math::FmaOp>(sum))
    return fma.getC() == old ? sum : nullptr;
  if (!isa_and_present<arith::AddFOp, arith::AddIOp>(sum) ||
      !llvm::is_contained(sum->getOperands(), old))
    return nullptr;
  Value term = sum->getOperand(sum->getOperand(0) == old ? 1 : 0);
  Operation *product = narrow(term, stage).getDefiningOp();
  return isa_and_present<arith::MulFOp, arith::MulIOp>(product) &&
                 product->getParentOp() == stage
             ? product
             : nullptr;
}

static bool isComputedFrom(Value value, Value source) {
  return dependsOn(value, [&](Value other) { return other == source; });
}

/// Whether the last index of the first load behind `operand` reduces.
static bool isKMajor(Value operand, const Contraction &contraction,
                     StageOp stage) {
  for (const Access &access : collectAccesses(stage)) {
    if (access.isWrite || access.indices.empty() ||
        !isComputedFrom(operand, access.op->getResult(0)))
      continue;
    Expr last = cast<LoadOp>(access.op).getIndices().back();
    auto moves = [&](unsigned axis) {
      return last.uses(stage.getBody()->getArgument(axis));
    };
    return llvm::any_of(contraction.depth, moves) &&
           llvm::none_of(contraction.rows, moves) &&
           llvm::none_of(contraction.columns, moves);
  }
  return false;
}

static void sortAxes(Contraction &contraction, StageOp stage) {
  for (BlockArgument axis : stage.getBody()->getArguments()) {
    unsigned position = axis.getArgNumber();
    if (stage.getReduces()[position])
      contraction.depth.push_back(position);
    else if (!isComputedFrom(contraction.rhs.value, axis))
      contraction.rows.push_back(position);
    else if (isComputedFrom(contraction.lhs.value, axis))
      contraction.batch.push_back(position);
    else
      contraction.columns.push_back(position);
  }
}

FailureOr<Contraction> Contraction::recognize(StageOp stage) {
  FailureOr<SmallVector<Accumulator>> updates = findUpdates(stage);
  if (!stage.isReduction() || failed(updates) || updates->size() != 1 ||
      !updates->front().load ||
      stage.walk([](FailOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return failure();
  Contraction found;
  found.accumulator = updates->front();
  Operation *product = findProduct(found.accumulator, stage);
  Type sum = found.accumulator.getNew().getType();
  if (!product || !sum.isIntOrFloat() ||
      found.accumulator.store->getParentOp() != stage)
    return failure();

  for (auto [operand, wide] :
       llvm::zip(std::array{&found.lhs, &found.rhs}, product->getOperands())) {
    if (isComputedFrom(wide, found.accumulator.getOld()))
      return failure();
    operand->value = narrow(wide, stage);
    operand->widening = operand->value == wide ? nullptr : wide.getDefiningOp();
    operand->isUnsigned = isa_and_present<arith::ExtUIOp>(operand->widening);
  }
  SmallVector<Expr> indices = found.accumulator.getIndices();
  if (!indices.empty() &&
      llvm::any_of(indices.back().getValues(), [&](Value axis) {
        return isComputedFrom(found.lhs.value, axis) &&
               !isComputedFrom(found.rhs.value, axis);
      }))
    std::swap(found.lhs, found.rhs);
  found.product = product;
  sortAxes(found, stage);
  for (Operand *operand : {&found.lhs, &found.rhs})
    operand->isKMajor = isKMajor(operand->value, found, stage);
  Type operandType = found.lhs.value.getType();
  if (operandType == found.rhs.value.getType() &&
      product->getResult(0).getType() == sum)
    found.tile = MatrixTile::of(operandType, sum);
  return found;
}

const GroupOperand *Contraction::findGroupOperand() const {
  Type left = lhs.value.getType(), right = rhs.value.getType();
  Type sum = accumulator.getNew().getType();
  // The two 8-bit floats may be mixed.
  bool match = left == right || (left.isFloat(8) && right.isFloat(8));
  return match && product->getResult(0).getType() == sum &&
                 loop::findGroupOperand(right, sum)
             ? loop::findGroupOperand(left, sum)
             : nullptr;
}

bool Contraction::batchOuterAxes(StageOp stage) {
  size_t old = batch.size();
  for (Axes *kind : {&rows, &columns}) {
    SmallVector<Expr> extents = getExtents(stage, *kind);
    while (!extents.empty() && extents.back().asConstant())
      extents.pop_back();
    if (extents.size() < 2 ||
        selvage::product(ArrayRef(extents).drop_back()) == Expr(1))
      continue;
    batch.append(kind->begin(), kind->begin() + extents.size() - 1);
    kind->erase(kind->begin(), kind->begin() + extents.size() - 1);
  }
  llvm::sort(batch);
  return batch.size() > old;
}

static Value cloneOn(OpBuilder &builder, Operation *op, ValueRange operands) {
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  return copy->getResult(0);
}

Value Contraction::buildStep(OpBuilder &builder, Value left, Value right,
                             Value old) const {
  SmallVector<Value, 3> operands;
  for (auto [operand, value] : {std::pair(lhs, left), std::pair(rhs, right)})
    operands.push_back(
        operand.widening ? cloneOn(builder, operand.widening, value) : value);
  Operation *sum = accumulator.getNew().getDefiningOp();
  if (sum == product)
    return cloneOn(builder, sum, {operands[0], operands[1], old});
  Value term = cloneOn(builder, product, operands);
  Value added =
      sum->getOperand(sum->getOperand(0) == accumulator.getOld() ? 1 : 0);
  if (added.getDefiningOp() != product)
    term = cloneOn(builder, added.getDefiningOp(), term);
  return cloneOn(builder, sum, {old, term});
}
