//===- ImportSizes.cpp - Arithmetic on sizes as index expressions ---------===//
//
// Front ends compute shapes in `i64`, with tests for cases that never arise.
// For `x.view(1, n, -1, 32)` of a tensor of 1 x n x 384, torch-mlir writes
//
//   open = n < 0                       false, since n is a size
//   known = select(open, 1, n) * 32    32 * n
//   heads = (n * 384) / known          12
//
// Left as ops, each such size would be a new unknown, which nothing relates to
// the others. So each op on sizes is replaced by the expression that it equals.
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LinalgToLoop/Importer.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

/// Arithmetic beyond these limits is more likely a hash, which may wrap, than a
/// size.
constexpr int64_t kMaxCoefficient = int64_t{1} << 18;
constexpr size_t kMaxTerms = 16;
constexpr int64_t kMaxDivisions = 16;

static bool isAxis(const Atom &atom) {
  auto argument = dyn_cast_if_present<BlockArgument>(atom.getValue());
  return argument && isa<loop::StageOp>(argument.getOwner()->getParentOp());
}

/// Whether `expr` is made of sizes and axes, and too small to wrap.
static bool isSize(const Expr &expr) {
  auto isSmall = [](const Term &term) {
    return term.coefficient <= kMaxCoefficient &&
           term.coefficient >= -kMaxCoefficient &&
           llvm::all_of(term.factors, [&](const Atom &factor) {
             return llvm::count(term.factors, factor) <= 2;
           });
  };
  return !expr.hasOverflowed() && expr.getTerms().size() <= kMaxTerms &&
         countDivisions(expr) <= kMaxDivisions &&
         (expr.asConstant() || llvm::isInt<45>(expr.getConstantTerm())) &&
         llvm::all_of(expr.getTerms(), isSmall) &&
         !expr.contains([](const Atom &atom) {
           return atom.isLeaf() && atom.getKind() != Atom::Kind::Dim &&
                  !isAxis(atom);
         });
}

static std::optional<Expr> readSize(Value value) {
  if (!value.getType().isIndex() && !value.getType().isInteger(64))
    return std::nullopt;
  if (auto cast = value.getDefiningOp<arith::IndexCastOp>())
    return readSize(cast.getIn());
  if (std::optional<int64_t> known = getConstantIntValue(value))
    return Expr(*known);
  if (!value.getType().isIndex())
    return std::nullopt;
  Expr expr = Expr::of(value);
  return isSize(expr) ? std::optional(expr) : std::nullopt;
}

namespace {
/// A comparison of sizes: a condition, or its opposite.
struct Test {
  Condition condition;
  bool isNegated;

  static std::optional<Test> of(arith::CmpIOp compare, Value lhs, Value rhs,
                                const Facts &facts) {
    std::optional<Expr> left = readSize(lhs), right = readSize(rhs);
    if (!left || !right || (*left - *right).hasOverflowed())
      return std::nullopt;
    if (compare.getPredicate() == arith::CmpIPredicate::ne)
      return Test{Condition::eq(*left, *right), /*isNegated=*/true};
    std::optional<Condition> holds = asCondition(compare, *left, *right, facts);
    return holds ? std::optional(Test{*holds, false}) : std::nullopt;
  }

  Facts assume(Facts facts, bool outcome) const {
    if (outcome != isNegated)
      facts.assume(condition);
    else
      facts.assumeNotAll(condition);
    return facts;
  }
};
} // namespace

/// A broadcast reads element `select(n == 1, 0, i)`, which for `i < n` is `i`.
static std::optional<Expr> foldSelect(ValueRange operands, const Facts &facts) {
  auto compare = operands[0].getDefiningOp<arith::CmpIOp>();
  std::optional<Expr> a = readSize(operands[1]), b = readSize(operands[2]);
  std::optional<Test> test =
      compare && a && b
          ? Test::of(compare, compare.getLhs(), compare.getRhs(), facts)
          : std::nullopt;
  if (!test)
    return std::nullopt;
  Facts holds = test->assume(facts, true), fails = test->assume(facts, false);
  if (holds.provesCheaply(Condition::eq(*a, *b)))
    return b;
  if (fails.provesCheaply(Condition::eq(*a, *b)))
    return a;
  auto picksLess = [&](const Expr &first, const Expr &second) {
    return holds.provesCheaply(Condition::le(first, second)) &&
           fails.provesCheaply(Condition::le(second, first));
  };
  if (picksLess(*a, *b))
    return min(*a, *b);
  return picksLess(*b, *a) ? std::optional(max(*a, *b)) : std::nullopt;
}

/// Upstream leaves a division by zero undefined, so `384 * n / n` is 384.
static std::optional<Expr> foldDivision(Operation *op, const Expr &lhs,
                                        const Expr &rhs, const Facts &facts) {
  bool isRemainder = isa<arith::RemSIOp, arith::RemUIOp>(op);
  if (rhs == Expr(0) || !facts.provesQuickly(Condition::ge(rhs, 0)))
    return std::nullopt;
  bool isNatural = facts.provesCheaply(Condition::ge(lhs, 0));
  if (!isNatural && !isa<arith::FloorDivSIOp, arith::CeilDivSIOp>(op))
    return std::nullopt;
  if (auto [quotient, rest] = lhs.splitMultiples(rhs); rest == Expr(0))
    return isRemainder ? rest : quotient;
  if (isa<arith::CeilDivSIOp, arith::CeilDivUIOp>(op))
    return ceilDiv(lhs, rhs);
  return isRemainder ? mod(lhs, rhs) : floorDiv(lhs, rhs);
}

static std::optional<Expr> foldArithmetic(Operation *op, ValueRange operands,
                                          const Facts &facts) {
  if (isa<arith::SelectOp>(op))
    return foldSelect(operands, facts);
  std::optional<Expr> lhs = readSize(operands.front());
  std::optional<Expr> rhs = readSize(operands.back());
  if (!lhs || !rhs)
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, std::optional<Expr>>(op)
      .Case([&](arith::IndexCastOp) { return lhs; })
      .Case([&](arith::AddIOp) { return *lhs + *rhs; })
      .Case([&](arith::SubIOp) { return *lhs - *rhs; })
      .Case([&](arith::MulIOp) { return *lhs * *rhs; })
      .Case([&](arith::MinSIOp) { return min(*lhs, *rhs); })
      .Case([&](arith::MaxSIOp) { return max(*lhs, *rhs); })
      .Case<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp,
            arith::CeilDivSIOp, arith::CeilDivUIOp, arith::RemSIOp,
            arith::RemUIOp>(
          [&](auto) { return foldDivision(op, *lhs, *rhs, facts); })
      .Default(std::nullopt);
}

/// Constant-folds `op`, as for a select on a constant. Null if it does not
/// fold.
static Value foldConstants(OpBuilder &at, Operation *op, ValueRange operands) {
  if (llvm::none_of(operands, [](Value it) {
        return it.getType().isIntOrIndex() && matchPattern(it, m_Constant());
      }))
    return {};
  Operation *copy = op->cloneWithoutRegions();
  copy->setOperands(operands);
  SmallVector<Value> results;
  bool folds = succeeded(at.tryFold(copy, results)) && !results.empty();
  copy->erase();
  return folds ? results.front() : Value();
}

/// What stands for the result of `op`, or null if it is no arithmetic on sizes.
Value Importer::foldSizes(OpBuilder &at, Operation *op) {
  if (!isa<arith::ArithDialect>(op->getDialect()) || op->getNumResults() != 1 ||
      op->getNumOperands() == 0 || !op->getResult(0).getType().isIntOrIndex())
    return {};
  Location loc = op->getLoc();
  Type type = op->getResult(0).getType();
  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](Value old) { return scalars.lookup(old); });
  if (Value folded = foldConstants(at, op, operands))
    return folded;
  if (!readSize(operands.back()))
    return {};
  Facts facts = builder.getFactsIn(at.getInsertionBlock());
  auto getConstant = [&](int64_t value) -> Value {
    return arith::ConstantOp::create(at, loc, at.getIntegerAttr(type, value));
  };
  if (auto compare = dyn_cast<arith::CmpIOp>(op)) {
    std::optional<Test> test =
        Test::of(compare, operands[0], operands[1], facts);
    if (test && facts.provesCheaply(test->condition))
      return getConstant(!test->isNegated);
    if (test && facts.excludesCheaply(test->condition))
      return getConstant(test->isNegated);
    return {};
  }
  std::optional<Expr> size = foldArithmetic(op, operands, facts);
  if (!size || !isSize(*size) || (!type.isIndex() && !type.isInteger(64)))
    return {};
  // Keep the axes: `Facts::simplify` would replace them by loop indices.
  if (!size->contains(isAxis))
    size = facts.simplify(*size);
  if (std::optional<int64_t> known = size->asConstant())
    return getConstant(*known);
  Value index = loop::IndexOp::create(at, loc, *size);
  return type.isIndex() ? index
                        : arith::IndexCastOp::create(at, loc, type, index);
}
