//===- Sort.cpp - The passes of a sort ------------------------------------===//
//
// A row that fits a tile takes one pass. Of a longer one, the first pass sorts
// tiles into a workspace of two sides, and each later pass reads one side and
// writes the other, or at last the results. For 10^6 records in tiles of 2,304:
//
//   all            435 runs, merged in pairs: 218, 109, ..., 2, 1
//   the first 50   435 runs of 50, of which 32 fill a tile: 14, 1
//
//===----------------------------------------------------------------------===//

#include "../Algorithm.h"
#include "Sorter.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kMaxTile = int64_t{1} << 20;
/// The records that a thread of the GPU holds in registers.
constexpr int64_t kMaxItems = 16;

/// The passes that bring `runs` down to one, if each joins `2^shift`.
static Expr countPasses(NestBuilder &b, const Expr &runs, int64_t shift) {
  constexpr int64_t kBits = 32;
  if (std::optional<int64_t> known = runs.asConstant())
    return ceilDiv(llvm::Log2_64_Ceil(std::max<int64_t>(*known, 2)), shift);
  Word zeros(b, math::CountLeadingZerosOp::create(
                    b, Word::of(b, max(runs, 2) - 1).get()));
  Value bits = (Word::of(b, kBits + shift - 1) - zeros).get();
  Word passes(b, arith::DivSIOp::create(b, bits, Word::of(b, shift).get()));
  return passes.upTo(kBits);
}

static void sortShortRows(Sorter &sorter, const Sort &sort) {
  sorter.sortTiles(
      {1, [&](const Expr &) { return sort.getLength(); },
       [&](const Expr &row, const Expr &, const Expr &slot) {
         return sorter.fill(row, slot);
       },
       [&](const Expr &row, const Expr &, const Expr &slot,
           const Record &record) { sorter.take(row, slot, record); }});
}

static void sortLongRows(NestBuilder &b, Sorter &sorter, const Sort &sort,
                         const Sorter::Config &config) {
  Expr length = sort.getLength(), tiles = ceilDiv(length, config.tile);
  int64_t run = sorter.kept;
  int64_t shift = config.selects ? llvm::Log2_64(config.tile / run) : 1;
  int64_t joined = config.selects ? run << shift : run;
  Expr later = config.selects ? ceilDiv(tiles, int64_t{1} << shift) : tiles;
  Expr passes = countPasses(b, tiles, shift);
  RecordRow sides = sorter.allocate(
      "runs",
      {min(passes.asConstant().value_or(2), 2), sorter.rows, later * joined},
      Scope::Global);
  sorter.sortTiles({tiles,
                    [&](const Expr &tile) {
                      return min(length - tile * config.tile, config.tile);
                    },
                    [&](const Expr &row, const Expr &tile, const Expr &slot) {
                      return sorter.fill(row, tile * config.tile + slot);
                    },
                    [&](const Expr &row, const Expr &tile, const Expr &slot,
                        const Record &record) {
                      sorter.store(record, sides[0][row], tile * run + slot);
                    }});

  b.loop("pass", passes, [&](const Expr &pass) {
    RecordRow source = sides[mod(pass, 2)];
    auto write = [&](const Expr &row, const Expr &tile, const Expr &slot,
                     const Record &record) {
      Expr place = tile * run + slot;
      b.when(
          Condition::lt(pass + 1, passes),
          [&] { sorter.store(record, sides[mod(pass + 1, 2)][row], place); },
          [&] { sorter.take(row, place, record); });
    };
    if (!config.selects)
      return sorter.mergeTiles({tiles, pass, source, write});
    // Only a row's last run may be short.
    auto getLength = [&](const Expr &tile) {
      Word joins = Word::of(b, pass) * shift;
      Word full = Word::of(b, tiles - 1) >> joins;
      Word rest = Word::of(b, length) - (full << joins) * config.tile;
      return (full * run + rest.atMost(run) - Word::of(b, tile) * joined)
          .upTo(joined);
    };
    auto read = [&](const Expr &row, const Expr &tile, const Expr &slot) {
      return sorter.load(source[row], tile * joined + slot);
    };
    sorter.sortTiles({later, getLength, read, write});
  });
}

static LogicalResult checkThreads(const Sorter::Config &config,
                                  const Refuser &refuse) {
  if (config.threads < 1 || config.threads > kMaxThreads ||
      config.threads % kWarpSize != 0)
    return refuse("a block has whole warps, and at most " + Twine(kMaxThreads) +
                  " threads");
  int64_t each = config.threads / config.rows;
  if (config.threads % config.rows != 0 || !llvm::isPowerOf2_64(each))
    return refuse("the threads of each row must be a power of two");
  if (config.tile % each != 0 || config.tile / each > kMaxItems)
    return refuse("a tile must have 1 to " + Twine(kMaxItems) +
                  " elements for each of its " + Twine(each) + " threads");
  return success();
}

static llvm::Expected<Sort> recognize(ArrayRef<StageOp> stages) {
  if (stages.size() != 3)
    return llvm::createStringError(
        "it takes three stages: the records, the network and the take");
  return Sort::recognize(stages[1]);
}

LogicalResult sched::apply(SortOp op, Handles &handles) {
  Algorithm algorithm(op, handles, "sort into");
  const Refuser &refuse = algorithm.refuse;
  if (failed(algorithm.check()))
    return failure();
  llvm::Expected<Sort> sort = recognize(algorithm.stages);
  if (!sort)
    return refuse(toString(sort.takeError()));
  Sorter::Config config{static_cast<int64_t>(op.getTile()),
                        static_cast<int64_t>(op.getRows().value_or(1)),
                        static_cast<int64_t>(op.getThreads().value_or(0)),
                        op.getSelect()};
  if (std::min(config.tile, config.rows) < 1 ||
      std::max(config.tile, config.rows) > kMaxTile)
    return refuse("'tile' and 'rows' must be from 1 to 2^20");
  if (op.getThreads() && failed(checkThreads(config, refuse)))
    return failure();
  if (config.selects &&
      std::max<int64_t>(sort->mostKept.value_or(kMaxTile), 1) > config.tile / 2)
    return refuse("to select, at most half a tile may be kept, and not " +
                  sort->kept.str());
  bool isShort =
      sort->facts.proves(Condition::le(sort->getLength(), config.tile));
  if (!isShort && config.rows > 1)
    return refuse("several rows must each fit a tile, but their length is " +
                  sort->getLength().str());
  // Merging passes read whole runs.
  if (!isShort && !config.selects)
    sort->mostKept.reset();

  algorithm.replaceBy([&](NestBuilder &b) {
    b.setLoc(sort->network.getLoc());
    std::unique_ptr<Sorter> sorter = op.getThreads()
                                         ? makeGpuSorter(b, *sort, config)
                                         : makeCpuSorter(b, *sort, config);
    if (isShort)
      sortShortRows(*sorter, *sort);
    else
      sortLongRows(b, *sorter, *sort, config);
  });
  return success();
}
