//===- BarrierPaths.cpp - Barrier-free paths between two ops --------------===//
//
// A barrier in a loop separates what surrounds the loop only if the loop runs,
// and one in a branch only if that is taken. So the answer is not yes or no,
// but the conditions under which every barrier on the path is skipped:
//
//   store; for k in n { barrier }; load     n <= 0
//   for k in n { load; barrier; store }     from store to load: k' = k + 1
//
//===----------------------------------------------------------------------===//

#include "BarrierPaths.h"
#include "Counterexample.h"

#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// More paths than this are replaced by one inexact path with no conditions.
constexpr size_t kMaxPaths = 64;

static Paths when(ArrayRef<Condition> conditions, bool isExact = true) {
  Path path{{}, isExact};
  for (const Condition &condition : conditions) {
    std::optional<bool> holds = condition.asConstant();
    if (holds == false)
      return {};
    if (!holds)
      path.conditions.push_back(condition);
  }
  return {path};
}

static Paths either(Paths first, const Paths &second) {
  llvm::append_range(first, second);
  return first.size() > kMaxPaths ? when({}, /*isExact=*/false) : first;
}

static Paths both(const Paths &first, const Paths &second) {
  Paths paths;
  for (const Path &a : first)
    for (const Path &b : second)
      paths = either(std::move(paths),
                     when(llvm::to_vector(llvm::concat<const Condition>(
                              a.conditions, b.conditions)),
                          a.isExact && b.isExact));
  return paths;
}

static Paths unless(ArrayRef<Condition> conditions) {
  Paths paths;
  for (const Condition &condition : conditions)
    for (const Condition &failure : condition.negate())
      paths = either(std::move(paths), when(failure));
  return paths;
}

static Paths rewrite(Paths paths, BarrierPaths::Rename rename) {
  for (Path &path : paths)
    for (Condition &condition : path.conditions)
      condition.expr = rename(condition.expr);
  return paths;
}

static Expr getIndex(ForOp loop) { return Expr::of(Value(loop.getIndex())); }

BarrierPaths::BarrierPaths(KernelOp kernel) : kernel(kernel) {
  kernel.walk([&](CollectiveOp barrier) {
    if (!isBarrier(barrier))
      return;
    SmallVector<Operation *> chain{barrier};
    while (isa<ForOp, IfOp>(chain.back()->getParentOp()))
      chain.push_back(chain.back()->getParentOp());
    // A counterexample could give the data in a barrier's guard an impossible
    // value.
    seesAllBarriers &= !findBlindSpot(barrier.getOperation());
    if (chain.back()->getParentOp() == kernel)
      holders.insert_range(chain);
    else
      seesAllBarriers = false;
  });
}

SmallVector<Operation *> BarrierPaths::getChain(Operation *op) const {
  while (op->getParentOp() != kernel && !holders.contains(op->getParentOp()))
    op = op->getParentOp();
  SmallVector<Operation *> chain;
  for (; op != kernel; op = op->getParentOp())
    chain.push_back(op);
  std::ranges::reverse(chain);
  return chain;
}

Paths BarrierPaths::through(Operation *op) {
  if (auto loop = dyn_cast<ForOp>(op))
    return throughIterations(loop, loop.getLower(), loop.getUpper());
  auto branch = dyn_cast<IfOp>(op);
  if (!branch)
    return {};
  SmallVector<Condition> conditions = branch.getConditions();
  Block *then = branch.getThenBlock();
  Paths skipping = unless(conditions);
  if (Block *other = branch.getElseBlock())
    skipping = both(skipping, through(other->begin(), other->end()));
  return either(both(when(conditions), through(then->begin(), then->end())),
                skipping);
}

Paths BarrierPaths::through(Block::iterator begin, Block::iterator end) {
  Paths paths = when({});
  for (Operation &op : llvm::make_range(begin, end))
    if (!paths.empty() && holders.contains(&op))
      paths = both(paths, through(&op));
  return paths;
}

/// The paths through iterations `[first, end)`. Only the first is examined, so
/// a path through a range that is not empty is inexact.
Paths BarrierPaths::throughIterations(ForOp loop, const Expr &first,
                                      const Expr &end) {
  // The facts about a value that is not loop-invariant describe another
  // iteration, so conditions on it are dropped.
  auto changes = [&](Value value) {
    return value != loop.getIndex() && !isInvariantIn(value, loop);
  };
  Paths iteration = through(loop.getBody()->begin(), loop.getBody()->end());
  for (Path &path : iteration)
    llvm::erase_if(path.conditions, [&](const Condition &condition) {
      return llvm::any_of(condition.expr.getValues(), changes);
    });
  iteration = rewrite(std::move(iteration), [&](const Expr &expr) {
    return expr.replace(loop.getIndex(), first);
  });
  return either(
      when(Condition::ge(first, end)),
      both(when(Condition::lt(first, end), /*isExact=*/false), iteration));
}

static Block::iterator after(Operation *op) {
  return std::next(op->getIterator());
}

Paths BarrierPaths::leave(ArrayRef<Operation *> chain) {
  Paths paths = when({});
  for (Operation *op : chain.drop_front()) {
    paths = both(paths, through(after(op), op->getBlock()->end()));
    if (auto loop = dyn_cast<ForOp>(op->getParentOp()))
      paths = both(
          paths, throughIterations(loop, getIndex(loop) + 1, loop.getUpper()));
  }
  return paths;
}

Paths BarrierPaths::enter(ArrayRef<Operation *> chain) {
  Paths paths = when({});
  for (Operation *op : chain.drop_front()) {
    paths = both(paths, through(op->getBlock()->begin(), op->getIterator()));
    if (auto loop = dyn_cast<ForOp>(op->getParentOp()))
      paths =
          both(paths, throughIterations(loop, loop.getLower(), getIndex(loop)));
  }
  return paths;
}

Paths BarrierPaths::between(Operation *from, Operation *to, Rename inSecond) {
  SmallVector<Operation *> out = getChain(from), in = getChain(to);
  Paths paths;
  // Under these the two are in one iteration of every loop above `level`.
  Paths together = when({}, seesAllBarriers);
  auto addPath = [&](size_t level, const Paths &middle) {
    if (middle.empty())
      return;
    Paths ends = both(leave(ArrayRef(out).drop_front(level)),
                      rewrite(enter(ArrayRef(in).drop_front(level)), inSecond));
    paths = either(std::move(paths), both(both(together, middle), ends));
  };

  size_t level = 0;
  for (; out[level] == in[level]; ++level) {
    if (!holders.contains(out[level]))
      return either(std::move(paths), together);
    auto loop = dyn_cast<ForOp>(out[level]);
    if (!loop)
      continue;
    Block *body = loop.getBody();
    // Threads run a loop's iterations together, but their lower bounds may
    // differ.
    Expr index = getIndex(loop);
    Expr later = inSecond(index - loop.getLower()) + loop.getLower();
    Paths around =
        both(through(after(out[level + 1]), body->end()),
             rewrite(through(body->begin(), in[level + 1]->getIterator()),
                     inSecond));
    addPath(level + 1, both(both(around, when(Condition::lt(index, later))),
                            throughIterations(loop, index + 1, later)));
    together = both(together, when(Condition::eq(index, later)));
  }
  if (out[level]->getBlock() == in[level]->getBlock() &&
      out[level]->isBeforeInBlock(in[level]))
    addPath(level, through(after(out[level]), in[level]->getIterator()));
  return paths;
}
