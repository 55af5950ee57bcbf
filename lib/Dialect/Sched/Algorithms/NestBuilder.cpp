//===- NestBuilder.cpp - Writing loop IR ----------------------------------===//

#include "NestBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Transforms/RegionUtils.h"
#include "selvage/Dialect/Loop/Transforms/Shuffle.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

static Exprs getArguments(Block *block) {
  return llvm::map_to_vector(block->getArguments(),
                             [](Value index) { return Expr::of(index); });
}

ForOp NestBuilder::loop(StringRef name, const Expr &extent, LoopBody body) {
  return loop(name, extent, LoopKind::Serial, body);
}

ForOp NestBuilder::loop(StringRef name, const Expr &extent, LoopKind kind,
                        LoopBody body) {
  auto op = ForOp::create(*this, name, extent, kind);
  InsertionGuard guard(*this);
  setInsertionPointToStart(op.getBody());
  body(indexOf(op));
  return op;
}

ForOp NestBuilder::loopFrom(StringRef name, const Expr &lower,
                            const Expr &upper, LoopBody body) {
  ForOp op = loop(name, upper, body);
  op.setBounds(lower, upper);
  return op;
}

KernelOp NestBuilder::kernel(ArrayRef<LaunchAxis> axes, PointBody body) {
  auto op = KernelOp::create(*this, axes);
  InsertionGuard guard(*this);
  setInsertionPointToStart(op.getBody());
  body(getArguments(op.getBody()));
  return op;
}

StageOp NestBuilder::stage(StringRef name, ArrayRef<Axis> axes,
                           PointBody body) {
  auto op = StageOp::create(*this, name, axes);
  InsertionGuard guard(*this);
  setInsertionPointToStart(op.getBody());
  body(getArguments(op.getBody()));
  return op;
}

void NestBuilder::when(ArrayRef<Condition> conditions, Action then,
                       Action otherwise) {
  if (conditions.empty())
    return then();
  auto op = IfOp::create(*this, conditions, static_cast<bool>(otherwise));
  InsertionGuard guard(*this);
  setInsertionPointToStart(op.getThenBlock());
  then();
  if (!otherwise)
    return;
  setInsertionPointToStart(op.getElseBlock());
  otherwise();
}

Value NestBuilder::choose(ArrayRef<Condition> conditions, Producer then,
                          Value otherwise) {
  if (conditions.empty())
    return then();
  auto op =
      IfOp::create(*this, conditions, /*withElse=*/true, otherwise.getType());
  InsertionGuard guard(*this);
  setInsertionPointToStart(op.getThenBlock());
  op.getThenBlock()->getTerminator()->setOperands(then());
  op.getElseBlock()->getTerminator()->setOperands(otherwise);
  return op.getResult(0);
}

Value NestBuilder::alloc(const Twine &name, Type element, ArrayRef<Expr> sizes,
                         Scope scope) {
  return AllocOp::create(*this, name.str(), element, sizes, scope);
}

Value NestBuilder::load(Value buffer, ArrayRef<Expr> indices, Type type) {
  return LoadOp::create(*this, buffer, indices, type);
}

void NestBuilder::store(Value value, Value buffer, ArrayRef<Expr> indices) {
  StoreOp::create(*this, value, buffer, indices);
}

Value NestBuilder::index(const Expr &expr) {
  return IndexOp::create(*this, expr);
}

Value NestBuilder::constant(Type type, double value) {
  Type scalar = getElementTypeOrSelf(type);
  TypedAttr attribute =
      isa<FloatType>(scalar)
          ? TypedAttr(getFloatAttr(scalar, value))
          : TypedAttr(getIntegerAttr(scalar, static_cast<int64_t>(value)));
  if (auto vector = dyn_cast<VectorType>(type))
    attribute = DenseElementsAttr::get(vector, Attribute(attribute));
  return arith::ConstantOp::create(*this, attribute);
}

Value NestBuilder::shuffle(gpu::ShuffleMode mode, Value value,
                           const Expr &offset) {
  Value distance =
      offset.asConstant()
          ? constant(getI32Type(), static_cast<double>(*offset.asConstant()))
          : arith::IndexCastOp::create(*this, getI32Type(), index(offset));
  return Shuffle{mode, distance, constant(getI32Type(), kWarpSize)}.build(
      *this, value);
}

IRMapping NestBuilder::bindAxes(StageOp stage, ArrayRef<Expr> point) {
  SmallVector<Value> values =
      llvm::map_to_vector(point, [&](const Expr &at) { return index(at); });
  IRMapping known;
  for (Region &region : stage->getRegions())
    known.map(region.getArguments(), values);
  return known;
}

Value NestBuilder::evaluate(Value value, IRMapping &known) {
  Operation *op = value.getDefiningOp();
  if (known.contains(value) || !op || !op->getParentOfType<StageOp>())
    return known.lookupOrDefault(value);
  copy(op, known);
  return known.lookup(value);
}

void NestBuilder::copy(Operation *op, IRMapping &known) {
  for (Value operand : op->getOperands())
    evaluate(operand, known);
  visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *operand) {
    evaluate(operand->get(), known);
  });
  clone(*op, known)->walk([](LoadOp load) { load.removeInputAttr(); });
}
