//===- Interior.cpp - Where a loop's guards all hold ----------------------===//
//
// A guard holds throughout one iteration of a loop if it holds in the worst
// case over the inner loops and the threads. For `io * 32 + ii < 100` with ii
// in 32, that is `io * 32 + 31 < 100`, so the interior is io in [0, 3).
//
// A misaligned load will read the aligned vectors around it, under a test that
// they lie inside the buffer. That test counts as a guard too, so the block
// that reads a buffer's first or last vector is no part of the interior.
//
//===----------------------------------------------------------------------===//

#include "Interior.h"

#include "../Vectorize/AlignmentTests.h"
#include "../Vectorize/SplitAccess.h"
#include "selvage/Analysis/Memory/Region.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// The largest modulus of a peel offset: the `x mod 4` of a split that is
/// aligned to an address.
constexpr int64_t kMaxPeriod = 32;

static bool isPeriodic(const Atom &atom) {
  return atom.getKind() == Atom::Kind::Mod &&
         atom.getRhs().asConstant().value_or(INT64_MAX) <= kMaxPeriod;
}

/// 0 unless `expr` is linear in `index`, with a constant slope.
static int64_t getSlope(const Expr &expr, Value index) {
  auto line = expr.asLinearIn(index);
  return line ? line->first.asConstant().value_or(0) : 0;
}

bool IterationRange::narrow(const Condition &condition, Value index) {
  int64_t slope = getSlope(condition.expr, index);
  if (slope == 0)
    return false;
  Expr rest = condition.expr.replace(index, 0);
  Expr edge = slope > 0 ? -rest : rest;
  if (slope > 0 || condition.isEquality)
    lower = max(lower, ceilDiv(edge, std::abs(slope)));
  if (slope < 0 || condition.isEquality)
    upper = min(upper, floorDiv(edge, std::abs(slope)) + 1);
  return true;
}

/// The conditions that are worth making true at `op`: those of a branch, and
/// for a loop to `min(4, n - i)`, that it runs all 4 iterations.
static SmallVector<Condition> getGuards(Operation *op) {
  SmallVector<Condition> guards;
  if (auto branch = dyn_cast<IfOp>(op)) {
    guards = branch.getConditions();
  } else if (auto loop = dyn_cast<ForOp>(op)) {
    std::optional<Atom> bound = loop.getUpper().asAtom();
    if (bound && bound->getKind() == Atom::Kind::Min) {
      if (bound->getLhs().asConstant())
        guards.push_back(Condition::le(bound->getLhs(), bound->getRhs()));
      else if (bound->getRhs().asConstant())
        guards.push_back(Condition::le(bound->getRhs(), bound->getLhs()));
    }
  }
  llvm::erase_if(guards, [](const Condition &it) { return it.isEquality; });
  for (Condition &guard : guards)
    guard.expr = resolveAxes(guard.expr);
  return guards;
}

namespace {
class InteriorFinder {
public:
  InteriorFinder(Operation *site, ValueRange indices, Block::iterator first,
                 const Facts &facts)
      : site(site), indices(indices), first(first), facts(facts),
        kernel(isa<KernelOp>(site) ? cast<KernelOp>(site)
                                   : site->getParentOfType<KernelOp>()),
        mustBeUniform(kernel && holdsCollective(site)) {}

  void consider(Operation *op, const Condition &guard) {
    if (!isLedBySite(guard.expr) || llvm::is_contained(interior.guards, guard))
      return;
    Bounds bounds = getBounds(
        guard.expr, [&](Value value) { return varies(value); }, getFactsAt(op));
    if (!bounds.lower)
      return;
    Condition worst{facts.simplify(*bounds.lower)};
    if (!isTestable(worst.expr) || facts.excludesCheaply(worst))
      return;
    if (!facts.provesCheaply(worst)) {
      facts.assume(worst);
      interior.conditions.push_back(worst);
    }
    if (!interior.conditions.empty())
      interior.guards.push_back(guard);
  }

  /// Shrinks the interior until the shifted loads in it need no test for the
  /// ends of their buffers. That is worth no copy of its own. A loop must be a
  /// peeled one, which has a head and a tail already.
  void avoidBufferEnds(Block::iterator end) {
    auto isPeeled = [](const Condition &it) {
      return it.expr.contains(isPeriodic);
    };
    if (interior.conditions.empty() || !hasCostlyEdges(site) ||
        (site != kernel && llvm::none_of(interior.guards, isPeeled)))
      return;
    size_t written = interior.guards.size();
    first->getBlock()->walk(first, end, [&](LoadOp load) {
      for (const Condition &test : predictEdgeTests(load))
        consider(load, test);
    });
    interior.guards.truncate(written);
  }

  Interior take() { return std::move(interior); }

private:
  /// Also assumes the branch's conditions on threads and inner loops alone,
  /// such as `thread < 4`. They stay in every iteration, and where they fail
  /// the guard does not matter.
  Facts getFactsAt(Operation *op) {
    Facts known = Facts::at(op);
    if (auto branch = dyn_cast<IfOp>(op))
      for (const Condition &condition : branch.getConditions())
        if (llvm::all_of(condition.expr.getValues(),
                         [&](Value value) { return varies(value); }))
          known.assume(condition);
    return known;
  }

  bool isInnerIndex(Value value) const {
    ForOp loop = ForOp::ofIndex(value);
    return loop && site->isProperAncestor(loop);
  }

  bool varies(Value value) {
    ForOp loop = ForOp::ofIndex(value);
    return isInnerIndex(value) || (loop && isThreadAxis(loop.getKind())) ||
           (kernel && llvm::is_contained(kernel.getThreadIds(), value));
  }

  bool isAvailable(Value value) const {
    Operation *op = value.getDefiningOp();
    return llvm::is_contained(indices, value) ||
           !isDefinedInside(value, site) ||
           (op && op->getBlock() == first->getBlock() &&
            op->isBeforeInBlock(&*first));
  }

  /// Whether `guard` depends on the site's indices with a stride no smaller
  /// than that of any inner serial loop. Otherwise that loop is the one to
  /// partition.
  bool isLedBySite(const Expr &guard) {
    // A peel offset is periodic in the index, so it marks no boundary.
    Expr expr = guard.replace([](const Atom &atom) {
      return isPeriodic(atom) ? std::optional(Expr(0)) : std::nullopt;
    });
    int64_t own = 0, inner = 0;
    for (Value value : expr.getValues()) {
      if (!isAvailable(value) && !varies(value))
        return false;
      int64_t stride = std::abs(getSlope(expr, value));
      if (llvm::is_contained(indices, value))
        own = stride == 0 ? std::numeric_limits<int64_t>::max()
                          : std::max(own, stride);
      else if (isInnerIndex(value) &&
               ForOp::ofIndex(value).getKind() == LoopKind::Serial)
        inner = std::max(inner, stride);
    }
    return own > 0 && own >= inner;
  }

  bool isTestable(const Expr &expr) {
    // A loop that is split needs a bound, and a branch inside it does not.
    auto loop = dyn_cast<ForOp>(site);
    if (loop && loop.getKind() == LoopKind::Serial &&
        first == loop.getBody()->begin() &&
        getSlope(expr, loop.getIndex()) == 0)
      return false;
    return !expr.hasOverflowed() &&
           llvm::all_of(expr.getValues(),
                        [&](Value value) { return isAvailable(value); }) &&
           (!mustBeUniform || isUniform(expr, kernel));
  }

  Operation *site;
  ValueRange indices;
  Block::iterator first;
  Facts facts;
  KernelOp kernel;
  bool mustBeUniform;
  Interior interior;
};
} // namespace

Interior loop::findInterior(Operation *site, ValueRange indices,
                            Block::iterator first, const Facts &facts) {
  Block &body = site->getRegion(0).front();
  if (first == body.end())
    return {};
  InteriorFinder finder(site, indices, first, facts);
  body.walk<WalkOrder::PreOrder>(first, body.end(), [&](Operation *op) {
    for (const Condition &guard : getGuards(op))
      finder.consider(op, guard);
  });
  finder.avoidBufferEnds(body.end());
  return finder.take();
}
