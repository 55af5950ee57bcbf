//===- Atomics.cpp - A scatter in any order -------------------------------===//
//
// From the combiner's identity in place of the old element, the body computes
// what its point contributes:
//
//   H[x] = select(keep, H[x] - w, H[x])    atomic addi select(keep, 0 - w, 0)
//
// Many threads that update few elements would wait for each other. So a block
// may fill a private table first, and then update each element once.
//
//===----------------------------------------------------------------------===//

#include "ScatterWriter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// The points of a CPU's task, where the schedule names no number.
constexpr int64_t kTaskPoints = 1 << 16;

/// Runs `body` for each of `count` items, shared among `threads`.
static void forEach(NestBuilder &b, const Expr &count, const Expr &thread,
                    int64_t threads, NestBuilder::LoopBody body) {
  b.loop("step", ceilDiv(count, threads), [&](const Expr &step) {
    Expr item = step * threads + thread;
    b.when(Condition::lt(item, count), [&] { body(item); });
  });
}

void ScatterWriter::writeAtomically() {
  Value table = scatter.store.buffer;
  Type type = scatter.store.type;
  StringRef atomic = scatter.getAtomicName();
  Exprs sizes = getSizes(table);
  Expr points = product(nest.extents), elements = product(sizes);
  bool isOnGpu = threads > 0;
  int64_t team = std::max<int64_t>(threads, 1);
  int64_t share = chunk ? chunk : isOnGpu ? threads : kTaskPoints;
  auto identity = [&] {
    return buildIdentity(b, b.getLoc(), scatter.combiner->identity, type);
  };

  auto update = [&](const Expr &point, Value own) {
    Value start = identity();
    IRMapping copies = cloneAt(delinearize(point, nest.extents));
    copies.lookup(scatter.old).replaceAllUsesWith(start);
    eraseAccess(copies.lookup(scatter.loads.front()));
    auto store = cast<StoreOp>(copies.lookup(scatter.store.op));
    Exprs indices = Access::of(store)->indices;
    Expr offset = linearize(indices, sizes);
    NestBuilder at(store.getLoc(), store);
    if (!own)
      AtomicOp::create(at, atomic, store.getValue(), table, indices);
    else if (isOnGpu)
      AtomicOp::create(at, atomic, store.getValue(), own, offset);
    else
      at.store(scatter.combiner->build(at, at.getLoc(), at.load(own, offset),
                                       store.getValue()),
               own, offset);
    store.erase();
  };
  auto merge = [&](const Expr &element, Value own) {
    Value part = b.load(own, element);
    Conditions isUpdated;
    if (type.isIntOrIndex()) {
      Value differs =
          arith::CmpIOp::create(b, arith::CmpIPredicate::ne, part, identity());
      isUpdated.push_back(
          Condition::gt(Expr::of(Value(arith::IndexCastUIOp::create(
                            b, b.getIndexType(), differs))),
                        0));
    }
    b.when(isUpdated, [&] {
      AtomicOp::create(b, atomic, part, table, delinearize(element, sizes));
    });
  };
  auto writeTask = [&](const Expr &task, const Expr &thread) {
    Value own;
    if (op.getPrivatizes()) {
      own = b.alloc(name + ".private", type, elements,
                    isOnGpu ? Scope::Shared : Scope::Local);
      forEach(b, elements, thread, team,
              [&](const Expr &element) { b.store(identity(), own, element); });
    }
    Expr first = task * share;
    forEach(b, min(points - first, share), thread, team,
            [&](const Expr &point) { update(first + point, own); });
    if (own)
      forEach(b, elements, thread, team,
              [&](const Expr &element) { merge(element, own); });
  };

  Expr tasks = ceilDiv(points, share);
  if (isOnGpu)
    b.kernel({{"block", LoopKind::BlockX, tasks},
              {"thread", LoopKind::ThreadX, threads}},
             [&](ArrayRef<Expr> ids) { writeTask(ids[0], ids[1]); });
  else
    b.loop("task", tasks, getTaskKind(),
           [&](const Expr &task) { writeTask(task, 0); });
}
