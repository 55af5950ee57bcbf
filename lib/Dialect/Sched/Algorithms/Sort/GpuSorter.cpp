//===- GpuSorter.cpp - A block sorts a tile in shared memory --------------===//
//
// Each thread sorts its own slots in registers. Each round then merges pairs of
// runs, and a thread again fills its own slots. Once runs hold all that is
// kept, each round needs half the threads of the one before. For the first 10
// of 72 records, with 9 in each thread:
//
//   registers   8 runs of  9   8 threads
//   round 0     4 runs of 18   8 threads
//   round 1     2 runs of 18   4 threads
//   round 2     1 run  of 18   2 threads
//
//===----------------------------------------------------------------------===//

#include "Sorter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

namespace {
class GpuSorter : public Sorter {
public:
  using Sorter::Sorter;

  void sortTiles(const Tiles &tiles) override;
  void mergeTiles(const Merges &merges) override;

private:
  using Body = function_ref<void(const Expr &firstRow, const Expr &tile)>;
  using SlotBody = function_ref<void(const Expr &row, const Expr &slot)>;

  void launch(const Expr &tiles, Body body);
  void forEachSlot(int64_t slots, SlotBody body);
  void mergeOwnSlots(const Runs &runs, const Word &outputs, const Expr &steps,
                     Value isActive);
  void sortShared(const Word &length, int64_t keptRounds);
  void barrier() { gpu::BarrierOp::create(b); }

  int64_t rowThreads = config.threads / config.rows;
  int64_t items = config.tile / rowThreads;
  /// Of the kernel that is being written.
  Expr thread;
  RecordRow shared;
};
} // namespace

void GpuSorter::launch(const Expr &tiles, Body body) {
  bool isLong = tiles != Expr(1);
  SmallVector<LaunchAxis> axes{{"row",
                                isLong ? LoopKind::BlockY : LoopKind::BlockX,
                                ceilDiv(rows, config.rows)},
                               {"thread", LoopKind::ThreadX, config.threads}};
  if (isLong)
    axes.insert(axes.begin() + 1, {"tile", LoopKind::BlockX, tiles});
  b.kernel(axes, [&](ArrayRef<Expr> ids) {
    thread = ids.back();
    shared = allocate("shared", Expr(config.threads * items), Scope::Shared);
    b.when(sort.branch,
           [&] { body(ids[0] * config.rows, isLong ? ids[1] : Expr(0)); });
  });
}

/// Shares the first `slots` of each of the block's rows among its threads.
/// Neighbouring threads take neighbours in memory.
void GpuSorter::forEachSlot(int64_t slots, SlotBody body) {
  int64_t total = config.rows * slots;
  b.loop("slot", ceilDiv(total, config.threads), LoopKind::Unroll,
         [&](const Expr &turn) {
           Expr flat = turn * config.threads + thread;
           b.when(Condition::lt(flat, total), [&] {
             if (config.rows == 1 || sort.dim + 1 < sort.sizes.size())
               body(mod(flat, config.rows), floorDiv(flat, config.rows));
             else
               body(floorDiv(flat, slots), mod(flat, slots));
           });
         });
}

void GpuSorter::mergeOwnSlots(const Runs &runs, const Word &outputs,
                              const Expr &steps, Value isActive) {
  RecordRow own = allocate("local", Expr(items), Scope::Local);
  onlyIf(isActive, [&] {
    merge(
        runs, outputs, findSplit(runs, outputs, steps), items, LoopKind::Unroll,
        [&](const Expr &item, const Record &next) { store(next, own, item); });
  });
  barrier();
  onlyIf(isActive, [&] {
    b.loop("item", items, LoopKind::Unroll, [&](const Expr &item) {
      store(load(own, item), shared, thread * items + item);
    });
  });
  barrier();
}

/// Runs grow for `keptRounds` rounds. Each row has `length` records.
void GpuSorter::sortShared(const Word &length, int64_t keptRounds) {
  Word id = word(thread);
  SmallVector<Record> own;
  for (int64_t item : llvm::seq(items))
    own.push_back(load(shared, thread * items + item));
  sortRegisters(own, length - (id & (rowThreads - 1)) * items);
  for (int64_t item : llvm::seq(items))
    store(own[item], shared, thread * items + item);
  barrier();

  b.loop("round", llvm::Log2_64(rowThreads), [&](const Expr &index) {
    Word round = word(index);
    // Logarithms of the threads that filled a run, and that fill the next.
    Word before = round.atMost(keptRounds);
    Word after = (round + 1).atMost(keptRounds);
    Word pair = id >> after;
    Word capacity = word(items) << before, covered = word(items) << round;
    Word pairInRow = pair & ((word(rowThreads / 2) >> round) - 1);
    Word left = length - pairInRow * covered * 2;
    Word start = pair * capacity * 2;
    Runs runs{shared, start, left.atMost(capacity).atLeast(0), start + capacity,
              (left - covered).atMost(capacity).atLeast(0)};
    mergeOwnSlots(runs, (id - (pair << after)) * items,
                  countSteps(items, min(index, keptRounds)),
                  pair < (word(config.threads / 2) >> round));
  });
}

void GpuSorter::sortTiles(const Tiles &tiles) {
  int64_t keptRounds = llvm::Log2_64_Ceil(llvm::divideCeil(kept, items));
  launch(tiles.count, [&](const Expr &firstRow, const Expr &tile) {
    Expr length = tiles.getLength(tile);
    b.when(Condition::gt(length, 0), [&] {
      forEachSlot(config.tile, [&](const Expr &row, const Expr &slot) {
        store(tiles.read(min(firstRow + row, rows - 1), tile,
                         min(slot, length - 1)),
              shared, row * config.tile + slot);
      });
      barrier();
      sortShared(word(length), keptRounds);
      forEachSlot(kept, [&](const Expr &row, const Expr &slot) {
        b.when(Condition::lt(firstRow + row, rows), [&] {
          tiles.write(firstRow + row, tile, slot,
                      load(shared, row * (items << keptRounds) + slot));
        });
      });
    });
  });
}

/// Two threads find where the block's outputs start and end in the two runs.
/// The block fetches what lies between, and merges that.
void GpuSorter::mergeTiles(const Merges &merges) {
  launch(merges.count, [&](const Expr &row, const Expr &tile) {
    auto [runs, outputs] = findRuns(merges, row, tile);
    Word count = word(min(sort.getLength() - tile * config.tile, config.tile));
    Value splits = b.alloc("splits", b.getI32Type(), Expr(2), Scope::Shared);
    b.when(Condition::lt(thread, 2), [&] {
      Word split = findSplit(runs, outputs + word(thread) * count,
                             countSteps(config.tile, merges.pass));
      b.store(split.get(), splits, thread);
    });
    barrier();
    Word begin(b, b.load(splits, Expr(0))), end(b, b.load(splits, Expr(1)));
    MergeWindow window(runs, outputs, count, begin, end);
    forEachSlot(config.tile, [&](const Expr &, const Expr &slot) {
      store(fetch(window, slot), shared, slot);
    });
    barrier();
    Word before = word(thread * items);
    mergeOwnSlots(window.getRuns(shared, word(0)), before,
                  countSteps(config.tile), before < count);
    forEachSlot(config.tile, [&](const Expr &, const Expr &slot) {
      merges.write(row, tile, slot, load(shared, slot));
    });
  });
}

std::unique_ptr<Sorter> sched::makeGpuSorter(NestBuilder &b, const Sort &sort,
                                             const Sorter::Config &config) {
  return std::make_unique<GpuSorter>(b, sort, config);
}
