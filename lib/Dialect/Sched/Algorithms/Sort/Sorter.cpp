//===- Sorter.cpp - The steps of a merge sort -----------------------------===//

#include "Sorter.h"

#include "../../Utils/AccessPatterns.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

Sorter::Sorter(NestBuilder &b, const Sort &sort, const Config &config)
    : rows(product(sort.getRowSizes())),
      kept(std::clamp<int64_t>(sort.mostKept.value_or(config.tile), 1,
                               config.tile)),
      b(b), sort(sort), config(config) {}

RecordRow Sorter::allocate(const Twine &suffix, ArrayRef<Expr> sizes,
                           Scope scope) {
  RecordRow row;
  for (const Sort::Field &field : sort.fields) {
    size_t number = row.buffers.size();
    row.buffers.push_back(
        b.alloc(StageOp(sort.network).getStageName() + "." + suffix +
                    (number ? "." + std::to_string(number) : ""),
                field.low.getType(), sizes, scope));
  }
  return row;
}

Record Sorter::load(const RecordRow &row, const Expr &slot) {
  return llvm::map_to_vector<2>(row.buffers, [&](Value buffer) {
    return b.load(buffer, row[slot].outer);
  });
}

void Sorter::store(const Record &record, const RecordRow &row,
                   const Expr &slot) {
  for (auto [value, buffer] : llvm::zip_equal(record, row.buffers))
    b.store(value, buffer, row[slot].outer);
}

IRMapping Sorter::cloneStage(StageOp stage, const Sort::AxisMap &axes,
                             const Expr &row, const Expr &position) {
  Exprs element = delinearize(row, sort.getRowSizes());
  element.insert(element.begin() + sort.dim, position);
  Exprs point(stage.getReduces().size());
  for (auto [axis, index] : llvm::zip_equal(axes, element))
    if (axis)
      point[*axis] = index;
  IRMapping copies = cloneAt(b, *stage.getBody(), point);
  stage.walk([&](LoadOp load) {
    cast<LoadOp>(copies.lookup(load.getOperation())).removeInputAttr();
  });
  return copies;
}

Record Sorter::fill(const Expr &row, const Expr &position) {
  IRMapping copies = cloneStage(sort.fill, sort.fillAxes, row, position);
  Record record;
  for (const Sort::Field &field : sort.fields) {
    auto store = cast<StoreOp>(copies.lookup(&*StoreOp(field.filled)));
    record.push_back(store.getValue());
    store.erase();
  }
  return record;
}

void Sorter::take(const Expr &row, const Expr &position, const Record &record) {
  b.when(Condition::lt(position, sort.kept), [&] {
    IRMapping copies = cloneStage(sort.take, sort.takeAxes, row, position);
    for (auto [field, value] : llvm::zip_equal(sort.fields, record)) {
      for (LoadOp load : field.taken) {
        Operation *copy = copies.lookup(load.getOperation());
        copy->getResult(0).replaceAllUsesWith(value);
        copy->erase();
      }
    }
  });
}

void Sorter::onlyIf(Value test, NestBuilder::Action then) {
  auto branch = scf::IfOp::create(b, test, /*withElseRegion=*/false);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(branch.thenBlock());
  then();
}

Value Sorter::comesBefore(const Record &first, const Record &second) {
  IRMapping copies;
  for (auto [field, x, y] : llvm::zip_equal(sort.fields, first, second)) {
    copies.map(field.high, x);
    copies.map(field.low, y);
  }
  for (Operation *op : sort.order)
    b.clone(*op, copies)->walk([](LoadOp load) { load.removeInputAttr(); });
  return copies.lookupOrDefault(sort.swaps);
}

Record Sorter::select(Value test, const Record &first, const Record &second) {
  Record chosen;
  for (auto [x, y] : llvm::zip_equal(first, second))
    chosen.push_back(arith::SelectOp::create(b, test, x, y));
  return chosen;
}

/// Batcher's odd-even merge sort. Of 4: (0 1) (2 3), then (0 2) (1 3), and last
/// (1 2). Each exchange moves the lesser record down, so those that reach past
/// `count` are left out.
void Sorter::sortRegisters(MutableArrayRef<Record> records, const Word &count) {
  int64_t size = std::ssize(records);
  SmallVector<Value> exists;
  for (int64_t slot : llvm::seq(size))
    exists.push_back(word(slot) < count);
  for (int64_t run = 1; run < size; run *= 2) {
    for (int64_t gap = run; gap > 0; gap /= 2) {
      for (int64_t low = 0, high = gap; high < size; ++low, ++high) {
        bool leads = ((low & gap) != 0) == (gap < run);
        if (!leads || low / (2 * run) != high / (2 * run))
          continue;
        Record x = records[low], y = records[high];
        Value swaps = arith::AndIOp::create(b, comesBefore(y, x), exists[high]);
        records[low] = select(swaps, y, x);
        records[high] = select(swaps, x, y);
      }
    }
  }
}

/// Of [1 4 6 7] and [2 3 5 8], the first 4 outputs take 2 from the first run:
/// its 4 comes before the second's 5, but its 6 not before the 3.
Word Sorter::findSplit(const Runs &runs, const Word &outputs,
                       const Expr &steps) {
  Variable lower(b, "lower", (outputs - runs.secondLength).atLeast(0));
  Variable upper(b, "upper", outputs.atMost(runs.firstLength));
  Word mirror = runs.secondStart + outputs - 1;
  Expr last = runs.row.getSize() - 1;
  b.loop("search", steps, [&](const Expr &) {
    Word low = lower.get(), high = upper.get();
    onlyIf(low < high, [&] {
      Word middle = low + ((high - low) >> 1);
      Record first = load(runs.row, (runs.firstStart + middle).upTo(last));
      Value isTooMany =
          comesBefore(load(runs.row, (mirror - middle).upTo(last)), first);
      lower.set(low.ifElse(isTooMany, middle + 1));
      upper.set(middle.ifElse(isTooMany, high));
    });
  });
  return lower.get();
}

void Sorter::merge(const Runs &runs, const Word &outputs, const Word &split,
                   const Expr &count, LoopKind kind,
                   function_ref<void(const Expr &, const Record &)> emit) {
  Variable first(b, "first", runs.firstStart + split);
  Variable second(b, "second", runs.secondStart + outputs - split);
  Word firstLast = runs.firstStart + runs.firstLength - 1;
  Word secondLast = runs.secondStart + runs.secondLength - 1;
  Expr firstBound = firstLast.upTo(runs.row.getSize() - 1);
  Expr secondBound = secondLast.upTo(runs.row.getSize() - 1);
  b.loop("output", count, kind, [&](const Expr &output) {
    Word i = first.get(), j = second.get();
    Record x = load(runs.row, i.upTo(firstBound));
    Record y = load(runs.row, j.upTo(secondBound));
    Value isLess = comesBefore(y, x);
    Value wins = arith::OrIOp::create(b, isLess, firstLast < i);
    Value takesSecond = arith::AndIOp::create(b, wins, j < secondLast + 1);
    emit(output, select(takesSecond, y, x));
    Word step = Word::count(b, takesSecond);
    first.set(i + 1 - step);
    second.set(j + step);
  });
}

std::pair<Runs, Word> Sorter::findRuns(const Merges &merges, const Expr &row,
                                       const Expr &tile) {
  Word pass = word(merges.pass), length = word(sort.getLength());
  Word own = word(tile), width = word(config.tile) << pass;
  Word start = (own >> (pass + 1) << (pass + 1)) * config.tile;
  Word first = (length - start).atMost(width);
  Word second = (length - start - first).atMost(width);
  return {{merges.source[row], start, first, start + first, second},
          own * config.tile - start};
}

Record Sorter::fetch(const MergeWindow &window, const Expr &slot) {
  Word own = word(slot);
  Word place = window.first.ifElse(own < window.fromFirst, window.second) + own;
  return load(window.row, place.upTo(sort.getLength() - 1));
}
