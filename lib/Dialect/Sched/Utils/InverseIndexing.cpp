//===- InverseIndexing.cpp - From an element back to its point ------------===//
//
// Solves an access's indices for the axes of its stage:
//
//   B[2 * i + 1]              element 7    i = (7 - 1) floordiv 2 = 3
//   B[i * 5 + j], j in 5      element 13   i = 13 floordiv 5, j = 13 mod 5
//   B[i + k], k in 3          element 4    unknown: several points touch it
//
// The answer is only a candidate. Element 8 of the first also gives i = 3,
// which `touchesAt` then rules out.
//
//===----------------------------------------------------------------------===//

#include "AccessPatterns.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

static bool dependsOnBody(const Expr &pattern, StageOp stage) {
  return llvm::any_of(pattern.getValues(), [&](Value value) {
    return isDefinedInside(value, stage);
  });
}

std::optional<Line> Line::of(const Expr &index, StageOp stage) {
  llvm::SetVector<int64_t> axes = getVariables(index);
  if (axes.size() != 1 || dependsOnBody(index, stage))
    return std::nullopt;
  auto [slope, base] = index.splitMultiples(Expr::variable(axes.front()));
  std::optional<int64_t> stride = slope.asConstant();
  if (!stride || !getVariables(base).empty())
    return std::nullopt;
  return Line{axes.front(), *stride, base};
}

/// Fills in the axes of `index`, if they are the digits of a number, as those
/// of `i * n + j` are for `j` below `n`.
static void invertDigits(const Expr &index, const Expr &wanted, StageOp stage,
                         PartialPoint &point) {
  SmallVector<Axis> axes = stage.getAxes();
  SmallVector<std::pair<int64_t, Expr>, 0> digits;
  Expr base = index;
  for (int64_t axis : getVariables(index)) {
    auto [stride, rest] = base.splitMultiples(Expr::variable(axis));
    if (!getVariables(stride).empty())
      return;
    if (axes[axis].extent != Expr(1))
      digits.emplace_back(axis, stride);
    base = rest;
  }
  if (!getVariables(base).empty() || dependsOnBody(index, stage))
    return;

  Facts facts = Facts::at(getRoot(stage));
  for (const Axis &axis : axes)
    facts.assume(Condition::gt(axis.extent, 0));
  PartialPoint found = point;
  for (Expr rest = wanted - base; !digits.empty();) {
    // The leading digit's stride exceeds all that the others add up to.
    auto *leading = llvm::find_if(digits, [&](const auto &candidate) {
      Expr reach = 0;
      for (const auto &[axis, stride] : digits)
        if (axis != candidate.first)
          reach = reach + stride * (axes[axis].extent - 1);
      return facts.proves(
          {Condition::gt(candidate.second, reach), Condition::ge(reach, 0)});
    });
    if (leading == digits.end())
      return;
    if (!found[leading->first])
      found[leading->first] = floorDiv(rest, leading->second);
    rest = mod(rest, leading->second);
    digits.erase(leading);
  }
  point = found;
}

PartialPoint sched::invert(Operation *access, ArrayRef<Expr> element) {
  auto stage = access->getParentOfType<StageOp>();
  PartialPoint point(stage.getReduces().size());
  for (auto [index, wanted] : llvm::zip_equal(getPattern(access), element))
    if (auto line = Line::of(index, stage); line && !point[line->axis])
      point[line->axis] = line->stride > 0
                              ? floorDiv(wanted - line->base, line->stride)
                              : floorDiv(line->base - wanted, -line->stride);
  auto isUnsolved = [&](const Expr &index) {
    return llvm::any_of(getVariables(index),
                        [&](int64_t axis) { return !point[axis]; });
  };
  // A reshape packs several axes into one index, or spreads one over several.
  Exprs pattern = getPattern(access);
  Exprs sizes = getSizes(getRootBuffer(getMemref(access)));
  for (size_t count = 1; count <= pattern.size(); ++count) {
    for (size_t first = 0; first + count <= pattern.size(); ++first) {
      auto join = [&](ArrayRef<Expr> indices) {
        return linearize(indices.slice(first, count),
                         ArrayRef(sizes).slice(first, count));
      };
      if (isUnsolved(pattern[first]) && isUnsolved(pattern[first + count - 1]))
        invertDigits(Facts::at(stage).simplify(join(pattern)), join(element),
                     stage, point);
    }
  }
  return point;
}

std::optional<Exprs> sched::findPoint(Operation *access,
                                      ArrayRef<Expr> element) {
  auto stage = access->getParentOfType<StageOp>();
  Exprs point;
  for (auto [axis, value] :
       llvm::zip_equal(stage.getAxes(), invert(access, element))) {
    if (!value && !axis.reduces && axis.extent != Expr(1))
      return std::nullopt;
    point.push_back(value.value_or(0));
  }
  return point;
}
