//===- Region.cpp - The elements that accesses touch ----------------------===//
//
// Bounds inference, by interval arithmetic on symbolic bounds. While ii runs
// over [0, 8), `A[io * 8 + ii]` and `A[io * 8 + ii + 2]` lie between `io * 8`
// and `io * 8 + 9`. So their region has the offset `io * 8` and the extent 10.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Memory/Region.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

using Side = std::optional<Expr>;

template <typename Combine>
static Side both(const Side &a, const Side &b, Combine combine) {
  return a && b ? Side(combine(*a, *b)) : std::nullopt;
}

static bool isFixed(const Expr &expr, Varies varies) {
  return llvm::none_of(expr.getValues(), [&](Value value) {
    return value.getType().isIndex() && dependsOn(value, varies);
  });
}

namespace {
class Bounder {
public:
  Bounder(Varies varies, const Facts &facts) : varies(varies), facts(facts) {}

  Bounds bound(const Expr &expr) {
    Bounds sum{expr.getConstantTerm(), expr.getConstantTerm()};
    for (const Term &term : expr.getTerms()) {
      Bounds part = boundTerm(term);
      sum = {both(sum.lower, part.lower, std::plus()),
             both(sum.upper, part.upper, std::plus())};
    }
    return expr.hasOverflowed() ? Bounds() : sum;
  }

private:
  Bounds boundConstantly(const Expr &expr) {
    Interval range = facts.getRange(expr);
    return {range.lower, range.upper};
  }

  Bounds boundTerm(const Term &term) {
    Expr fixed = term.coefficient;
    SmallVector<Atom, 2> varying;
    for (const Atom &factor : term.factors) {
      if (isFixed(factor, varies))
        fixed = fixed * factor;
      else
        varying.push_back(factor);
    }
    if (varying.empty())
      return {fixed, fixed};
    if (varying.size() > 1)
      return boundConstantly(term);
    Bounds bounds = boundAtom(varying[0]);
    bounds = {both(bounds.lower, fixed, std::multiplies()),
              both(bounds.upper, fixed, std::multiplies())};
    if (facts.proves(Condition::ge(fixed, 0)))
      return bounds;
    if (facts.proves(Condition::le(fixed, 0)))
      return {bounds.upper, bounds.lower};
    return boundConstantly(term);
  }

  Bounds boundIndex(const Atom &atom) {
    if (ForOp loop = ForOp::ofIndex(atom.getValue()))
      return {bound(resolveAxes(loop.getLower())).lower,
              bound(resolveAxes(loop.getUpper()) - 1).upper};
    auto id = dyn_cast<BlockArgument>(atom.getValue());
    if (auto kernel =
            id ? dyn_cast<KernelOp>(id.getOwner()->getParentOp()) : KernelOp())
      return boundId(atom, kernel.getLaunchAxes()[id.getArgNumber()].extent);
    return boundConstantly(atom);
  }

  /// The bounds of a block or thread id. Where the loop that was bound to it is
  /// shorter than the launch axis, the facts hold the tighter bound.
  Bounds boundId(const Atom &id, const Expr &extent) {
    std::optional<int64_t> last = facts.getRange(id).upper;
    return {0,
            last && extent.asConstant() ? min(*last, extent - 1) : extent - 1};
  }

  Bounds boundAtom(const Atom &atom) {
    if (atom.isLeaf())
      return boundIndex(atom);
    Bounds lhs = bound(atom.getLhs());
    const Expr &rhs = atom.getRhs();
    if (atom.getKind() == Atom::Kind::Min || atom.getKind() == Atom::Kind::Max)
      return boundExtreme(atom.getKind(), lhs, bound(rhs));
    if (!isFixed(rhs, varies))
      return boundConstantly(atom);
    Bounds quotient{both(lhs.lower, rhs, floorDiv),
                    both(lhs.upper, rhs, floorDiv)};
    if (atom.getKind() == Atom::Kind::FloorDiv)
      return quotient;
    // A remainder grows with its dividend until the quotient changes.
    if (quotient.lower && quotient.upper &&
        facts.proves(Condition::eq(*quotient.lower, *quotient.upper)))
      return {mod(*lhs.lower, rhs), mod(*lhs.upper, rhs)};
    return {0, facts.proves(Condition::gt(rhs, 0)) ? rhs - 1 : max(rhs - 1, 0)};
  }

  static Bounds boundExtreme(Atom::Kind kind, const Bounds &a,
                             const Bounds &b) {
    auto join = [&](const Expr &x, const Expr &y) {
      return Expr::apply(kind, x, y);
    };
    auto eitherOf = [&](const Side &x, const Side &y) {
      if (x && y)
        return both(x, y, join);
      return x ? x : y;
    };
    if (kind == Atom::Kind::Min)
      return {both(a.lower, b.lower, join), eitherOf(a.upper, b.upper)};
    return {eitherOf(a.lower, b.lower), both(a.upper, b.upper, join)};
  }

  Varies varies;
  const Facts &facts;
};
} // namespace

Bounds selvage::getBounds(const Expr &expr, Varies varies, const Facts &facts) {
  return Bounder(varies, facts).bound(resolveAxes(expr));
}

/// A fused loop that is split again runs past its end, and so does the quotient
/// that undoes the fusion. The conditions at the access tell where it stops.
static Bounds boundUnderConditions(const Expr &index, Varies varies,
                                   const Facts &facts) {
  Bounds loose = getBounds(index, varies, facts);
  auto isMovingQuotient = [&](const Atom &atom) {
    return atom.getKind() == Atom::Kind::FloorDiv && !isFixed(atom, varies);
  };
  if (!loose.lower || !loose.upper ||
      !resolveAxes(index).contains(isMovingQuotient))
    return loose;
  Expr whole = facts.simplify(index), moving;
  for (const Term &term : whole.getTerms())
    if (!isFixed(term, varies))
      moving = moving + term;
  std::optional<int64_t> above = facts.getUpperBound(moving);
  std::optional<int64_t> below = facts.getUpperBound(-moving);
  if (!above || !below ||
      facts.proves(
          Condition::ge(Expr(*above) + *below, *loose.upper - *loose.lower)))
    return loose;
  return {whole - moving - *below, whole - moving + *above};
}

/// Bounds that hold for every access, in one dimension.
static Bounds boundDimension(ArrayRef<Access> accesses, size_t position,
                             Varies varies, const Facts &facts) {
  std::optional<Bounds> all;
  for (const Access &access : accesses) {
    Bounds one = boundUnderConditions(access.indices[position], varies,
                                      Facts::at(access.op));
    if (one.upper && position + 1 == access.indices.size())
      one.upper = *one.upper + access.getElementCount() - 1;
    all = all ? Bounds{both(all->lower, one.lower, min),
                       both(all->upper, one.upper, max)}
              : one;
  }
  if (all->lower)
    all->lower = facts.simplify(*all->lower);
  if (all->upper)
    all->upper = facts.simplify(*all->upper);
  return *all;
}

SmallVector<Span> selvage::getRegion(ArrayRef<Access> accesses, Varies varies,
                                     const Facts &facts) {
  SmallVector<Span> region;
  for (auto [position, size] :
       llvm::enumerate(getSizes(accesses.front().buffer))) {
    Span &span = region.emplace_back(Span{0, size});
    auto roundUp = [&](const Expr &extent) {
      std::optional<int64_t> most = facts.getUpperBound(extent);
      return most <= kMaxRoundedExtent || size.asConstant() ||
                     extent.asConstant()
                 ? most
                 : std::nullopt;
    };
    std::optional<int64_t> whole = roundUp(size);
    if (whole)
      span.extent = std::max<int64_t>(*whole, 0);
    Bounds bounds = boundDimension(accesses, position, varies, facts);
    if (!bounds.lower || !bounds.upper)
      continue;
    Expr extent = *bounds.upper - *bounds.lower + 1;
    if (std::optional<int64_t> most = roundUp(extent))
      extent = std::max<int64_t>(*most, 0);
    else if (whole)
      continue;
    if (!facts.proves(Condition::ge(extent, span.extent)))
      span = {*bounds.lower, extent};
  }
  return region;
}
