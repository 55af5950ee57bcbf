//===- Ranges.cpp - Constant bounds, by interval arithmetic ---------------===//
//
// With i in [0, 3] and j in [0, 7], `8 * i + j` is in [0, 31], and its quotient
// by 4 in [0, 7]. Conditions narrow the ranges of their atoms: assuming
// `8 * i + j < 16` leaves i in [0, 1].
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Index/Clamp.h"
#include "selvage/Analysis/Index/Facts.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace selvage;

using Bound = std::optional<int64_t>;

static Bound add(Bound a, Bound b) {
  int64_t sum = 0;
  return a && b && !llvm::AddOverflow(*a, *b, sum) ? Bound(sum) : std::nullopt;
}

static Bound multiply(Bound a, Bound b) {
  if (a == 0 || b == 0)
    return 0;
  int64_t product = 0;
  return a && b && !llvm::MulOverflow(*a, *b, product) ? Bound(product)
                                                       : std::nullopt;
}

static Interval negate(Interval a) {
  return {multiply(a.upper, -1), multiply(a.lower, -1)};
}

static Interval intersect(Interval a, Interval b) {
  Bound upper = a.upper && b.upper ? std::min(a.upper, b.upper)
                                   : std::max(a.upper, b.upper);
  return {std::max(a.lower, b.lower), upper};
}

static Interval unite(Interval a, Interval b) {
  return {std::min(a.lower, b.lower),
          a.upper && b.upper ? std::max(a.upper, b.upper) : std::nullopt};
}

static Interval multiply(Interval a, Interval b) {
  if (!(b.lower >= 0)) {
    if (b.upper && *b.upper <= 0 && negate(b).lower)
      return negate(multiply(a, negate(b)));
    return unite(multiply(a, {0, b.upper}),
                 negate(multiply(a, {0, negate(b).upper})));
  }
  return {multiply(a.lower, a.lower >= 0 ? b.lower : b.upper),
          multiply(a.upper, a.upper && *a.upper <= 0 ? b.lower : b.upper)};
}

/// `divisor` is at least 1.
static Interval divide(Interval a, Interval divisor) {
  auto byLeast = [&](int64_t value) {
    return llvm::divideFloorSigned(value, *divisor.lower);
  };
  auto byGreatest = [&](int64_t value) -> int64_t {
    if (divisor.upper)
      return llvm::divideFloorSigned(value, *divisor.upper);
    return value < 0 ? -1 : 0;
  };
  Interval result;
  if (a.lower)
    result.lower = std::min(byLeast(*a.lower), byGreatest(*a.lower));
  if (a.upper)
    result.upper = std::max(byLeast(*a.upper), byGreatest(*a.upper));
  return result;
}

static Interval getCastRange(Value index) {
  Operation *cast = index.getDefiningOp();
  if (!isa_and_present<arith::IndexCastOp, arith::IndexCastUIOp>(cast))
    return {};
  Value source = cast->getOperand(0);
  bool isUnsigned = isa<arith::IndexCastUIOp>(cast);
  if (auto extension = source.getDefiningOp<arith::ExtUIOp>()) {
    source = extension.getIn();
    isUnsigned = true;
  }
  unsigned bits = source.getType().getIntOrFloatBitWidth();
  if (bits >= 63)
    return {};
  if (isUnsigned)
    return {0, llvm::maxIntN(bits + 1)};
  return {llvm::minIntN(bits), llvm::maxIntN(bits)};
}

Interval Facts::getAtomRange(const Atom &atom) const {
  Interval range;
  if (atom.getKind() == Atom::Kind::Value) {
    range = getCastRange(atom.getValue());
    if (std::optional<Expr> limit = getClampLimit(atom.getValue()))
      if (Interval most = getRange(*limit); most.lower >= 0)
        range = {0, most.upper};
  } else if (atom.getKind() == Atom::Kind::Dim ||
             atom.getKind() == Atom::Kind::Stride) {
    range.lower = 0;
  } else if (!atom.isLeaf()) {
    Interval lhs = getKnownRange(atom.getLhs());
    Interval rhs = getKnownRange(atom.getRhs());
    Interval divisor{std::max<Bound>(rhs.lower, 1),
                     rhs.upper ? std::max<Bound>(rhs.upper, 1) : std::nullopt};
    if (atom.getKind() == Atom::Kind::FloorDiv)
      range = divide(lhs, divisor);
    else if (atom.getKind() == Atom::Kind::Mod)
      range = intersect({0, ::add(divisor.upper, -1)},
                        {0, lhs.lower >= 0 ? lhs.upper : std::nullopt});
    else if (atom.getKind() == Atom::Kind::Min)
      range = {unite(lhs, rhs).lower, intersect(lhs, rhs).upper};
    else
      range = {intersect(lhs, rhs).lower, unite(lhs, rhs).upper};
  }
  for (const auto &[known, bounds] : ranges)
    if (known == atom)
      return intersect(range, bounds);
  return range;
}

Interval Facts::getSumRange(const Expr &expr) const {
  if (expr.hasOverflowed())
    return {};
  Interval sum{expr.getConstantTerm(), expr.getConstantTerm()};
  for (const Term &term : expr.getTerms()) {
    Interval range{term.coefficient, term.coefficient};
    for (const Atom &factor : term.factors)
      range = multiply(getAtomRange(factor), range);
    sum = {::add(sum.lower, range.lower), ::add(sum.upper, range.upper)};
  }
  return sum;
}

/// Whether the terms of `a` are those of `b` times `sign`.
static bool isParallel(const Expr &a, const Expr &b, int64_t sign) {
  return a.getTerms().size() == b.getTerms().size() &&
         llvm::all_of(a.getTerms(), [&](const Term &term) {
           return llvm::any_of(b.getTerms(), [&](const Term &other) {
             return multiply(other.coefficient, sign) == term.coefficient &&
                    term.hasSameFactors(other);
           });
         });
}

Interval Facts::getKnownRange(const Expr &expr) const {
  Interval range = getSumRange(expr);
  if (expr.hasOverflowed() || expr.getTerms().empty())
    return range;
  // What is known of one atom is in its range already.
  if (expr.getTerms().size() == 1 && expr.getTerms()[0].factors.size() == 1)
    return range;
  for (const Condition &known : conditions) {
    for (int64_t sign : {1, -1}) {
      if (!isParallel(expr, known.expr, sign))
        continue;
      Bound edge = ::add(expr.getConstantTerm(),
                         multiply(known.expr.getConstantTerm(), -sign));
      if (sign > 0 || known.isEquality)
        range = intersect(range, {edge, std::nullopt});
      if (sign < 0 || known.isEquality)
        range = intersect(range, {std::nullopt, edge});
    }
  }
  return range;
}

Interval Facts::getRange(const Expr &expr) const {
  return getKnownRange(normalize(expr));
}

/// The expressions that are not negative where `atom` lies in `range`. A loop
/// of `n ceildiv 32` iterations that runs at all shows that `n` is positive.
static SmallVector<Expr, 2> getOperandMargins(const Atom &atom,
                                              Interval range) {
  const Expr &lhs = atom.getLhs(), &rhs = atom.getRhs();
  if (atom.getKind() == Atom::Kind::Min && range.lower)
    return {lhs - *range.lower, rhs - *range.lower};
  if (atom.getKind() == Atom::Kind::Max && range.upper)
    return {*range.upper - lhs, *range.upper - rhs};
  SmallVector<Expr, 2> margins;
  if (atom.getKind() != Atom::Kind::FloorDiv || !rhs.asConstant())
    return margins;
  if (range.lower)
    margins.push_back(lhs - rhs * *range.lower);
  if (range.upper)
    margins.push_back(rhs * *range.upper + rhs - 1 - lhs);
  return margins;
}

void Facts::narrowRanges(const Expr &notNegative) {
  if (notNegative.hasOverflowed())
    return;
  auto narrow = [&](const Atom &atom, Interval range) {
    auto *entry = llvm::find_if(
        ranges, [&](const auto &known) { return known.first == atom; });
    if (entry == ranges.end())
      entry = &ranges.emplace_back(atom, Interval());
    Interval old =
        std::exchange(entry->second, intersect(entry->second, range));
    if (!atom.isLeaf() &&
        (old.lower != entry->second.lower || old.upper != entry->second.upper))
      for (const Expr &margin : getOperandMargins(atom, range))
        narrowRanges(margin);
  };
  ArrayRef<Term> terms = notNegative.getTerms();
  auto uppers = llvm::map_to_vector<8>(
      terms, [&](const Term &term) { return getSumRange(term).upper; });
  for (auto [position, term] : llvm::enumerate(terms)) {
    Bound others = notNegative.getConstantTerm();
    for (auto [other, upper] : llvm::enumerate(uppers))
      others = other == position ? others : ::add(others, upper);
    Bound least = multiply(others, -1);
    Bound size = multiply(term.coefficient, -1);
    if (!least || !size)
      continue;
    Interval range;
    if (term.coefficient > 0)
      range.lower = llvm::divideCeilSigned(*least, term.coefficient);
    else
      range.upper = llvm::divideFloorSigned(*others, *size);
    if (term.factors.size() == 1) {
      narrow(term.factors[0], range);
    } else if (range.lower > 0) {
      // No factor of a positive product is zero.
      for (const Atom &factor : term.factors)
        if (getAtomRange(factor).lower >= 0)
          narrow(factor, {1, std::nullopt});
    }
  }
}

bool Facts::provesQuickly(const Condition &condition) const {
  Expr goal = normalize(condition.expr);
  Interval range = getKnownRange(goal);
  if (condition.isEquality)
    return range.lower == 0 && range.upper == 0;
  if (range.lower >= 0)
    return true;
  // One fact on the same terms often settles it: `i < n` gives `i - j < n`.
  return llvm::any_of(conditions, [&](const Condition &known) {
    if (known.expr.getTerms().size() < 2)
      return false;
    return llvm::any_of(goal.getTerms(),
                        [&](const Term &term) {
                          return llvm::any_of(
                              known.expr.getTerms(), [&](const Term &other) {
                                return other.coefficient == term.coefficient &&
                                       other.hasSameFactors(term);
                              });
                        }) &&
           getSumRange(goal - known.expr).lower >= 0;
  });
}
