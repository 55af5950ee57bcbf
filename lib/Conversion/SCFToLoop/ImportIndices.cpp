//===- ImportIndices.cpp - Integers and comparisons as expressions --------===//
//
// An index expression uses unbounded integers and floor division. An op that
// wraps, is unsigned or rounds towards zero agrees with it only within some
// range, so it is converted where the facts prove that range, and stays an
// opaque value elsewhere.
//
// `arith.divsi i, 4` becomes `i floordiv 4` where `i >= 0`. At i = -1 the two
// would give 0 and -1.
//
//===----------------------------------------------------------------------===//

#include "NestImporter.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

/// Bounds the ops that are read for one narrow integer.
constexpr int kMaxIntegerOps = 64;
constexpr int64_t kMaxShift = 32;
constexpr int64_t kMaxCount = int64_t{1} << 40;

Expr importing::getMargin(ArrayRef<Condition> conditions) {
  std::optional<Expr> least;
  for (const Condition &condition : conditions) {
    Expr margin = condition.isEquality ? min(condition.expr, -condition.expr)
                                       : condition.expr;
    least = least ? min(*least, margin) : margin;
  }
  return least.value_or(0);
}

Exprs NestImporter::readMap(AffineMap map, ValueRange operands) const {
  Exprs inputs = exprsOf(getAsOpFoldResult(operands));
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr result) {
    return Expr::of(result, ArrayRef(inputs).take_front(map.getNumDims()),
                    ArrayRef(inputs).drop_front(map.getNumDims()));
  });
}

void NestImporter::defineIndex(OpBuilder &at, Value old, const Expr &expr) {
  bool isFixed = llvm::all_of(expr.getValues(),
                              [&](Value value) { return isOutside(value); });
  OpBuilder &place = isFixed ? builder : at;
  Value value = loop::IndexOp::create(place, old.getLoc(), expr);
  if (!old.getType().isIndex()) {
    narrowVariables[old] = expr;
    value =
        arith::IndexCastOp::create(place, old.getLoc(), old.getType(), value);
  }
  scalars.map(old, value);
}

/// The function's scalar arguments in `expr`.
Exprs NestImporter::findArguments(const Expr &expr) {
  Exprs arguments;
  for (Value value : expr.getValues()) {
    auto cast = value.getDefiningOp<arith::IndexCastOp>();
    if (value.getType().isIndex() &&
        llvm::is_contained(function.getArguments(),
                           cast ? cast.getIn() : value))
      arguments.push_back(Expr::of(value));
  }
  return arguments;
}

/// Without a range, no sum or product of a count could be proved to fit.
void NestImporter::limitArguments(Location loc, const Expr &extent) {
  for (const Expr &argument : findArguments(extent))
    builder.require(loc,
                    {Condition::ge(argument, -kMaxCount),
                     Condition::le(argument, kMaxCount)},
                    "a loop's bound must lie between -2^40 and 2^40");
}

/// Whether `expr` is proved non-negative. If that follows from its scalar
/// arguments being non-negative, this adds that precondition.
bool NestImporter::demandUnsigned(Location loc, const Expr &expr,
                                  Facts &facts) {
  Condition needed = Condition::ge(expr, 0);
  if (facts.proves(needed))
    return true;
  auto demands = llvm::map_to_vector(
      findArguments(expr), [](const Expr &it) { return Condition::ge(it, 0); });
  Facts granted = facts;
  granted.assume(demands);
  if (demands.empty() || !granted.proves(needed))
    return false;
  builder.require(loc, demands,
                  "a size that is used as unsigned must not be negative");
  facts = granted;
  return true;
}

std::optional<Expr> NestImporter::readIndexOp(OpBuilder &at, Operation *op) {
  using namespace arith;
  if (isa<IndexCastOp>(op))
    return root ? readInteger(op->getOperand(0), getFacts(at)) : std::nullopt;
  bool isUnsigned =
      isa<DivUIOp, CeilDivUIOp, RemUIOp, MinUIOp, MaxUIOp, ShRUIOp>(op);
  if (!isUnsigned && !isa<DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp, ShLIOp,
                          ShRSIOp, AndIOp>(op))
    return std::nullopt;

  Expr lhs = exprOf(op->getOperand(0)), rhs = exprOf(op->getOperand(1));
  int64_t constant = rhs.asConstant().value_or(-1);
  if (isa<AndIOp>(op))
    return llvm::isMask_64(constant) && llvm::isUInt<kMaxShift>(constant)
               ? std::optional(mod(lhs, constant + 1))
               : std::nullopt;
  if (isa<ShLIOp, ShRSIOp, ShRUIOp>(op)) {
    if (constant < 0 || constant > kMaxShift)
      return std::nullopt;
    rhs = int64_t{1} << constant;
    if (!isUnsigned)
      return isa<ShLIOp>(op) ? lhs * rhs : floorDiv(lhs, rhs);
  }
  Facts facts = getFacts(at);
  auto isNatural = [&](const Expr &expr) {
    return isUnsigned ? demandUnsigned(op->getLoc(), expr, facts)
                      : facts.proves(Condition::ge(expr, 0));
  };
  if (!isNatural(rhs) ||
      (!isa<CeilDivSIOp, FloorDivSIOp>(op) && !isNatural(lhs)))
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, Expr>(op)
      .Case<CeilDivUIOp, CeilDivSIOp>([&](auto) { return ceilDiv(lhs, rhs); })
      .Case<RemUIOp, RemSIOp>([&](auto) { return mod(lhs, rhs); })
      .Case([&](MinUIOp) { return min(lhs, rhs); })
      .Case([&](MaxUIOp) { return max(lhs, rhs); })
      .Default([&](Operation *) { return floorDiv(lhs, rhs); });
}

bool NestImporter::importIndexOp(OpBuilder &at, Operation *op) {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isIndex())
    return false;
  std::optional<Expr> expr = readIndexOp(at, op);
  if (!expr || expr->hasOverflowed())
    return false;
  defineIndex(at, op->getResult(0), *expr);
  return true;
}

std::optional<Expr> NestImporter::readInteger(Value old, const Facts &facts,
                                              int &budget) {
  if (old.getType().isIndex())
    return exprOf(old);
  if (!isa<IntegerType>(old.getType()) || --budget < 0)
    return std::nullopt;
  if (auto found = narrowVariables.find(old); found != narrowVariables.end())
    return found->second;
  if (std::optional<int64_t> constant = getConstantIntValue(old))
    return *constant;

  Operation *op = old.getDefiningOp();
  std::optional<Expr> expr;
  if (isa_and_present<arith::IndexCastOp, arith::ExtSIOp>(op)) {
    expr = readInteger(op->getOperand(0), facts, budget);
  } else if (isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op)) {
    auto lhs = readInteger(op->getOperand(0), facts, budget);
    auto rhs = readInteger(op->getOperand(1), facts, budget);
    if (lhs && rhs)
      expr = isa<arith::MulIOp>(op)
                 ? *lhs * *rhs
                 : *lhs + (isa<arith::AddIOp>(op) ? *rhs : -*rhs);
  }
  if (expr && !expr->hasOverflowed()) {
    // A product that may wrap in 64 bits is taken for a hash, and not an index.
    unsigned width = std::min(old.getType().getIntOrFloatBitWidth(), 62U);
    auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    bool isWide = old.getType().isInteger(64) && op->getNumOperands() == 1;
    if (isWide || (flags && flags.hasNoSignedWrap()) ||
        facts.proves({Condition::ge(*expr, llvm::minIntN(width)),
                      Condition::le(*expr, llvm::maxIntN(width))}))
      return expr;
  }
  Value value = scalars.lookup(old);
  return isOutside(value) ? std::optional(Expr::of(castToIndex(value)))
                          : std::nullopt;
}

std::optional<Expr> NestImporter::readInteger(Value old, const Facts &facts) {
  int budget = kMaxIntegerOps;
  return readInteger(old, facts, budget);
}

std::optional<Conditions> NestImporter::readComparison(arith::CmpIOp compare,
                                                       Facts facts) {
  using Predicate = arith::CmpIPredicate;
  std::optional<Expr> lhs = readInteger(compare.getLhs(), facts);
  std::optional<Expr> rhs = readInteger(compare.getRhs(), facts);
  if (!lhs || !rhs)
    return std::nullopt;
  // A condition is a difference, and that of two numbers from memory may wrap.
  auto isUnbounded = [&](Value value) {
    return !isOutside(value) && isa<OpResult>(value) &&
           !facts.getRange(Expr::of(value)).lower;
  };
  if (llvm::count_if((*lhs - *rhs).getValues(), isUnbounded) > 1)
    return std::nullopt;
  Predicate predicate = compare.getPredicate();
  if (predicate == Predicate::ne)
    return Conditions{Condition::lt(getMargin(Condition::eq(*lhs, *rhs)), 0)};

  // With `b >= 0`, unsigned `a < b` is signed `0 <= a < b`.
  Conditions conditions;
  bool isBelow = predicate == Predicate::ult || predicate == Predicate::ule;
  if (isBelow || predicate == Predicate::ugt || predicate == Predicate::uge) {
    auto [low, high] = isBelow ? std::pair(*lhs, *rhs) : std::pair(*rhs, *lhs);
    if (!demandUnsigned(compare.getLoc(), high, facts))
      return std::nullopt;
    if (!facts.proves(Condition::ge(low, 0)))
      conditions.push_back(Condition::ge(low, 0));
    facts.assume(conditions);
  }
  std::optional<Condition> condition = asCondition(compare, *lhs, *rhs, facts);
  if (!condition || condition->expr.hasOverflowed())
    return std::nullopt;
  conditions.push_back(*condition);
  return conditions;
}

std::optional<Conditions>
NestImporter::readConditions(Value old, const Facts &facts, int &budget) {
  Operation *op = old.getDefiningOp();
  if (auto compare = dyn_cast_if_present<arith::CmpIOp>(op))
    return readComparison(compare, facts);
  if (!isa_and_present<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op) ||
      --budget < 0)
    return std::nullopt;
  auto lhs = readConditions(op->getOperand(0), facts, budget);
  if (isa<arith::XOrIOp>(op))
    return lhs && matchPattern(op->getOperand(1), m_One())
               ? std::optional(Conditions{Condition::lt(getMargin(*lhs), 0)})
               : std::nullopt;
  auto rhs = readConditions(op->getOperand(1), facts, budget);
  if (!lhs || !rhs)
    return std::nullopt;
  if (isa<arith::OrIOp>(op))
    return Conditions{Condition::ge(max(getMargin(*lhs), getMargin(*rhs)), 0)};
  lhs->append(*rhs);
  return lhs;
}
