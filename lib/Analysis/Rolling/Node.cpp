//===- Node.cpp - The formulas of a chain ---------------------------------===//

#include "selvage/Analysis/Rolling/Chain.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::rolling;

std::optional<double> Node::asConstant() const {
  APFloat number(0.0);
  if (is<arith::ExtFOp, arith::TruncFOp>()) {
    std::optional<double> operand = operands[0]->asConstant();
    if (!operand || !isa<FloatType>(type))
      return std::nullopt;
    return FloatAttr::get(type, *operand).getValueAsDouble();
  }
  if (kind != Kind::Op || !matchPattern(value, m_ConstantFloat(&number)))
    return std::nullopt;
  return FloatAttr::getValueAsDouble(number);
}

const Node *Node::skipExtensions() const {
  return is<arith::ExtFOp>() ? operands[0]->skipExtensions() : this;
}

const Node *Node::skipCasts() const {
  return is<arith::ExtFOp, arith::TruncFOp>() ? operands[0]->skipCasts() : this;
}

bool Node::mayFail() const {
  Operation *op = kind == Kind::Op ? value.getDefiningOp() : nullptr;
  return op && (!getChecks(op).empty() || op->walk([](loop::FailOp) {
                                              return WalkResult::interrupt();
                                            }).wasInterrupted());
}

void Node::walk(function_ref<void(const Node *)> visit) const {
  llvm::SetVector<const Node *> reached;
  reached.insert(this);
  for (size_t next = 0; next < reached.size(); ++next) {
    visit(reached[next]);
    reached.insert_range(reached[next]->operands);
  }
}

Variables rolling::getVariables(ArrayRef<Expr> exprs) {
  Variables variables = 0;
  for (const Expr &expr : exprs)
    expr.walk([&](const Atom &atom) {
      if (atom.getKind() == Atom::Kind::Variable)
        variables |= bit(atom.getPosition());
    });
  return variables;
}

SmallVector<loop::IfOp> rolling::getChecks(Operation *op) {
  SmallVector<loop::IfOp> checks;
  if (!isa<loop::LoadOp, loop::IfOp>(op))
    return checks;
  for (auto check = dyn_cast<loop::IfOp>(op->getParentOp());
       check && !check.getElseBlock()->getOps<loop::FailOp>().empty();
       check = dyn_cast<loop::IfOp>(check->getParentOp()))
    checks.insert(checks.begin(), check);
  return checks;
}

SmallVector<Value> rolling::getInputs(Operation *op) {
  llvm::SetVector<Value> captures;
  getUsedValuesDefinedAbove(op->getRegions(), captures);
  SmallVector<Value> inputs(op->getOperands());
  llvm::append_range(inputs, captures);
  for (loop::IfOp check : getChecks(op))
    llvm::append_range(inputs, check->getOperands());
  return inputs;
}

/// Whether they are equal wherever their inputs are.
static bool computeAlike(Value a, Value b) {
  Operation *first = a.getDefiningOp(), *second = b.getDefiningOp();
  if (cast<OpResult>(a).getResultNumber() !=
      cast<OpResult>(b).getResultNumber())
    return false;
  DenseSet<std::pair<Value, Value>> alike;
  for (auto [one, other] : llvm::zip_equal(getInputs(first), getInputs(second)))
    alike.insert({one, other});
  return OperationEquivalence::isEquivalentTo(
      first, second,
      [&](Value one, Value other) {
        return success(alike.contains({one, other}));
      },
      [&](Value one, Value other) { alike.insert({one, other}); },
      OperationEquivalence::IgnoreLocations);
}

const Node *Chain::intern(Node node) {
  for (const Node &old : nodes)
    if (std::tie(old.kind, old.type, old.operands, old.fold, old.indices) ==
            std::tie(node.kind, node.type, node.operands, node.fold,
                     node.indices) &&
        (node.kind == Node::Kind::Op
             ? computeAlike(old.value, node.value)
             : node.kind == Node::Kind::Product || old.value == node.value))
      return &old;
  node.variables |= getVariables(node.indices);
  for (const Node *operand : node.operands) {
    node.variables |= operand->variables;
    node.usesScore |= operand->usesScore;
    node.usesResult |= operand->usesResult;
  }
  return &nodes.emplace_back(std::move(node));
}

const Node *Chain::addFold(Fold fold, Type type, Variables variables) {
  fold.result = intern({.kind = Node::Kind::Result,
                        .type = type,
                        .fold = folds.size(),
                        .variables = variables,
                        .usesResult = true});
  return folds.emplace_back(std::move(fold)).result;
}
