//===- Coalesce.cpp - Stages over the fewest axes -------------------------===//
//
// Two neighbouring axes are joined where every access indexes them as one, and
// so are the dimensions that they index. For tensors of 1 x 8 x 77 x 384:
//
//   S[u, b, t] += X[u, b, t, k]              S[r] += X[r, k]
//   Y[u, b, t, k] = X[u, b, t, k] * G[k]     Y[r, k] = X[r, k] * G[k]
//
// with r in 616. The stages must agree on the shape of each buffer, so that
// they can still be fused: if Y also read `P[t, k]`, then b and t would stay
// apart in both. Fewer axes mean fewer unknown sizes, and no products of them,
// in all that is proved later.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessPatterns.h"

#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Sched/Primitives/Restate.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

namespace {
/// An axis, and the next one that has several iterations.
struct Join {
  int64_t outer, inner;
  /// The extent of the inner axis.
  Expr extent;
  bool isAlive = true;

  /// Whether `expr` sees the two axes only as `outer * extent + inner`.
  bool holdsFor(const Expr &expr) const {
    Expr fused = Expr::variable(outer) * extent + Expr::variable(inner);
    return expr.replace(*Expr::variable(outer).asAtom(), 0)
               .replace(*Expr::variable(inner).asAtom(), fused) == expr;
  }
};

/// A new axis: an old one, and those that were joined to it.
struct JoinedAxis {
  Axis axis;
  int64_t first;
  SmallVector<Join, 0> joins;
};

/// A load or store, in the dimensions of its buffer that are not of size 1.
struct Use {
  Operation *op;
  Exprs indices;
  /// For each dimension but the last, the joins that need it joined to the
  /// next.
  SmallVector<SmallVector<Join *, 1>> needs;
  /// For each dimension but the last, whether joining it to the next saves a
  /// division, as it does for `[f floordiv 8, f mod 8]` in rows of 8.
  SmallVector<bool> gains;
};

struct Buffer {
  Exprs sizes;
  SmallVector<Use, 0> uses;
  /// Whether each dimension but the last joins the next.
  SmallVector<bool> joins;
};

class Coalescer {
public:
  Coalescer(const Restater &restater, ArrayRef<StageOp> stages);

  void reshapeBuffers();
  SmallVector<JoinedAxis, 0> getJoinedAxes(StageOp stage) const;

private:
  void findJoins(StageOp stage);
  void addUse(Operation *op, std::vector<Join> &joins);
  bool settle(Buffer &buffer);
  Value reshape(Value root, const Buffer &buffer, ArrayRef<Expr> sizes);

  const Restater &restater;
  const Facts &facts;
  DenseMap<Operation *, std::vector<Join>> joinsOf;
  llvm::MapVector<Value, Buffer> buffers;
};
} // namespace

static bool isRowMajor(Value buffer) {
  return cast<MemRefType>(buffer.getType()).getLayout().isIdentity();
}

Coalescer::Coalescer(const Restater &restater, ArrayRef<StageOp> stages)
    : restater(restater), facts(restater.getFacts()) {
  for (StageOp stage : stages)
    findJoins(stage);
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (auto &[root, buffer] : buffers)
      hasChanged |= settle(buffer);
}

/// The axes along which an iteration may read what another writes, as a row may
/// the one above it. Joining one would hide that the columns are independent.
static llvm::SetVector<int64_t> findCarryingAxes(StageOp stage) {
  llvm::SetVector<int64_t> axes;
  SmallVector<Access> accesses = collectAccesses(stage);
  for (const Access &store : accesses)
    for (const Access &other : accesses) {
      if (!store.isWrite || other.buffer != store.buffer)
        continue;
      for (auto [own, theirs] :
           llvm::zip_equal(getPattern(store.op), getPattern(other.op))) {
        if (own == theirs)
          continue;
        if (dependsOnMemory(own - theirs))
          return {llvm::from_range, llvm::seq(std::ssize(stage.getReduces()))};
        axes.insert_range(getVariables(own));
        axes.insert_range(getVariables(theirs));
      }
    }
  return axes;
}

void Coalescer::findJoins(StageOp stage) {
  std::vector<Join> joins;
  SmallVector<Axis> axes = stage.getAxes();
  auto isPlain = [&](const Axis &axis) {
    return !dependsOnMemory(axis.extent) &&
           facts.provesQuickly(Condition::ge(axis.extent, 0));
  };
  Expr points = 1;
  std::optional<int64_t> outer;
  for (int64_t inner : llvm::seq(std::ssize(axes))) {
    Expr extent = facts.simplify(axes[inner].extent);
    if (extent == Expr(1))
      continue;
    points = points * extent;
    if (outer && axes[*outer].reduces == axes[inner].reduces &&
        isPlain(axes[*outer]) && isPlain(axes[inner]) &&
        !points.hasOverflowed())
      joins.push_back({*outer, inner, extent});
    outer = inner;
  }
  llvm::SetVector<int64_t> carrying = findCarryingAxes(stage);
  llvm::erase_if(joins, [&](const Join &join) {
    return carrying.contains(join.outer) || carrying.contains(join.inner);
  });
  for (Region &region : stage->getRegions())
    region.walk([&](IndexedOp op) {
      if (isa<LoadOp, StoreOp>(op))
        return addUse(op, joins);
      Contents contents = op.getContents();
      for (const Condition &condition : contents.conditions)
        contents.exprs.push_back(condition.expr);
      for (const Expr &expr : toPattern(contents.exprs))
        for (Join &join : joins)
          join.isAlive &= join.holdsFor(facts.normalize(expr));
    });
  joinsOf[stage] = std::move(joins);
}

void Coalescer::addUse(Operation *op, std::vector<Join> &joins) {
  Value root = getRootBuffer(getMemref(op));
  Use use{op, {}, {}, {}};
  Exprs sizes;
  for (auto [index, stated] :
       llvm::zip_equal(restater.getPlainPattern(op), getSizes(root))) {
    Expr size = facts.simplify(stated);
    if (size != Expr(1) || !isRowMajor(root)) {
      use.indices.push_back(index);
      sizes.push_back(size);
    }
  }
  Facts inside = restater.getFactsAround(op);
  auto getOffset = [&](size_t first, size_t last) {
    return inside.simplify(
        linearize(ArrayRef(use.indices).slice(first, last + 1 - first),
                  ArrayRef(sizes).slice(first, last + 1 - first)));
  };
  size_t boundaries = std::max<size_t>(sizes.size(), 1) - 1;
  use.needs.resize(boundaries);
  use.gains.resize(boundaries);
  for (size_t dim = 0, first = 0; dim < boundaries && isRowMajor(root); ++dim) {
    int64_t apart = countDivisions(getOffset(first, dim)) +
                    countDivisions(use.indices[dim + 1]);
    use.gains[dim] =
        apart > 0 && countDivisions(getOffset(first, dim + 1)) < apart;
    first = use.gains[dim] ? first : dim + 1;
  }
  for (Join &join : joins) {
    auto dims =
        llvm::filter_to_vector(llvm::seq(sizes.size()), [&](size_t dim) {
          llvm::SetVector<int64_t> used = getVariables(use.indices[dim]);
          return used.contains(join.outer) || used.contains(join.inner);
        });
    if (dims.empty())
      continue;
    join.isAlive &= (dims.size() == 1 || isRowMajor(root)) &&
                    join.holdsFor(getOffset(dims.front(), dims.back()));
    for (size_t dim : llvm::seq(dims.front(), dims.back()))
      use.needs[dim].push_back(&join);
  }
  Buffer &buffer = buffers[root];
  buffer.sizes = sizes;
  buffer.joins.assign(boundaries, true);
  buffer.uses.push_back(std::move(use));
}

/// Cancels the joins of dimensions that some access neither needs nor gains
/// from, and the joins of axes that relied on those. Returns whether any was
/// cancelled.
bool Coalescer::settle(Buffer &buffer) {
  bool hasChanged = false;
  for (auto [dim, joins] : llvm::enumerate(buffer.joins)) {
    if (!joins || llvm::all_of(buffer.uses, [&](const Use &use) {
          return use.gains[dim] ||
                 llvm::any_of(use.needs[dim], std::mem_fn(&Join::isAlive));
        }))
      continue;
    joins = false;
    hasChanged = true;
    for (const Use &use : buffer.uses)
      for (Join *join : use.needs[dim])
        join->isAlive = false;
  }
  return hasChanged;
}

/// A buffer of `sizes` in place of `root`, or a view if others see it too.
Value Coalescer::reshape(Value root, const Buffer &buffer,
                         ArrayRef<Expr> sizes) {
  Exprs old = getSizes(root);
  if (sizes.size() == old.size())
    return root;
  Operation *first = getRoot(buffer.uses.front().op);
  for (const Use &use : buffer.uses)
    if (getRoot(use.op)->isBeforeInBlock(first))
      first = getRoot(use.op);
  OpBuilder builder(first);
  if (auto alloc = root.getDefiningOp<AllocOp>();
      alloc && findAccessOps(root).size() == buffer.uses.size() &&
      isReshapable(root)) {
    builder.setInsertionPoint(alloc);
    return AllocOp::create(builder, alloc.getLoc(), alloc.getBufferName(),
                           alloc.getType().getElementType(), sizes);
  }
  for (Expr &size : old)
    size = facts.simplify(size);
  Exprs point =
      llvm::map_to_vector(llvm::seq(std::ssize(sizes)), Expr::variable);
  return ViewOp::create(builder, first->getLoc(), root,
                        reshapeIndices(point, sizes, old), sizes);
}

void Coalescer::reshapeBuffers() {
  for (auto &[root, buffer] : buffers) {
    // Horner's rule over each run of dimensions that are joined.
    auto join = [&](ArrayRef<Expr> exprs, bool areSizes) {
      Exprs joined;
      for (auto [dim, expr] : llvm::enumerate(exprs)) {
        if (dim == 0 || !buffer.joins[dim - 1])
          joined.push_back(expr);
        else
          joined.back() =
              joined.back() * buffer.sizes[dim] + (areSizes ? 0 : expr);
      }
      return joined;
    };
    Value memref = reshape(root, buffer, join(buffer.sizes, true));
    for (const Use &use : buffer.uses)
      retarget(use.op, memref,
               evaluate(join(use.indices, false),
                        getAxisValues(getStageBlock(use.op))));
    if (isa_and_present<AllocOp>(memref.getDefiningOp()) && memref != root)
      eraseUnusedBuffer(root);
  }
}

SmallVector<JoinedAxis, 0> Coalescer::getJoinedAxes(StageOp stage) const {
  SmallVector<Axis> axes = stage.getAxes();
  for (Axis &axis : axes)
    axis.extent = facts.simplify(axis.extent);
  SmallVector<JoinedAxis, 0> joined;
  for (auto [position, axis] : llvm::enumerate(axes)) {
    auto join = llvm::find_if(joinsOf.at(stage), [&](const Join &one) {
      return one.isAlive && one.inner == static_cast<int64_t>(position);
    });
    if (join != joinsOf.at(stage).end()) {
      joined.back().axis.name += StringRef(axis.name).drop_front();
      joined.back().axis.extent = joined.back().axis.extent * axis.extent;
      joined.back().joins.push_back(*join);
    } else if (axis.extent != Expr(1)) {
      joined.push_back({axis, static_cast<int64_t>(position), {}});
    }
  }
  // Only a reduction may have an init, so keep one reduction axis of extent 1.
  auto reduces = [](const Axis &axis) { return axis.reduces; };
  if (const Axis *unit = llvm::find_if(axes, reduces);
      unit != axes.end() && llvm::none_of(joined, [&](const JoinedAxis &one) {
        return reduces(one.axis);
      }))
    joined.push_back({*unit, unit - axes.begin(), {}});
  return joined;
}

/// Rewrites `expr` from the `rank` old axes to `joined`, both as variables.
static Expr translate(const Expr &expr, size_t rank,
                      ArrayRef<JoinedAxis> joined) {
  Exprs point(rank);
  for (auto [position, axis] : llvm::enumerate(joined)) {
    Expr rest = Expr::variable(static_cast<int64_t>(position));
    bool needsDigits = llvm::any_of(
        axis.joins, [&](const Join &join) { return !join.holdsFor(expr); });
    for (const Join &join : llvm::reverse(axis.joins)) {
      point[join.inner] = needsDigits ? mod(rest, join.extent) : rest;
      rest = needsDigits ? floorDiv(rest, join.extent) : 0;
    }
    point[axis.first] = rest;
  }
  return evaluate(expr, point);
}

/// Erases the stores to intermediates that no other stage reads, and that feed
/// no other output, as the position beside a softmax's maximum.
static void dropUnreadOutputs(StageOp stage) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  size_t left = outputs.size();
  for (Value output : llvm::reverse(outputs)) {
    SmallVector<Operation *> accesses = findAccessOps(output);
    if (left == 1 || !isReshapable(output) ||
        !llvm::all_of(accesses,
                      [&](Operation *op) { return stage->isAncestor(op); }))
      continue;
    SmallVector<Value> loaded;
    for (Operation *access : accesses)
      llvm::append_range(loaded, access->getResults());
    DenseSet<Value> derived = findDerivedValues(*stage.getBody(), loaded);
    if (llvm::any_of(derived, [&](Value value) {
          return llvm::any_of(value.getUsers(), [&](Operation *user) {
            return !llvm::is_contained(accesses, user) && !isa<LoadOp>(user) &&
                   !isMemoryEffectFree(user);
          });
        }))
      continue;
    for (Operation *access : accesses)
      if (isa<StoreOp>(access))
        access->erase();
    eraseDeadOps(stage);
    --left;
  }
}

LogicalResult Restater::coalesce(ArrayRef<StageOp> stages, Location loc) {
  for (auto [position, listed] : llvm::enumerate(stages)) {
    StageOp stage = listed;
    Refuser refuse(loc, "coalesce " + describe(stage));
    if (llvm::is_contained(stages.take_front(position), stage))
      return refuse("it is named twice");
    if (failed(checkRestatable(stage, refuse)))
      return failure();
    WalkResult walk = stage->walk([&](Operation *op) {
      std::optional<Access> access = Access::of(op);
      return WalkResult(failure(isa<ForOp, AllocOp, ViewOp>(op) ||
                                (access && access->getElementCount() != 1)));
    });
    if (walk.wasInterrupted())
      return refuse("its body must hold no loop or buffer, and move single "
                    "elements",
                    stage.getLoc(), "the stage is here");
    for (Region &region : stage->getRegions())
      for (Value axis : region.getArguments())
        replaceIndex(axis, Expr::of(axis));
    eraseDeadOps(stage);
    dropUnreadOutputs(stage);
  }
  Coalescer coalescer(*this, stages);
  coalescer.reshapeBuffers();
  for (StageOp stage : stages) {
    SmallVector<JoinedAxis, 0> joined = coalescer.getJoinedAxes(stage);
    size_t rank = stage.getReduces().size();
    setAxes(stage, llvm::map_to_vector(joined, std::mem_fn(&JoinedAxis::axis)),
            [&](Operation *op, const Expr &expr) {
              return translate(getFactsAround(op).simplify(expr), rank, joined);
            });
  }
  return success();
}

LogicalResult sched::apply(CoalesceOp op, Handles &handles) {
  return Restater(handles).coalesce(
      llvm::map_to_vector(op.getStages(),
                          [&](Value stage) { return handles.getStage(stage); }),
      op.getLoc());
}
