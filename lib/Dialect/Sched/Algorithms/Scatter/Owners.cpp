//===- Owners.cpp - A scatter in the serial order -------------------------===//
//
// Owner p of P has the keys with `key mod P == p`, and applies their updates in
// order. So any body gives the serial result, bit for bit. Each access to the
// table tests its own key again, which is all that the proof of races needs.
//
// A CPU has few owners, and each looks at every key. A GPU has thousands, so a
// first kernel links the updates of each owner within each chunk. For the keys
// 5 2 9 1 6 5 and 4 owners:
//
//   update   0  1  2  3  4  5        owner   0  1  2  3
//   owner    1  2  1  1  2  1        first   -  0  1  -
//   next     2  4  3  5  -  -        count   0  4  2  0
//
// A chunk has as many updates as there are owners, so visiting all its lists
// costs no more than its updates do.
//
//===----------------------------------------------------------------------===//

#include "ScatterWriter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;
using Role = Scatter::Role;

/// Each of these threads compares its owner with those of all the others.
constexpr int64_t kLinkThreads = 128;
/// The updates that a CPU's owner sifts at a time.
constexpr int64_t kStretch = 512;
/// A list's head is `count * kHeadRadix + first`.
constexpr int64_t kHeadRadix = 1 << 16;
static_assert(kMaxOwners < kHeadRadix / 2);

namespace {
class OwnerWriter : ScatterWriter {
public:
  explicit OwnerWriter(const ScatterWriter &writer);

  void writeForCpu();
  void writeForGpu();

private:
  /// The values of the axes that do not update. The column is the last axis, if
  /// that is one of them, and the row has all others.
  struct Place {
    Exprs row;
    Expr column;
  };

  Exprs getPoint(const Place &place, const Expr &update) const;
  Exprs pick(ArrayRef<Expr> all, Role role) const;
  Expr getOwner(ArrayRef<Expr> indices) const;
  Expr findOwner(ArrayRef<Expr> point, const Expr &update);
  void applyUpdate(ArrayRef<Expr> point, const Expr &owner);
  void forLanes(const Expr &first, NestBuilder::LoopBody body);
  void forListedUpdates(const Place &place, const Expr &owner,
                        NestBuilder::LoopBody body);
  void link(ArrayRef<Expr> ids);
  void forOwnUpdates(const Place &place, const Expr &owner,
                     NestBuilder::LoopBody body);

  Value toInteger(const Expr &index, Type type) {
    return arith::IndexCastOp::create(b, type, b.index(index));
  }
  Expr toIndex(Value integer) {
    return Expr::of(
        Value(arith::IndexCastUIOp::create(b, b.getIndexType(), integer)));
  }

  Exprs rowSizes;
  bool hasColumns;
  Expr columns = 1, updates;
  /// On the GPU, with several owners.
  int64_t linked = 0;
  Value heads, next;
};
} // namespace

OwnerWriter::OwnerWriter(const ScatterWriter &writer)
    : ScatterWriter(writer), hasColumns(scatter.roles.back() != Role::Update),
      updates(nest.count(scatter, Role::Update)) {
  for (auto [role, extent] : llvm::zip_equal(scatter.roles, nest.extents))
    if (role != Role::Update)
      rowSizes.push_back(extent);
  if (hasColumns)
    columns = rowSizes.pop_back_val();
  if (updates == 1 || scatter.keyDims.empty())
    owners = 1;
  // The lanes of a GPU's thread share one list.
  if (!hasColumns ||
      (threads && owners > 1 && scatter.roles.back() == Role::Batch))
    lanes = 1;
}

Exprs OwnerWriter::pick(ArrayRef<Expr> all, Role role) const {
  Exprs picked;
  for (auto [own, expr] : llvm::zip_equal(scatter.roles, all))
    if (own == role)
      picked.push_back(expr);
  return picked;
}

Exprs OwnerWriter::getPoint(const Place &place, const Expr &update) const {
  Exprs fixed = place.row;
  if (hasColumns)
    fixed.push_back(place.column);
  Exprs varying = delinearize(update, pick(nest.extents, Role::Update));
  Expr *nextFixed = fixed.begin(), *nextVarying = varying.begin();
  return llvm::map_to_vector(scatter.roles, [&](Role role) {
    return *(role == Role::Update ? nextVarying : nextFixed)++;
  });
}

Expr OwnerWriter::getOwner(ArrayRef<Expr> indices) const {
  return mod(linearize(scatter.getKey(indices),
                       scatter.getKey(getSizes(scatter.store.buffer))),
             owners);
}

/// Runs as much of the body as computes the key. An update that has none inside
/// the table only makes its checks, which any owner can do.
Expr OwnerWriter::findOwner(ArrayRef<Expr> point, const Expr &update) {
  Value found = b.alloc("owner", b.getI32Type(), {}, Scope::Local);
  b.store(toInteger(mod(update, owners), b.getI32Type()), found, {});
  Operation *start = &*std::prev(b.getInsertionPoint());
  IRMapping copies = cloneAt(point);
  Operation *store = copies.lookup(scatter.store.op);
  {
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPoint(copies.lookup(scatter.keyed));
    Exprs indices = Access::of(store)->indices;
    Conditions isInside;
    for (size_t dim : scatter.keyDims)
      isInside.append(
          {Condition::ge(indices[dim], 0),
           Condition::lt(indices[dim], getSizes(scatter.store.buffer)[dim])});
    b.when(isInside, [&] {
      b.store(toInteger(getOwner(indices), b.getI32Type()), found, {});
    });
  }
  eraseAccess(store);
  for (Operation *load : scatter.loads)
    eraseAccess(copies.lookup(load));
  auto added = llvm::to_vector(llvm::make_pointer_range(llvm::make_range(
      std::next(start->getIterator()), b.getInsertionPoint())));
  for (Operation *top : llvm::reverse(added))
    top->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *inner) {
      if (isa<FailOp>(inner) || isOpTriviallyDead(inner))
        inner->erase();
    });
  return mod(toIndex(b.load(found, {})), owners);
}

void OwnerWriter::applyUpdate(ArrayRef<Expr> point, const Expr &owner) {
  IRMapping copies = cloneAt(point);
  if (owners == 1)
    return;
  Operation *store = copies.lookup(scatter.store.op);
  Condition isOwn = Condition::eq(getOwner(Access::of(store)->indices), owner);
  OpBuilder::InsertionGuard guard(b);
  for (Operation *original : scatter.loads) {
    Operation *load = copies.lookup(original);
    b.setInsertionPoint(load);
    Value zero =
        arith::ConstantOp::create(b, b.getZeroAttr(scatter.store.type));
    load->getResult(0).replaceAllUsesWith(
        b.choose(isOwn, [&] { return b.clone(*load)->getResult(0); }, zero));
    load->erase();
  }
  b.setInsertionPoint(store);
  b.when(isOwn, [&] { b.clone(*store); });
  store->erase();
}

/// Runs `body` for the columns of one vector.
void OwnerWriter::forLanes(const Expr &first, NestBuilder::LoopBody body) {
  auto guarded = [&](const Expr &lane) {
    b.when(Condition::lt(first + lane, columns), [&] { body(first + lane); });
  };
  if (lanes == 1)
    guarded(0);
  else
    b.loop("lane", lanes, LoopKind::Vectorize, guarded);
}

/// Lists the owner's updates of a stretch, and then visits those. A branch on
/// each key would be mispredicted, and keep the rows' loads from overlapping.
void OwnerWriter::forListedUpdates(const Place &place, const Expr &owner,
                                   NestBuilder::LoopBody body) {
  Type i32 = b.getI32Type();
  b.loop("stretch", ceilDiv(updates, kStretch), [&](const Expr &stretch) {
    Value list = b.alloc("list", i32, Expr(kStretch), Scope::Local);
    Value count = b.alloc("count", i32, {}, Scope::Local);
    b.store(toInteger(0, i32), count, {});
    Expr first = stretch * kStretch;
    b.loop("update", min(updates - first, kStretch), [&](const Expr &at) {
      Value found =
          toInteger(findOwner(getPoint(place, first + at), first + at), i32);
      Value isOwn = arith::CmpIOp::create(b, arith::CmpIPredicate::eq, found,
                                          toInteger(owner, i32));
      Value listed = b.load(count, {});
      b.store(toInteger(at, i32), list, mod(toIndex(listed), kStretch));
      Value step = arith::ExtUIOp::create(b, i32, isOwn);
      b.store(arith::AddIOp::create(b, listed, step), count, {});
    });
    Expr listed = min(toIndex(b.load(count, {})), kStretch);
    b.loop("entry", listed, [&](const Expr &entry) {
      Expr update = first + toIndex(b.load(list, entry));
      b.when(Condition::lt(update, updates), [&] { body(update); });
    });
  });
}

void OwnerWriter::writeForCpu() {
  Exprs sizes = rowSizes;
  sizes.append({chunk ? ceilDiv(columns, chunk) : 1, owners});
  Expr vectors = chunk ? Expr(chunk / lanes) : ceilDiv(columns, lanes);
  bool hasLists = owners > 1 && scatter.roles.back() != Role::Batch;
  b.loop("task", product(sizes), getTaskKind(), [&](const Expr &task) {
    Exprs row = delinearize(task, sizes);
    Expr owner = row.pop_back_val(), first = row.pop_back_val() * chunk;
    auto applyToRow = [&](const Expr &update) {
      b.loop("vector", vectors, [&](const Expr &vector) {
        forLanes(first + vector * lanes, [&](const Expr &column) {
          Exprs point = getPoint({row, column}, update);
          Conditions isOwn;
          if (owners > 1 && !hasLists)
            isOwn.push_back(Condition::eq(findOwner(point, update), owner));
          b.when(isOwn, [&] { applyUpdate(point, owner); });
        });
      });
    };
    if (!hasLists)
      b.loop("update", updates, applyToRow);
    else
      b.when(Condition::gt(columns, 0),
             [&] { forListedUpdates({row, 0}, owner, applyToRow); });
  });
}

/// One block links one chunk of one batch, from its end to its start. A
/// thread's successor is a later thread with its owner, or else the first of
/// those that are linked already.
void OwnerWriter::link(ArrayRef<Expr> ids) {
  const Expr &block = ids[0], &batch = ids[1], &thread = ids[2];
  Type i32 = b.getI32Type();
  Value first = b.alloc("first", i32, Expr(owners), Scope::Shared);
  Value count = b.alloc("count", i32, Expr(owners), Scope::Shared);
  Value others = b.alloc("owners", i32, Expr(kLinkThreads), Scope::Shared);
  auto forOwners = [&](NestBuilder::LoopBody body) {
    b.loop("step", ceilDiv(owners, kLinkThreads), [&](const Expr &step) {
      Expr owner = step * kLinkThreads + thread;
      b.when(Condition::lt(owner, owners), [&] { body(owner); });
    });
  };
  forOwners([&](const Expr &owner) {
    b.store(toInteger(linked, i32), first, owner);
    b.store(toInteger(0, i32), count, owner);
  });

  Exprs batchPoint = delinearize(batch, pick(nest.extents, Role::Batch));
  Place place;
  Expr *nextBatch = batchPoint.begin();
  for (Role role : scatter.roles)
    if (role != Role::Update)
      place.row.push_back(role == Role::Batch ? *nextBatch++ : 0);
  if (hasColumns)
    place.column = place.row.pop_back_val();
  int64_t steps = linked / kLinkThreads;
  b.loop("step", steps, [&](const Expr &step) {
    Expr start = (steps - 1 - step) * kLinkThreads;
    Expr update = block * linked + start + thread;
    Condition exists = Condition::lt(update, updates);
    Value own = b.choose(
        exists,
        [&] {
          return toInteger(findOwner(getPoint(place, update), update), i32);
        },
        toInteger(owners, i32));
    Expr owner = mod(toIndex(own), owners);
    b.store(own, others, thread);
    gpu::BarrierOp::create(b);
    b.when(exists, [&] {
      Value successor = b.alloc("successor", i32, {}, Scope::Local);
      b.store(b.load(first, owner), successor, {});
      b.loop("back", kLinkThreads - 1 - thread, [&](const Expr &back) {
        Expr other = kLinkThreads - 1 - back;
        Value isSame = arith::CmpIOp::create(b, arith::CmpIPredicate::eq,
                                             b.load(others, other), own);
        Value position = toInteger(start + other, i32);
        b.store(
            arith::SelectOp::create(b, isSame, position, b.load(successor, {})),
            successor, {});
      });
      b.store(arith::TruncIOp::create(b, b.getI16Type(), b.load(successor, {})),
              next, {batch, update});
    });
    gpu::BarrierOp::create(b);
    b.when(exists, [&] {
      AtomicOp::create(b, "minsi", toInteger(start + thread, i32), first,
                       owner);
      AtomicOp::create(b, "addi", toInteger(1, i32), count, owner);
    });
  });
  gpu::BarrierOp::create(b);
  forOwners([&](const Expr &owner) {
    Value radix = toInteger(kHeadRadix, i32);
    Value high = arith::MulIOp::create(b, b.load(count, owner), radix);
    b.store(arith::AddIOp::create(b, high, b.load(first, owner)), heads,
            {batch, block, owner});
  });
}

void OwnerWriter::forOwnUpdates(const Place &place, const Expr &owner,
                                NestBuilder::LoopBody body) {
  if (owners == 1) {
    b.loop("update", updates, body);
    return;
  }
  Expr batch = linearize(pick(getPoint(place, 0), Role::Batch),
                         pick(nest.extents, Role::Batch));
  b.loop("chunk", ceilDiv(updates, linked), [&](const Expr &block) {
    Value head = b.load(heads, {batch, block, owner});
    Value cursor = b.alloc("cursor", b.getI16Type(), {}, Scope::Local);
    b.store(arith::TruncIOp::create(b, b.getI16Type(), head), cursor, {});
    b.loop("link", floorDiv(toIndex(head), kHeadRadix), [&](const Expr &) {
      Expr update = block * linked + toIndex(b.load(cursor, {}));
      b.when(Condition::lt(update, updates), [&] {
        b.store(b.load(next, {batch, update}), cursor, {});
        body(update);
      });
    });
  });
}

/// The least power of two that holds `count`, up to `most`.
static int64_t fit(const Expr &count, int64_t most) {
  return static_cast<int64_t>(llvm::PowerOf2Ceil(
      std::clamp<int64_t>(count.asConstant().value_or(most), 1, most)));
}

void OwnerWriter::writeForGpu() {
  if (owners > 1) {
    linked = std::max(owners, kLinkThreads);
    Expr batches = nest.count(scatter, Role::Batch);
    Expr chunks = ceilDiv(updates, linked);
    heads = b.alloc(name + ".heads", b.getI32Type(), {batches, chunks, owners},
                    Scope::Global);
    next = b.alloc(name + ".next", b.getI16Type(), {batches, updates},
                   Scope::Global);
    // The keys are read at lane 0, which must exist.
    Conditions hasLanes;
    for (const Expr &extent : pick(nest.extents, Role::Lane))
      if (!extent.asConstant())
        hasLanes.push_back(Condition::gt(extent, 0));
    b.kernel({{"chunk", LoopKind::BlockX, chunks},
              {"batch", LoopKind::BlockY, batches},
              {"thread", LoopKind::ThreadX, kLinkThreads}},
             [&](ArrayRef<Expr> ids) { b.when(hasLanes, [&] { link(ids); }); });
  }

  Expr slots = product(rowSizes) * owners, vectors = ceilDiv(columns, lanes);
  int64_t high =
      fit(slots, threads / fit(vectors, std::min<int64_t>(threads, kWarpSize)));
  int64_t wide = fit(vectors, threads / high);
  b.kernel({{"slots", LoopKind::BlockX, ceilDiv(slots, high)},
            {"columns", LoopKind::BlockY, ceilDiv(vectors, wide)},
            {"slot", LoopKind::ThreadY, high},
            {"column", LoopKind::ThreadX, wide}},
           [&](ArrayRef<Expr> ids) {
             Expr slot = ids[0] * high + ids[2], owner = mod(slot, owners);
             Expr first = (ids[1] * wide + ids[3]) * lanes;
             Exprs row = delinearize(floorDiv(slot, owners), rowSizes);
             b.when(
                 {Condition::lt(slot, slots), Condition::lt(first, columns)},
                 [&] {
                   forOwnUpdates({row, first}, owner, [&](const Expr &update) {
                     forLanes(first, [&](const Expr &column) {
                       applyUpdate(getPoint({row, column}, update), owner);
                     });
                   });
                 });
           });
}

void ScatterWriter::writeInOrder() {
  OwnerWriter writer(*this);
  threads ? writer.writeForGpu() : writer.writeForCpu();
}
