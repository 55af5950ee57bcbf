//===- Formulas.cpp - A chain at one point, as loop IR --------------------===//

#include "Formulas.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "selvage/Analysis/Fma.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

Value sched::convert(NestBuilder &b, Value value, Type type) {
  return convertScalarToDtype(b, b.getLoc(), value, type,
                              /*isUnsignedCast=*/false);
}

Value sched::multiplyAdd(NestBuilder &builder, Value a, Value b, Value sum) {
  auto product = arith::MulFOp::create(builder, a, b);
  setMayFuse(product, true);
  return arith::AddFOp::create(builder, product, sum);
}

Value sched::test(NestBuilder &b, const Condition &condition) {
  return arith::CmpIOp::create(b,
                               condition.isEquality ? arith::CmpIPredicate::eq
                                                    : arith::CmpIPredicate::sge,
                               b.index(condition.expr), b.index(0));
}

Condition sched::holds(NestBuilder &b, Value truth) {
  Value number = arith::IndexCastUIOp::create(b, b.getIndexType(), truth);
  return Condition::gt(Expr::of(number), 0);
}

Value sched::isNaN(NestBuilder &b, Value number) {
  return arith::CmpFOp::create(b, arith::CmpFPredicate::UNO, number, number);
}

/// Copies `op` into copies of `checks`.
static Value copyChecked(NestBuilder &b, Value value,
                         ArrayRef<loop::IfOp> checks, IRMapping &mapping) {
  if (checks.empty()) {
    b.clone(*value.getDefiningOp(), mapping)->walk([](loop::LoadOp load) {
      load.removeInputAttr();
    });
    return mapping.lookup(value);
  }
  loop::IfOp source = checks.front();
  auto header = cast<loop::IfOp>(b.cloneWithoutRegions(*source, mapping));
  Conditions conditions = header.getConditions();
  header.erase();
  Value checked = b.choose(
      conditions,
      [&] { return copyChecked(b, value, checks.drop_front(), mapping); },
      b.constant(value.getType(), 0));
  OpBuilder failing = OpBuilder::atBlockBegin(
      checked.getDefiningOp<loop::IfOp>().getElseBlock());
  for (loop::FailOp failure : source.getElseBlock()->getOps<loop::FailOp>())
    failing.clone(*failure);
  return checked;
}

Value Formulas::copyOp(const Node *node) {
  Operation *op = node->value.getDefiningOp();
  SmallVector<Value> operands = llvm::map_to_vector(
      node->operands, [&](const Node *operand) { return get(operand); });
  if (node->kind == Node::Kind::Product && !isa<arith::MulFOp>(op))
    return arith::MulFOp::create(b, operands[0], operands[1]);
  IRMapping mapping;
  mapping.map(rolling::getInputs(op), operands);
  return copyChecked(b, node->value, rolling::getChecks(op), mapping);
}

Value Formulas::get(const Node *node) {
  if (Value known = values.lookup(node))
    return known;
  checkInvariant(node->kind != Node::Kind::Score &&
                     node->kind != Node::Kind::Result,
                 "a score or a result is given before it is read");
  Exprs indices = evaluate(node->indices, point);
  Value value = node->kind == Node::Kind::Outer   ? node->value
                : node->kind == Node::Kind::Index ? b.index(indices[0])
                : node->kind == Node::Kind::Load  ? b.load(node->value, indices)
                                                  : copyOp(node);
  return values[node] = value;
}

Value Formulas::get(const Node *node, Type type) {
  return convert(b, get(node), type);
}

void Formulas::set(const Node *node, Value value) {
  values[node] = convert(b, value, node->type);
}

void Formulas::store(const rolling::Output &output, size_t count) {
  Conditions isFirst;
  for (size_t variable : llvm::seq(count))
    if (!(output.variables & rolling::bit(variable)) && point[variable] != 0)
      isFirst.push_back(Condition::eq(point[variable], 0));
  Value value = get(output.value);
  b.when(isFirst, [&] {
    b.store(value, output.buffer, evaluate(output.indices, point));
  });
}
