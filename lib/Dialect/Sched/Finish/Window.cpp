//===- Window.cpp - The part of a temporary that is stored ----------------===//
//
// A bounding box wastes registers. A thread that computes `o * 128 + id` for
// four values of `o` spans 385 elements and holds four. So the gaps between the
// strides of an index are squeezed out too: element x is stored at
// `(x - id) floordiv 128`, in a buffer of 4.
//
//===----------------------------------------------------------------------===//

#include "Window.h"

#include "Launch.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;
using loop::LoopKind;

/// Keeps the products of extents far from overflow.
constexpr int64_t kMaxPackedSpan = int64_t{1} << 31;

/// The variable that stands for the id along `axis` in a window's slot.
static Expr getIdVariable(LoopKind axis) {
  return Expr::variable(static_cast<int64_t>(axis));
}

static Expr substitute(const Expr &slot, const Expr &index) {
  return slot.replace(Atom(Atom::Kind::Variable, Value(), 0), index);
}

Expr Window::getSlot(const Access &access, const Expr &index) const {
  return slot.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() != Atom::Kind::Variable)
      return std::nullopt;
    if (atom.getPosition() == 0)
      return index;
    return getId(
        getPlacement(access, static_cast<LoopKind>(atom.getPosition())));
  });
}

bool sched::isFollowedByAll(const Temporary &temporary, loop::ForOp loop) {
  return !loop::isLaunchAxis(loop.getKind()) ||
         llvm::all_of(temporary.accesses, [&](const Access &access) {
           return getPlacement(access, loop.getKind()).loop == loop;
         });
}

/// Whether `value` takes several values while one copy of the buffer is live.
static bool varies(const Temporary &temporary, Value value) {
  loop::ForOp loop = loop::ForOp::ofIndex(value);
  if (loop && temporary.home && loop->isAncestor(temporary.home))
    return !isFollowedByAll(temporary, loop);
  return loop::isDefinedInside(value, temporary.home ? temporary.home
                                                     : temporary.nest);
}

/// A subset of the accesses that touches every element that any of them does.
static SmallVector<Access, 0> getBasis(const Temporary &temporary) {
  return temporary.isCovered ? temporary.getWrites() : temporary.accesses;
}

SmallVector<Span> sched::findSpans(const Temporary &temporary) {
  loop::ForOp home = temporary.home;
  Facts facts = Facts::at(home ? &home.getBody()->front() : temporary.nest);
  return getRegion(
      getBasis(temporary),
      [&](Value value) { return varies(temporary, value); }, facts);
}

namespace {
/// The part of one access's index that varies.
struct Part {
  Expr expr;
  const Facts *facts;
};

struct Hull {
  int64_t lower;
  int64_t extent;
};
} // namespace

static std::optional<Hull> getHull(ArrayRef<Part> parts) {
  int64_t lower = kMaxPackedSpan;
  int64_t upper = -kMaxPackedSpan;
  for (const Part &part : parts) {
    Interval range = part.facts->getRange(part.expr);
    // The solver sees the condition that trims a loop which was rounded up.
    range.upper = part.facts->getUpperBound(part.expr);
    if (!range.lower || !range.upper || *range.lower < -kMaxPackedSpan ||
        *range.upper > kMaxPackedSpan)
      return std::nullopt;
    lower = std::min(lower, *range.lower);
    upper = std::max(upper, *range.upper);
  }
  return Hull{lower, std::max<int64_t>(upper - lower + 1, 1)};
}

/// A window of constant extent, with a slot for each value of `parts`. For
/// `a * 16 + b` with a in 3 and b in 4, the low digit fills 4 of every 16, so
/// the extent is 3 * 4 = 12 and x goes to `x floordiv 16 * 4 + x mod 16`.
static std::optional<Window> pack(ArrayRef<Part> parts) {
  SmallVector<int64_t> strides;
  for (const Part &part : parts)
    for (const Term &term : part.expr.getTerms())
      if (term.coefficient > 1)
        strides.push_back(term.coefficient);
  llvm::sort(strides, std::greater<>());

  Expr index = Expr::variable(0);
  for (int64_t stride : strides) {
    SmallVector<Part> high;
    SmallVector<Part> low;
    for (const Part &part : parts) {
      auto [quotient, rest] = part.expr.splitMultiples(stride);
      high.push_back({quotient, part.facts});
      low.push_back({rest, part.facts});
    }
    std::optional<Hull> digit = getHull(low);
    if (!digit || digit->extent >= stride)
      continue;
    std::optional<Window> outer = pack(high);
    std::optional<Window> inner = pack(low);
    if (!outer || !inner)
      continue;
    Expr shifted = index - digit->lower;
    Expr slot =
        substitute(outer->slot, floorDiv(shifted, stride)) * inner->extent;
    if (inner->extent != 1)
      slot =
          slot + substitute(inner->slot, mod(shifted, stride) + digit->lower);
    return Window{outer->extent * inner->extent, slot};
  }
  std::optional<Hull> hull = getHull(parts);
  if (!hull)
    return std::nullopt;
  return Window::of({hull->lower, hull->extent});
}

/// The axes whose id every access knows, and which have a copy for each id.
static SmallVector<LoopKind> getOwnIds(const Temporary &temporary) {
  return llvm::filter_to_vector(
      getLaunchedAxes(temporary.nest), [&](LoopKind axis) {
        return isPrivateAlong(temporary.getScope(), axis) &&
               llvm::all_of(temporary.accesses, [&](const Access &access) {
                 return getId(getPlacement(access, axis)).has_value();
               });
      });
}

/// Nothing unless all of `basis` start from one origin in dimension `dim`.
static std::optional<Window> packDimension(const Temporary &temporary,
                                           ArrayRef<Access> basis,
                                           ArrayRef<Facts> facts, size_t dim) {
  SmallVector<LoopKind> axes = getOwnIds(temporary);
  std::optional<Expr> origin;
  SmallVector<Part> parts;
  for (auto [access, known] : llvm::zip_equal(basis, facts)) {
    Expr fixed;
    Expr rest = access.indices[dim];
    for (const Term &term : access.indices[dim].getTerms()) {
      Expr named = term;
      for (LoopKind axis : axes)
        if (loop::ForOp loop = getPlacement(access, axis).loop)
          named = named.replace(loop.getIndex(), getIdVariable(axis));
      if (llvm::any_of(named.getValues(),
                       [&](Value value) { return varies(temporary, value); }))
        continue;
      fixed = fixed + named;
      rest = rest - term;
    }
    if (origin.value_or(fixed) != fixed)
      return std::nullopt;
    origin = fixed;
    parts.push_back({rest, &known});
  }
  std::optional<Window> window = pack(parts);
  if (window && origin)
    window->slot = substitute(window->slot, Expr::variable(0) - *origin);
  return window;
}

/// Whether `packed` starts at the peel offset of a split that is `aligned to`
/// an operand. It is then worth a few spare elements, since each of the split's
/// vectors lands at an aligned slot.
static bool startsAtPeelOffset(const Window &packed, const Span &span) {
  Expr spare = packed.extent - span.extent;
  return spare.asConstant().value_or(INT64_MAX) < kMaxAccessBytes &&
         substitute(packed.slot, span.offset).contains([](const Atom &atom) {
           return atom.getKind() == Atom::Kind::Mod;
         });
}

SmallVector<Window> sched::findWindows(const Temporary &temporary) {
  SmallVector<Access, 0> basis = getBasis(temporary);
  auto facts = llvm::map_to_vector<0>(
      basis, [](const Access &access) { return Facts::at(access.op); });
  SmallVector<Window> windows;
  for (auto [dim, span] : llvm::enumerate(findSpans(temporary))) {
    std::optional<Window> packed = packDimension(temporary, basis, facts, dim);
    bool isSmaller =
        packed && packed->extent.getConstantTerm() <
                      span.extent.asConstant().value_or(kMaxRoundedExtent + 1);
    Window window = isSmaller || (packed && startsAtPeelOffset(*packed, span))
                        ? *packed
                        : Window::of(span);
    if (window.extent == 1)
      window.slot = 0;
    windows.push_back(window);
  }
  return windows;
}
