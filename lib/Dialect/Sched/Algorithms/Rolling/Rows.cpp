//===- Rows.cpp - A chain without a matrix product ------------------------===//
//
// Each thread, or lane, rolls a state over every n-th run of the keys, and the
// states are merged at the end. So a layer norm reads its row once for the mean
// and the variance together, and once more for its output.
//
//===----------------------------------------------------------------------===//

#include "Kernels.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;
using namespace selvage::sched;

/// The adjacent keys that a thread of the GPU loads at once.
constexpr int64_t kRun = 4;

namespace {
class Row {
public:
  Row(NestBuilder &builder, const Chain &chain, const Expr &number)
      : recurrence(builder, chain, /*isCoarse=*/false), b(builder),
        chain(chain),
        row(delinearize(number, ArrayRef(chain.extents).drop_back(2))) {
    recurrence.chooseOrigins(getPoint(0));
  }

  /// Calls `body` in a vector for each run of keys of one of `workers`.
  void forEachKey(const Expr &worker, int64_t workers, int64_t run,
                  function_ref<void(Formulas &, const Expr &lane)> body) {
    Expr length = chain.extents[chain.getKey()];
    b.loop("step", ceilDiv(length, workers * run), [&](const Expr &step) {
      b.loop("key", run, LoopKind::Vectorize, [&](const Expr &lane) {
        Expr key = (step * workers + worker) * run + lane;
        b.when(Condition::lt(key, length), [&] {
          Formulas formulas = at(key);
          body(formulas, lane);
        });
      });
    });
  }

  /// Stores all outputs, from the state of the whole row.
  void finish(const State &state, const Expr &worker, int64_t workers,
              int64_t run) {
    Formulas results = at(0);
    recurrence.finish(state, results);
    auto store = [&](bool hasKey, Formulas &formulas) {
      for (const Fold &fold : chain.folds)
        formulas.set(fold.result, results.get(fold.result));
      for (const Output &output : chain.outputs)
        if (hasKey == ((output.variables & bit(chain.getKey())) != 0))
          formulas.store(output, chain.getKey());
    };
    b.when(Condition::eq(worker, 0), [&] {
      Formulas formulas = at(0);
      store(/*hasKey=*/false, formulas);
    });
    forEachKey(worker, workers, run, [&](Formulas &formulas, const Expr &) {
      store(/*hasKey=*/true, formulas);
    });
  }

  /// Merges all of `states` into `own[0]`.
  State mergeAll(const States &states, int64_t count, const States &own) {
    own.store(states.load(Expr(0)), Expr(0));
    b.loopFrom("other", 1, count, [&](const Expr &other) {
      State first = own.load(Expr(0));
      own.store(recurrence.merge(first, states.load(other)), Expr(0));
    });
    return own.load(Expr(0));
  }

  Recurrence recurrence;

private:
  Formulas at(const Expr &key) { return {b, getPoint(key)}; }
  Exprs getPoint(const Expr &key) const {
    Exprs point = row;
    point.append({key, 0});
    return point;
  }

  NestBuilder &b;
  const Chain &chain;
  Exprs row;
};
} // namespace

static Expr countRows(const Chain &chain) {
  return product(ArrayRef(chain.extents).drop_back(2));
}

void sched::rollRowsOnGpu(NestBuilder &b, StringRef name, const Chain &chain,
                          int64_t threads) {
  LaunchAxis axes[] = {{"row", LoopKind::BlockX, countRows(chain)},
                       {"thread", LoopKind::ThreadX, threads}};
  b.kernel(axes, [&](ArrayRef<Expr> ids) {
    Row row(b, chain, ids[0]);
    const Expr &thread = ids[1];
    int64_t warps = threads / kWarpSize;
    ArrayRef<Type> types = row.recurrence.getTypes();
    States own(b, name + ".state", types, Expr(1), Scope::Local);
    States ofWarps(b, name + ".warps", types, Expr(warps), Scope::Shared);
    own.store(row.recurrence.start(), Expr(0));
    row.forEachKey(thread, threads, kRun, [&](Formulas &at, const Expr &) {
      own.store(row.recurrence.step(own.load(Expr(0)), at), Expr(0));
    });
    State ofWarp = mergeLanes(b, row.recurrence, own.load(Expr(0)), kWarpSize);
    b.when(Condition::eq(mod(thread, kWarpSize), 0),
           [&] { ofWarps.store(ofWarp, floorDiv(thread, kWarpSize)); });
    row.finish(row.mergeAll(ofWarps, warps, own), thread, threads, kRun);
  });
}

void sched::rollRowsOnCpu(NestBuilder &b, StringRef name, const Chain &chain,
                          int64_t lanes) {
  b.loop("row", countRows(chain), LoopKind::Parallel, [&](const Expr &number) {
    Row row(b, chain, number);
    ArrayRef<Type> types = row.recurrence.getTypes();
    States own(b, name + ".state", types, Expr(1), Scope::Local);
    States ofLanes(b, name + ".lanes", types, Expr(lanes), Scope::Local);
    b.loop("lane", lanes, LoopKind::Vectorize, [&](const Expr &lane) {
      ofLanes.store(row.recurrence.start(), lane);
    });
    row.forEachKey(0, 1, lanes, [&](Formulas &at, const Expr &lane) {
      ofLanes.store(row.recurrence.step(ofLanes.load(lane), at), lane);
    });
    row.finish(row.mergeAll(ofLanes, lanes, own), 0, 1, lanes);
  });
}
