//===- CpuSorter.cpp - A task sorts a tile in its cache -------------------===//
//
// Runs of 8 are sorted in registers, and then merged back and forth between the
// two sides of a buffer.
//
// To select, a task holds its tile against the worst record that it keeps, a
// vector at a time, and buffers only those that come before it. A full buffer
// is sorted and cut, which raises the bar. For the first 10 of 1,000 records in
// random order, it sorts about 30 records about 5 times.
//
//===----------------------------------------------------------------------===//

#include "Sorter.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kFirstRun = 8;
/// The records that are tested at once: one for each bit of a `Word`.
constexpr int64_t kBatch = 32;
/// The least that a buffer gains between two sorts.
constexpr int64_t kLeastGain = 16;

namespace {
/// Two rows, of which one holds the records.
struct Buffer {
  RecordRow getRow(int64_t flip = 0) const {
    return rows[((side.get() + flip) & 1).upTo(1)];
  }

  RecordRow rows;
  Variable side;
  int64_t capacity;
};

class CpuSorter : public Sorter {
public:
  using Sorter::Sorter;

  void sortTiles(const Tiles &tiles) override;
  void mergeTiles(const Merges &merges) override;

private:
  using Body = function_ref<void(const Expr &row, const Expr &tile)>;
  using Source = function_ref<Record(const Expr &slot)>;

  void forEachTile(const Expr &tiles, Body body);
  Buffer makeBuffer(int64_t records);
  void mergeFromBothEnds(const Runs &runs, const RecordRow &to);
  void mergeLevel(const Buffer &buffer, const Word &count, const Word &level);
  void sortBuffer(const Buffer &buffer, const Word &count);
  Word toMask(Value flags);
  void filter(const Buffer &buffer, const Expr &length, Source read);
};
} // namespace

void CpuSorter::forEachTile(const Expr &tiles, Body body) {
  Expr groups = ceilDiv(rows, config.rows);
  b.loop("task", groups * tiles, LoopKind::Parallel, [&](const Expr &task) {
    Exprs place = delinearize(task, {groups, tiles});
    Expr first = place[0] * config.rows;
    Expr count = config.rows == 1 ? 1 : min(rows - first, config.rows);
    b.when(sort.branch, [&] {
      b.loop("row", count,
             [&](const Expr &row) { body(first + row, place[1]); });
    });
  });
}

Buffer CpuSorter::makeBuffer(int64_t records) {
  auto capacity = static_cast<int64_t>(llvm::alignTo(records, kFirstRun));
  auto size = static_cast<int64_t>(llvm::PowerOf2Ceil(capacity));
  return {allocate("local", {2, size}, Scope::Local),
          Variable(b, "side", word(0)), capacity};
}

/// For as many steps as the shorter run has records, neither end can exhaust a
/// run. Those steps test nothing, and the two ends do not wait for each other.
/// Of [1 4 6] and [2 3], they give 1 2 and 6 4, which leaves the 3.
void CpuSorter::mergeFromBothEnds(const Runs &runs, const RecordRow &to) {
  Expr size = to.getSize();
  // LLVM would make branches of a clamp, and then of the selects beside it.
  auto wrap = [&](const Word &slot) { return mod(slot.toExpr(), size); };
  Word safe = runs.firstLength.atMost(runs.secondLength);
  Word total = runs.firstLength + runs.secondLength;
  Variable firstHead(b, "first_head", runs.firstStart);
  Variable secondHead(b, "second_head", runs.secondStart);
  Variable firstTail(b, "first_tail", runs.firstStart + runs.firstLength - 1);
  Variable secondTail(b, "second_tail",
                      runs.secondStart + runs.secondLength - 1);
  b.loop("step", safe.upTo(size), [&](const Expr &step) {
    Word i = firstHead.get(), j = secondHead.get();
    Record x = load(runs.row, wrap(i)), y = load(runs.row, wrap(j));
    Value swaps = comesBefore(y, x);
    store(select(swaps, y, x), to, wrap(runs.firstStart + word(step)));
    firstHead.set(i + 1 - Word::count(b, swaps));
    secondHead.set(j + Word::count(b, swaps));

    i = firstTail.get();
    j = secondTail.get();
    x = load(runs.row, wrap(i));
    y = load(runs.row, wrap(j));
    swaps = comesBefore(y, x);
    store(select(swaps, x, y), to,
          wrap(runs.firstStart + total - 1 - word(step)));
    firstTail.set(i - Word::count(b, swaps));
    secondTail.set(j - 1 + Word::count(b, swaps));
  });
  merge(runs, safe, firstHead.get() - runs.firstStart,
        (total - safe * 2).upTo(size), LoopKind::Serial,
        [&](const Expr &output, const Record &next) {
          store(next, to, wrap(runs.firstStart + safe + word(output)));
        });
}

/// A run is cut to the records that are kept, and stays in its place.
void CpuSorter::mergeLevel(const Buffer &buffer, const Word &count,
                           const Word &level) {
  Word width = word(kFirstRun) << level;
  Word pairs = ((count - 1) >> (level + llvm::Log2_64(2 * kFirstRun))) + 1;
  RecordRow from = buffer.getRow(), to = buffer.getRow(1);
  b.loop("pair", pairs.upTo(buffer.capacity), [&](const Expr &pair) {
    Word start = word(pair) * width * 2, most = width.atMost(kept);
    Word first = (count - start).atMost(most);
    Word second = (count - start - width).atMost(most).atLeast(0);
    // An empty run is read just before its start, which must be a record.
    Word gap = first.ifElse(second < 1, width);
    mergeFromBothEnds({from, start, first, start + gap, second}, to);
  });
  buffer.side.set(buffer.side.get() + 1);
}

void CpuSorter::sortBuffer(const Buffer &buffer, const Word &count) {
  RecordRow row = buffer.getRow();
  Expr last = (count - 1).upTo(buffer.capacity - 1);
  b.loop("run", floorDiv(last, kFirstRun) + 1, [&](const Expr &run) {
    SmallVector<Record> records;
    for (int64_t slot : llvm::seq(kFirstRun))
      records.push_back(load(row, min(run * kFirstRun + slot, last)));
    sortRegisters(records, count - word(run * kFirstRun));
    for (int64_t slot : llvm::seq(kFirstRun))
      store(records[slot], row, run * kFirstRun + slot);
  });
  b.loop("level", llvm::Log2_64_Ceil(buffer.capacity / kFirstRun),
         [&](const Expr &index) {
           Word level = word(index);
           onlyIf((word(kFirstRun) << level) < count,
                  [&] { mergeLevel(buffer, count, level); });
         });
}

Word CpuSorter::toMask(Value flags) {
  Value all = b.load(flags, Expr(0), VectorType::get(kBatch, b.getI1Type()));
  Value bits =
      vector::BitCastOp::create(b, VectorType::get(1, b.getI32Type()), all);
  return {b, vector::ExtractOp::create(b, bits, 0)};
}

void CpuSorter::filter(const Buffer &buffer, const Expr &length, Source read) {
  Variable held(b, "held", word(0));
  // All ones until there is a bar.
  Variable open(b, "open", word(-1));
  RecordRow bar = allocate("bar", Expr(1), Scope::Local);
  store(read(0), bar, 0);
  Value flags = b.alloc("passes", b.getI1Type(), Expr(kBatch), Scope::Local);
  b.store(b.constant(VectorType::get(kBatch, b.getI1Type()), 0), flags,
          Expr(0));
  b.loop("vector", ceilDiv(length, kBatch), [&](const Expr &vector) {
    Expr first = vector * kBatch, lanes = min(length - first, kBatch);
    Record worst = load(bar, 0);
    b.loop("lane", lanes, LoopKind::Vectorize, [&](const Expr &lane) {
      b.store(comesBefore(read(first + lane), worst), flags, lane);
    });
    Word mask(b,
              arith::OrIOp::create(b, toMask(flags).get(), open.get().get()));
    Word exists(b, arith::ShRUIOp::create(b, word(-1).get(),
                                          word(kBatch - lanes).get()));
    Variable left(b, "left", mask & exists);
    Word passed(b, math::CtPopOp::create(b, left.get().get()));
    Expr place = held.get().upTo(buffer.capacity - kBatch);
    RecordRow row = buffer.getRow();
    b.loop("passed", passed.upTo(kBatch), [&](const Expr &number) {
      Word bits = left.get();
      Word lane(b, math::CountTrailingZerosOp::create(b, bits.get()));
      store(read(first + lane.upTo(lanes - 1)), row, place + number);
      left.set(bits & (bits - 1));
    });
    Word count = held.get() + passed;
    held.set(count);
    Value isFull = word(buffer.capacity - kBatch) < count;
    Value isLast = word(length - first) < kBatch + 1;
    onlyIf(arith::OrIOp::create(b, isFull, isLast), [&] {
      sortBuffer(buffer, count);
      held.set(count.atMost(kept));
      store(load(buffer.getRow(), (count - 1).upTo(kept - 1)), bar, 0);
      open.set(word(0));
    });
  });
}

void CpuSorter::sortTiles(const Tiles &tiles) {
  forEachTile(tiles.count, [&](const Expr &row, const Expr &tile) {
    Expr length = tiles.getLength(tile);
    auto read = [&](const Expr &slot) { return tiles.read(row, tile, slot); };
    b.when(Condition::gt(length, 0), [&] {
      Buffer buffer =
          makeBuffer(config.selects ? kept + std::max(kept, kLeastGain) + kBatch
                                    : config.tile);
      if (config.selects) {
        filter(buffer, length, read);
      } else {
        b.loop("slot", length, LoopKind::Vectorize, [&](const Expr &slot) {
          store(read(slot), buffer.rows[0], slot);
        });
        sortBuffer(buffer, word(length));
      }
      RecordRow sorted = buffer.getRow();
      b.loop("slot", min(length, kept), [&](const Expr &slot) {
        tiles.write(row, tile, slot, load(sorted, slot));
      });
    });
  });
}

void CpuSorter::mergeTiles(const Merges &merges) {
  forEachTile(merges.count, [&](const Expr &row, const Expr &tile) {
    auto [runs, outputs] = findRuns(merges, row, tile);
    Expr count = min(sort.getLength() - tile * config.tile, config.tile);
    Expr steps = countSteps(config.tile, merges.pass);
    Word begin = findSplit(runs, outputs, steps);
    Word end = findSplit(runs, outputs + word(count), steps);
    MergeWindow window(runs, outputs, word(count), begin, end);
    RecordRow sides = makeBuffer(config.tile).rows;
    b.loop("slot", count, [&](const Expr &slot) {
      store(fetch(window, slot), sides[0], slot);
    });
    mergeFromBothEnds(window.getRuns(sides[0], word(0)), sides[1]);
    b.loop("slot", count, [&](const Expr &slot) {
      merges.write(row, tile, slot, load(sides[1], slot));
    });
  });
}

std::unique_ptr<Sorter> sched::makeCpuSorter(NestBuilder &b, const Sort &sort,
                                             const Sorter::Config &config) {
  return std::make_unique<CpuSorter>(b, sort, config);
}
