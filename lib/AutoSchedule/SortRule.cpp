//===- SortRule.cpp - Tiles for a sort or a top-k -------------------------===//
//
// On the GPU a row gets the smallest tile that holds it, and a block as many
// rows as it has threads for. A thread holds an odd number of records, so that
// neighbours start in different banks. With records of 8 bytes:
//
//   n = 60      tile   72 =   8 threads x 9, 16 rows in a block
//   n = 1,000   tile 1152 = 128 threads x 9
//   n = 10^6    tile 2304 = 256 threads x 9, and further passes
//
// On the CPU a tile fits the first cache, unless it is only streamed through.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "selvage/Analysis/Sort.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;

constexpr int64_t kItems[] = {9, 7, 5, 3, 1};
constexpr int64_t kLeastThreads = 128, kMostThreads = 512;
/// The threads of a row, for run-time lengths that are short.
constexpr int64_t kShortRowThreads[] = {8, 64};

/// The records that a task of the CPU sorts, or selects from.
constexpr int64_t kSortedTile = 4096, kStreamedTile = 65536;
/// The records of short rows that one task takes.
constexpr int64_t kTaskRecords = 2048;
/// Selecting pays best where a tile is this many times longer than what it
/// keeps.
constexpr int64_t kLeastSurplus = 8;

namespace {
struct SortConfig {
  int64_t tile, rows = 1, threads = 0;
  bool selects = false;

  std::string str() const {
    std::string text = (selects ? "selects from tiles of " : "tiles of ") +
                       std::to_string(tile);
    if (rows > 1)
      text += ", " + std::to_string(rows) + " rows at once";
    return threads ? text + ", " + std::to_string(threads) + " threads" : text;
  }
};

class SortMatch : public MatchWith<SortConfig> {
public:
  SortMatch(Sort found, const RuleContext &context)
      : MatchWith({found.getLength()}), sort(std::move(found)),
        context(context), kept(sort.mostKept.value_or(INT32_MAX)),
        longest(sort.facts.getUpperBound(extents[0]).value_or(INT32_MAX)) {}

  Choice<SortConfig> choose() const override {
    return context.processor == Processor::Gpu ? chooseForGpu()
                                               : chooseForCpu();
  }

  Handles open(ScheduleWriter &writer) override {
    for (StageOp stage : {sort.fill, sort.network, sort.take})
      stages.push_back(writer.getStage(stage));
    std::optional<size_t> axis = sort.fillAxes[sort.dim];
    if (!axis || extents[0].asConstant())
      return {};
    return {writer.getLoops(sort.fill)[*axis]};
  }

  void emit(const SortConfig &config, ArrayRef<Value>,
            ScheduleWriter &writer) override {
    Builder builder(sort.network);
    auto unless = [&](int64_t value, int64_t omitted) {
      return value == omitted ? nullptr : builder.getI64IntegerAttr(value);
    };
    writer.create<sched::SortOp>(stages, config.tile, unless(config.rows, 1),
                                 unless(config.threads, 0), config.selects);
  }

private:
  template <typename General>
  Choice<SortConfig> ifItFits(const SortConfig &config, General general) const {
    if (longest <= config.tile)
      return config;
    return when(ExtentTest{{0}, sched::SizeTest::AtMost, config.tile}, config,
                general);
  }

  bool fitsBlock(int64_t records) const {
    return records * sort.getRecordBytes() < kMaxStaticSharedBytes;
  }
  std::optional<SortConfig> fitRows(int64_t length) const;
  SortConfig cutRows() const;
  Choice<SortConfig> chooseForGpu() const;
  Choice<SortConfig> chooseForCpu() const;

  Sort sort;
  const RuleContext &context;
  int64_t kept, longest;
  Handles stages;
};
} // namespace

/// The smallest tile that holds `length` records, if any does.
std::optional<SortConfig> SortMatch::fitRows(int64_t length) const {
  std::optional<SortConfig> best;
  for (int64_t items : kItems) {
    auto each = static_cast<int64_t>(llvm::PowerOf2Ceil(
        llvm::divideCeil(std::max<int64_t>(length, 1), items)));
    int64_t threads = std::max(each, kLeastThreads);
    // Fewer records in a thread mean more rounds.
    if (threads <= kMostThreads && fitsBlock(threads * items) &&
        (!best || (each * items < best->tile && items > 3)))
      best = SortConfig{each * items, threads / each, threads};
  }
  return best;
}

SortConfig SortMatch::cutRows() const {
  int64_t items = kItems[0], threads = kBlockThreads;
  std::optional<int64_t> all = product(sort.sizes).asConstant();
  if (kept * kLeastSurplus > threads * items &&
      kept * 2 <= kMostThreads * items)
    threads = kMostThreads;
  else if (all && *all < context.gpu.smCount * threads * items &&
           (kept * kLeastSurplus <= kLeastThreads * items ||
            kept * 2 > kMostThreads * items))
    threads = kLeastThreads;
  while (threads > kWarpSize && !fitsBlock(threads * items))
    threads /= 2;
  while (items > 1 && !fitsBlock(threads * items))
    items -= 2;
  return {threads * items, 1, threads, kept * 2 <= threads * items};
}

Choice<SortConfig> SortMatch::chooseForGpu() const {
  if (extents[0].asConstant())
    return fitRows(longest).value_or(cutRows());
  SortConfig cut = cutRows();
  Choice<SortConfig> choice =
      ifItFits({cut.tile, 1, cut.threads}, Choice<SortConfig>(cut));
  for (int64_t threads : llvm::reverse(kShortRowThreads))
    if (std::optional<SortConfig> config = fitRows(threads * kItems[0]);
        config && config->tile < cut.tile)
      choice = ifItFits(*config, choice);
  return choice;
}

Choice<SortConfig> SortMatch::chooseForCpu() const {
  bool selects = std::max<int64_t>(kept, 1) * kLeastSurplus <=
                 std::min(longest, kStreamedTile);
  SortConfig cut{selects ? kStreamedTile : kSortedTile, 1, 0, selects};
  SortConfig whole = cut;
  whole.tile = std::clamp<int64_t>(longest, 1, cut.tile);
  if (extents[0].asConstant())
    whole.rows = std::max<int64_t>(kTaskRecords / whole.tile, 1);
  return ifItFits(whole, cut);
}

std::unique_ptr<Match> autoschedule::matchSortRule(StageOp stage,
                                                   const RuleContext &context) {
  std::optional<Sort> sort = expectedToOptional(Sort::recognize(stage));
  if (!sort || !context.graph.isFree(sort->fill) ||
      !context.graph.isFree(sort->take))
    return nullptr;
  return std::make_unique<SortMatch>(std::move(*sort), context);
}
