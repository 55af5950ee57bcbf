//===- AsyncCopies.cpp - A copy is waited for before its bytes are used ---===//
//
// A copy has landed after a `wait N` by which N + 1 groups were committed since
// it began, and other threads see it after a barrier that follows. Commits are
// counted as an index expression, so the question is one of arithmetic:
//
//   for p in 2 { copy [p]; commit }                         p commits before
//   for k in n { wait 1; barrier; ...; commit; read [k] }   k + 2 at the wait
//
// The read touches the copy's elements where p = k, and then k + 2 - p >= 2.
//
// Counting starts inside the loops in which both ops share an iteration. A copy
// that has landed by the end of its own iteration is safe in all later ones, so
// no count multiplies the extents of two loops.
//
//===----------------------------------------------------------------------===//

#include "AsyncCopies.h"

#include "Counterexample.h"
#include "ExecutionOrder.h"
#include "ThreadPair.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

using CommitOp = CommitCopiesOp;
using WaitOp = WaitCopiesOp;
using Count = std::optional<Expr>;

template <typename Op>
static bool holdsAny(Operation *op) {
  return op->walk([](Op) { return WalkResult::interrupt(); }).wasInterrupted();
}

static Expr getIndex(ForOp loop) { return Expr::of(Value(loop.getIndex())); }

static Count countCommits(Operation *op);

static Count countCommits(Block::iterator begin, Block::iterator end) {
  Expr sum;
  for (Operation &op : llvm::make_range(begin, end)) {
    Count own = countCommits(&op);
    if (!own)
      return std::nullopt;
    sum = std::move(sum) + *own;
  }
  return sum;
}

static Count countCommits(Block *block) {
  return block ? countCommits(block->begin(), block->end()) : Expr(0);
}

/// Nothing unless every iteration commits as often.
static Count countInIterations(ForOp loop, const Expr &iterations) {
  Count each = countCommits(loop.getBody());
  if (!each || llvm::any_of(each->getValues(), [&](Value value) {
        return !isInvariantIn(value, loop);
      }))
    return std::nullopt;
  return *each * iterations;
}

/// The commits in one execution of `op`.
static Count countCommits(Operation *op) {
  if (op->getNumRegions() == 0 || !holdsAny<CommitOp>(op))
    return Expr(isa<CommitOp>(op) ? 1 : 0);
  if (auto loop = dyn_cast<ForOp>(op))
    return countInIterations(loop, max(loop.getExtent(), 0));
  auto branch = dyn_cast<IfOp>(op);
  if (!branch)
    return std::nullopt;
  Count taken = countCommits(branch.getThenBlock());
  return taken == countCommits(branch.getElseBlock()) ? taken : std::nullopt;
}

/// From the start of `scope` up to an execution of `op`.
static Count countBefore(Operation *op, Block *scope) {
  Count own = countCommits(op->getBlock()->begin(), op->getIterator());
  if (!own || op->getBlock() == scope)
    return own;
  Count outer = countBefore(op->getParentOp(), scope);
  Count iterations = Expr(0);
  if (auto loop = dyn_cast<ForOp>(op->getParentOp()))
    iterations = countInIterations(loop, getIndex(loop) - loop.getLower());
  return outer && iterations ? Count(*outer + *iterations + *own)
                             : std::nullopt;
}

namespace {
/// The last execution of one wait before some access.
struct Wait {
  /// The conditions under which that execution exists.
  SmallVector<Condition, 0> conditions;
  /// The groups that have landed after it.
  Expr landed;
  /// Whether a barrier surely runs between it and the access.
  bool isPublished = false;
};

/// Finds the waits before an access, or before the end of a scope, by a
/// backward traversal to the start of that scope.
class WaitFinder {
public:
  WaitFinder(Operation *access, Block *scope) : scope(scope) {
    PathState path;
    for (Operation *op = access;; op = op->getParentOp()) {
      scan(op->getBlock()->begin(), op->getIterator(), path);
      if (op->getBlock() == scope)
        break;
      if (auto loop = dyn_cast<ForOp>(op->getParentOp()))
        scanIteration(loop, getIndex(loop) - 1, path);
    }
  }

  explicit WaitFinder(Block *scope) : scope(scope) {
    PathState path;
    scan(scope->begin(), scope->end(), path);
  }

  SmallVector<Wait, 0> waits;
  /// False if some wait, or a barrier after one, may have been overlooked.
  bool isExact = true;

private:
  /// What is known of the path from the current op to the access.
  struct PathState {
    SmallVector<std::pair<Value, Expr>, 0> iterations;
    SmallVector<Condition, 0> conditions;
    bool hasBarrier = false;
    bool mayHaveBarrier = false;

    Expr atIterations(Expr expr) const {
      for (const auto &[index, iteration] : llvm::reverse(iterations))
        expr = expr.replace(index, iteration);
      return expr;
    }
  };

  void scanIteration(ForOp loop, const Expr &iteration, PathState &outer) {
    PathState path = outer;
    Expr room = iteration - loop.getLower();
    // The facts do not know which value a loaded bound had in an earlier
    // iteration.
    if (!outer.iterations.empty() && holdsAny<WaitOp>(loop) &&
        llvm::any_of(room.getValues(), [&](Value value) {
          return isa<OpResult>(value) &&
                 !isInvariantIn(value,
                                ForOp::ofIndex(outer.iterations.front().first));
        })) {
      isExact = false;
      outer.mayHaveBarrier = true;
      return;
    }
    path.conditions.push_back({path.atIterations(room)});
    // An earlier iteration may then run a wait that this one does not.
    isExact &= !holdsAny<WaitOp>(loop) || path.atIterations(room) == room;
    path.iterations.emplace_back(loop.getIndex(), iteration);
    scan(loop.getBody()->begin(), loop.getBody()->end(), path);
    outer.mayHaveBarrier |= path.mayHaveBarrier;
  }

  void add(WaitOp wait, const PathState &path) {
    Count before = countBefore(wait, scope);
    isExact &= before && path.hasBarrier == path.mayHaveBarrier;
    if (before)
      waits.push_back({path.conditions,
                       path.atIterations(*before) - wait.getPending(),
                       path.hasBarrier});
  }

  void scan(Block::iterator begin, Block::iterator end, PathState &path) {
    for (Operation &op : llvm::reverse(llvm::make_range(begin, end))) {
      if (isBarrier(&op)) {
        path.hasBarrier = path.mayHaveBarrier = true;
      } else if (auto wait = dyn_cast<WaitOp>(op)) {
        add(wait, path);
      } else if (auto loop = dyn_cast<ForOp>(op)) {
        scanIteration(loop, loop.getUpper() - 1, path);
      } else {
        isExact &= !holdsAny<WaitOp>(&op);
        path.mayHaveBarrier |= op.walk([](Operation *inner) {
                                   return WalkResult(failure(isBarrier(inner)));
                                 }).wasInterrupted();
      }
    }
  }

  Block *scope;
};
} // namespace

/// Whether `copy` has landed, for all threads, when its iteration of `loop`
/// ends.
static bool landsWithin(const Run &copy, ForOp loop, Proof &proof) {
  Count group = countBefore(copy.op, loop.getBody());
  if (!group || !holdsAny<WaitOp>(loop))
    return false;
  Facts facts = proof.getFacts(copy.op);
  for (WaitFinder finder(loop.getBody()); Wait &wait : finder.waits) {
    wait.conditions.push_back(Condition::gt(wait.landed, *group));
    if (wait.isPublished)
      facts.assumeNotAll(wait.conditions);
  }
  return facts.excludes({});
}

/// For a `use` that follows the copy on `path`, within one execution of
/// `scope`. Gives whether it is proved.
static bool proveLandedOn(Collision collision, ArrayRef<Condition> path,
                          Block *scope, KernelOp kernel) {
  WaitFinder finder(collision.second.op, scope);
  Count group = countBefore(collision.first.op, scope);
  for (const Wait &wait : group ? ArrayRef(finder.waits) : ArrayRef<Wait>()) {
    SmallVector<Condition> suffices;
    if (!wait.isPublished)
      suffices = getAgreement(collision, getIds(kernel, kThreadAxes));
    for (const Condition &condition : wait.conditions)
      suffices.push_back(condition.with(collision.inSecond(condition.expr)));
    suffices.push_back(Condition::gt(collision.inSecond(wait.landed), *group));
    collision.facts.assumeNotAll(suffices);
  }
  if (neverHolds(collision.facts, path))
    return true;
  collision.facts.assume(path);
  collision.report(group && finder.isExact, "unfinished copy",
                   "before the copy is waited for and made visible",
                   "waited for before its elements are used");
  return false;
}

/// The values from memory that decide whether `copy` runs, and that `use` sees
/// too, unless it comes in a later iteration of a loop that reads them anew.
static SmallVector<Expr> findCommonValues(Operation *copy, Operation *use,
                                          ForOp carrier, KernelOp kernel) {
  SmallVector<Expr> common;
  for (Operation *op = copy; op != kernel; op = op->getParentOp())
    for (Value value : op->getOperands())
      if (isa<OpResult>(value) && value.getType().isIndex() &&
          value.getParentRegion()->isAncestor(use->getParentRegion()) &&
          !(carrier && isDefinedInside(value, carrier)) &&
          isUniform(Expr::of(value), kernel))
        common.push_back(Expr::of(value));
  return common;
}

/// `landing` is the innermost loop within which the copy lands, or null.
static void proveLanded(const Run &copy, const Run &use, KernelOp kernel,
                        ForOp landing, Proof &proof) {
  checkInvariant(copy.isAsynchronous(),
                 "only an asynchronous copy is waited for");
  Collision collision(copy, use, kernel, proof);
  collision.facts.assume(getAgreement(collision, getIds(kernel, kBlockAxes)));
  // The loop that orders the two in each case but the last.
  SmallVector<ForOp> carriers;
  auto getLead = [&](ForOp loop) {
    Expr lead = collision.inSecond(getIndex(loop)) - getIndex(loop);
    if (lead != 0)
      carriers.push_back(loop);
    return lead;
  };
  auto paths = getOrderingCases(copy.op, use.op, getLead);
  for (auto [number, path] : llvm::enumerate(paths)) {
    ForOp carrier = number < carriers.size() ? carriers[number] : ForOp();
    if (landing && (!landing->isAncestor(use.op) ||
                    (carrier && carrier->isAncestor(landing))))
      continue;
    Block *scope = carrier ? carrier->getBlock() : copy.op->getBlock();
    while (!scope->findAncestorOpInBlock(*use.op))
      scope = scope->getParentOp()->getBlock();
    Collision ordered = collision;
    ordered.facts.assume(getAgreement(
        ordered, findCommonValues(copy.op, use.op, carrier, kernel)));
    if (!proveLandedOn(ordered, path, scope, kernel))
      return;
  }
}

/// A count of commits is then the same in all threads of a block.
static bool areGroupsUniform(KernelOp kernel) {
  return !kernel
              .walk([](Operation *op) {
                return isa<CommitOp, WaitOp>(op) && findDivergence(op)
                           ? WalkResult::interrupt()
                           : WalkResult::advance();
              })
              .wasInterrupted();
}

void safety::proveCopiesLand(KernelOp kernel, ArrayRef<Run> runs,
                             Proof &proof) {
  for (const Run &copy :
       llvm::make_filter_range(runs, std::mem_fn(&Run::isAsynchronous))) {
    if (!areGroupsUniform(kernel))
      return proof.reportUnproved(copy.op, describe(copy) + " is waited for",
                                  "not all threads commit and wait alike");
    auto landing = copy.op->getParentOfType<ForOp>();
    while (landing && !landsWithin(copy, landing, proof))
      landing = landing->getParentOfType<ForOp>();
    for (const Run &use : runs)
      if (!proof.hasFailed() && !proof.hasUncheckedClaim())
        proveLanded(copy, use, kernel, landing, proof);
  }
}
