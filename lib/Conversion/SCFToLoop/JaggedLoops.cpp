//===- JaggedLoops.cpp - Loops whose bounds are read from memory ----------===//
//
// One check of a segment stands for those of all its elements. For x of 997:
//
//   for t in end - begin       count = end - begin, or 0 after a failed check
//     s += x[begin + t]        first = clamp(begin), last = clamp(first +
//     count)
//                              for t in last - first
//                                s += x[first + t]
//
// The clamps change nothing where the check passes. They tell the prover that
// `first + t < last <= 997`. A loop that only reduces then becomes an axis of
// its stage, `r = first + t` in 997.
//
//===----------------------------------------------------------------------===//

#include "JaggedLoops.h"

#include "Statements.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "selvage/Analysis/Reduction/Segment.h"
#include "selvage/Conversion/LinalgToLoop/Segments.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;
using namespace selvage::loop;

static bool isFixedIn(const Expr &expr, Operation *scope) {
  return llvm::none_of(expr.getValues(),
                       [&](Value it) { return isDefinedInside(it, scope); });
}

/// `loop`, and the loops in it that each hold all effects of the one before.
static SmallVector<ForOp> getPerfectNest(ForOp loop, Operation *root) {
  SmallVector<ForOp> nest{loop};
  while (true) {
    SmallVector<Operation *> effects = getEffects(*nest.back().getBody());
    auto inner = effects.size() == 1 ? dyn_cast<ForOp>(effects[0]) : ForOp();
    if (!inner || !isFixedIn(inner.getUpper(), root))
      return nest;
    nest.push_back(inner);
  }
}

namespace {
/// Iteration t of a loop always touches index `start + t` of `size`.
struct Walk {
  Expr start, size;
};
} // namespace

static SmallVector<Walk, 0> findWalks(MutableArrayRef<ForOp> nest,
                                      Operation *root) {
  // An inner loop that surely runs makes its accesses too.
  SetVector<ForOp> loops(llvm::from_range, nest);
  for (size_t next = 0; next < loops.size(); ++next)
    for (ForOp inner : ForOp(loops[next]).getBody()->getOps<ForOp>())
      if (inner.getExtent().asConstant() > 0)
        loops.insert(inner);
  SmallVector<Walk, 0> walks;
  for (ForOp loop : loops)
    for (Operation &op : *loop.getBody()) {
      std::optional<Access> access = Access::of(&op);
      if (!access || access->getElementCount() != 1 || isOpTriviallyDead(&op))
        continue;
      Value memref = op.getOperand(access->isWrite ? 1 : 0);
      for (auto [index, size] : llvm::zip_equal(
               cast<IndexedOp>(op).getContents().exprs, getSizes(memref)))
        if (auto line = index.asLinearIn(nest.front().getIndex());
            line && line->first == 1 && isFixedIn(line->second, nest.front()) &&
            isFixedIn(size, root) && Facts::at(root).getRange(size).lower >= 0)
          walks.push_back({line->second, size});
    }
  return walks;
}

/// A term of `expr` that is data, with the coefficient 1.
static std::optional<Atom> findDatum(const Expr &expr, Operation *root) {
  for (const Term &term : expr.getTerms())
    if (std::optional<Atom> atom = Expr(term).asAtom();
        atom && atom->isLeaf() && !isStatedByLoops(*atom, root) &&
        !(expr - *atom).uses(*atom))
      return atom;
  return std::nullopt;
}

/// A `loop.index` of data would keep a kernel from using 32-bit indices.
static Value buildValue(ImplicitLocOpBuilder &builder, const Expr &expr) {
  Value sum = arith::ConstantIndexOp::create(builder, expr.getConstantTerm());
  for (const Term &term : expr.getTerms()) {
    std::optional<Atom> atom = Expr(term).asAtom();
    Value value = atom && atom->getKind() == Atom::Kind::Value
                      ? atom->getValue()
                      : IndexOp::create(builder, Expr(term));
    if (Expr(term) == expr)
      return value;
    sum = arith::AddIOp::create(builder, sum, value);
  }
  return sum;
}

/// Moves `loop` in front of a branch on data around it, such as a test for an
/// empty segment, if it writes only cells that start there. Gives whether that
/// side is taken, or null if nothing has moved.
static Value leaveBranch(ForOp loop, Operation *root) {
  auto branch = dyn_cast<IfOp>(loop->getParentOp());
  if (!branch || isStatedByLoops(getMargin(branch.getConditions()), root))
    return {};
  Block *side = loop->getBlock();
  auto writesCells = [&](Operation *op) {
    return llvm::all_of(getWrittenBuffers(op), [&](Value buffer) {
      return buffer.getParentBlock() == side && getSizes(buffer).empty();
    });
  };
  auto before = llvm::make_range(side->begin(), loop->getIterator());
  if (!writesCells(loop) || !llvm::all_of(before, [&](Operation &op) {
        if (auto cell = dyn_cast<AllocOp>(op))
          return cell.getSizes().empty();
        return isa<StoreOp>(op) ? writesCells(&op)
                                : isa<IndexOp, CastOpInterface, arith::AddIOp,
                                      arith::SubIOp, arith::ConstantOp>(op);
      }))
    return {};

  ImplicitLocOpBuilder builder(branch.getLoc(), branch);
  Value taken = buildBranch(
      builder, branch.getLoc(), branch.getConditions(), builder.getI1Type(),
      [&](OpBuilder &at) -> Value {
        return arith::ConstantIntOp::create(at, branch.getLoc(),
                                            side == branch.getThenBlock(), 1);
      },
      [&](OpBuilder &at) -> Value {
        return arith::ConstantIntOp::create(at, branch.getLoc(),
                                            side != branch.getThenBlock(), 1);
      });
  // The loads of its results follow it.
  auto end = std::find_if(
      std::next(loop->getIterator()), side->end(), [&](Operation &op) {
        auto result = dyn_cast<LoadOp>(op);
        return !result || !getWrittenBuffers(loop).contains(result.getBuffer());
      });
  branch->getBlock()->getOperations().splice(
      branch->getIterator(), side->getOperations(), side->begin(), end);
  return taken;
}

/// The trip count, or 0 and a failure if the loop would leave [0, limit). No
/// test here can wrap.
static Value buildCheckedCount(ImplicitLocOpBuilder &builder,
                               const CountedLoop &counted,
                               ArrayRef<ForOp> innerLoops, Value taken,
                               Value first, const Expr &limit) {
  using enum arith::CmpIPredicate;
  Value lower = buildValue(builder, counted.lower);
  Value upper = buildValue(builder, counted.upper);
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value runs = arith::CmpIOp::create(builder, slt, lower, upper);
  if (taken)
    runs = arith::AndIOp::create(builder, runs, taken);
  for (ForOp inner : innerLoops)
    if (!Facts::at(counted.loop).proves(Condition::gt(inner.getUpper(), 0)))
      runs = arith::AndIOp::create(
          builder, runs,
          arith::CmpIOp::create(builder, slt, zero,
                                IndexOp::create(builder, inner.getUpper())));
  Value count = arith::SelectOp::create(
      builder, runs, arith::SubIOp::create(builder, upper, lower), zero);
  // A start outside the buffer was clamped to its end, and has no room.
  Value room =
      arith::SubIOp::create(builder, IndexOp::create(builder, limit), first);
  auto check = scf::IfOp::create(
      builder, arith::CmpIOp::create(builder, ule, count, room),
      [&](OpBuilder &side, Location loc) {
        scf::YieldOp::create(side, loc, count);
      },
      [&](OpBuilder &side, Location loc) {
        FailOp::create(side, loc, "an index is outside its buffer");
        scf::YieldOp::create(side, loc, zero);
      });
  return check.getResult(0);
}

void importing::checkSegment(const CountedLoop &counted, Operation *root) {
  ForOp loop = counted.loop;
  if (isStatedByLoops(loop.getUpper(), root))
    return;
  SmallVector<ForOp> nest = getPerfectNest(loop, root);
  SmallVector<Walk, 0> walks = findWalks(nest, root);
  if (walks.empty())
    return;
  Walk *packed = llvm::find_if(
      walks, [&](const Walk &it) { return !isStatedByLoops(it.start, root); });
  auto [start, limit] = packed == walks.end() ? walks.front() : *packed;
  for (const Walk &other : walks)
    if (other.start == start &&
        !Facts::at(root).proves(Condition::le(limit, other.size)))
      limit = min(limit, other.size);

  Value taken = leaveBranch(loop, root);
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Value first =
      buildClamp(builder, loop.getLoc(), buildValue(builder, start), limit);
  Value count = buildCheckedCount(builder, counted, ArrayRef(nest).drop_front(),
                                  taken, first, limit);
  Value last = buildClamp(builder, loop.getLoc(),
                          arith::AddIOp::create(builder, first, count), limit);

  // In each iteration this is 0, and adding it makes `start` into `first`.
  Expr shift = Expr::of(first) - start;
  Atom shifted =
      findDatum(start, root).value_or(Atom(Atom::Kind::Value, loop.getIndex()));
  loop.getBody()->walk([&](IndexedOp op) {
    rewriteExprs(op, [&](const Expr &expr) {
      return expr.replace(shifted, shifted + shift);
    });
  });
  loop.setBounds(0, Expr::of(last) - Expr::of(first));
}

/// Whether `store` updates one element in all iterations of `loop`, which
/// touches no other of that buffer.
static bool isUpdate(StoreOp store, ForOp loop, Operation *root) {
  Access own = *Access::of(store);
  SmallVector<Access> others = selvage::collectAccesses(loop);
  llvm::erase_if(others, [&](const Access &other) {
    return other.buffer != own.buffer || other.op == store;
  });
  return !isDefinedInside(own.buffer, loop) && own.getElementCount() == 1 &&
         llvm::all_of(own.indices,
                      [&](const Expr &index) {
                        return isStatedByLoops(index, root) &&
                               !index.uses(loop.getIndex());
                      }) &&
         !others.empty() && llvm::all_of(others, [&](const Access &other) {
           auto old = dyn_cast<LoadOp>(other.op);
           return old && old->getBlock() == store->getBlock() &&
                  old->isBeforeInBlock(store) &&
                  old.getBuffer() == store.getBuffer() &&
                  other.indices == own.indices && other.type == own.type;
         });
}

bool importing::reducesSegment(ForOp loop, Operation *root) {
  Value last = findClamps(loop).second;
  if (!last || !isFixedIn(*getClampLimit(last), root) ||
      !(Facts::at(root).getRange(*getClampLimit(last)).lower >= 0))
    return false;
  // An axis of one position would be simplified away, and its mask with it.
  if (getClampLimit(last)->asConstant().value_or(2) < 2)
    return false;
  SmallVector<Operation *> effects =
      getEffects(*getPerfectNest(loop, root).back().getBody());
  return llvm::any_of(effects, llvm::IsaPred<StoreOp>) &&
         llvm::all_of(effects, [&](Operation *effect) {
           auto store = dyn_cast<StoreOp>(effect);
           return store ? isUpdate(store, loop, root) : isAssertion(*effect);
         });
}

void importing::maskSegment(ForOp loop, Operation *root) {
  auto [first, last] = findClamps(loop);
  Expr position = Expr::of(Value(loop.getIndex()));
  replaceIndex(loop.getIndex(), position - Expr::of(first));
  // The check stands in the body, so it needs an iteration even where the
  // buffer is empty.
  Expr limit = *getClampLimit(last);
  loop.setBounds(0, limit.asConstant() ? limit : limit + 1);
  Block *body = getPerfectNest(loop, root).back().getBody();
  maskUpdates(getSlice(getEffects(*body), loop), position, first, last);
}
