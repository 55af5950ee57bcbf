//===- AttentionRule.cpp - Two matrix products around a softmax -----------===//
//
// The group is found backwards from the second product. Its weights lead
// through maps and reductions to a first product, with one output for each
// weight. All stages between the two are the chain. It also takes the maps that
// only scale or repeat its inputs, and one that reads its result.
//
// 32 heads of 2048 tokens of 64 halves get tiles of 64 queries by 64 keys. One
// query for each of those heads gets 16 parts of the keys, or 512 blocks.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Rolling/Attention.h"
#include "selvage/AutoSchedule/Knobs.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;
using rolling::Attention;
using rolling::Chain;

constexpr size_t kMaxStages = 32;
/// The queries of one warp.
constexpr int64_t kWarpRows = 16;
constexpr int64_t kMaxSide = 256;
/// When decoding: the blocks that keep an SM's loads in flight, the least keys
/// of a part, and the batch that a dynamic one is taken for.
constexpr int64_t kBlocksPerSm = 4, kMinPartKeys = 256, kMaxParts = 64,
                  kUsualBatch = 32;
/// The registers that a lane may fill with sums, scores and weights.
constexpr int64_t kMaxHeld = 160;

namespace {
struct Recognized {
  std::unique_ptr<Chain> chain;
  Attention attention;
};
} // namespace

/// Nothing either where tiles would compute a score more than once.
static std::optional<Recognized> recognize(ArrayRef<StageOp> stages) {
  std::optional<std::unique_ptr<Chain>> chain =
      llvm::expectedToOptional(Chain::recognize(stages));
  if (!chain)
    return std::nullopt;
  std::optional<Attention> attention =
      llvm::expectedToOptional(Attention::recognize(**chain));
  if (!attention ||
      !llvm::all_of(llvm::concat<size_t>(attention->batch, attention->queries),
                    [&](size_t variable) {
                      return ((attention->query->variables |
                               attention->key->variables) &
                              rolling::bit(variable)) != 0;
                    }))
    return std::nullopt;
  return Recognized{std::move(*chain), std::move(*attention)};
}

static bool holdsKeyLoops(StageOp stage) {
  return !stage.isReduction() && rolling::findKeyLimit(stage);
}

static bool mayBeAttention(ArrayRef<StageOp> stages) {
  return stages.size() <= kMaxStages &&
         (stages.size() >= 3 || llvm::any_of(stages, holdsKeyLoops));
}

static Stages getProducers(StageOp stage) {
  llvm::SetVector<StageOp> producers;
  for (const Access &access : collectAccesses(stage))
    if (StageOp producer = StageGraph::getProducer(access.buffer);
        producer && producer != stage)
      producers.insert(producer);
  return Stages(producers.getArrayRef());
}

static bool multipliesMatrices(StageOp stage) {
  FailureOr<Contraction> found = Contraction::recognize(stage);
  return succeeded(found) && !(found->rows.empty() && found->columns.empty());
}

/// The stages on the ways from `first` to `last`, or none if there are too
/// many.
static llvm::SetVector<StageOp> findBetween(StageOp first, StageOp last) {
  llvm::SetVector<StageOp> between;
  between.insert(first);
  for (size_t next = 0; next < between.size(); ++next) {
    if (between.size() > kMaxStages)
      return {};
    for (StageOp consumer : StageGraph::getConsumers(between[next]))
      if (!StageGraph::precedes(last, consumer))
        between.insert(consumer);
  }
  return between;
}

/// Whether computing `stage` again for each tile costs no more than reading it:
/// it widens and scales one input, or makes a mask of small ones.
static bool isCheapInput(StageOp stage) {
  auto loads =
      llvm::filter_to_vector(collectAccesses(stage), [](const Access &access) {
        return !access.isWrite;
      });
  bool computes =
      stage.getBody()
          ->walk([](Operation *op) {
            return WalkResult(success(
                op->getNumResults() == 0 ||
                !isa<FloatType>(op->getResultTypes().front()) ||
                isa<loop::LoadOp, loop::IfOp, arith::ExtFOp, arith::MulFOp,
                    arith::DivFOp, arith::ConstantOp, arith::SelectOp>(op) ||
                (isa<arith::TruncFOp>(op) &&
                 op->getOperand(0).getDefiningOp<arith::ConstantOp>())));
          })
          .wasInterrupted();
  auto isSmall = [&](const Access &load) {
    return getAxesOf(load).size() + 1 < stage.getReduces().size() ||
           getAxesOf(load).size() < 2;
  };
  return !stage.isReduction() && !computes &&
         llvm::count_if(loads, std::not_fn(isSmall)) <= 1;
}

/// `members`, with the cheap inputs and the readers of `last` that fit. None
/// unless they are attention.
static Stages complete(llvm::SetVector<StageOp> members, StageOp last,
                       const StageGraph &graph) {
  auto sorted = [&] {
    Stages stages(members.getArrayRef());
    llvm::sort(stages, StageGraph::precedes);
    return stages;
  };
  auto isFree = [&](StageOp stage) { return graph.isFree(stage); };
  if (!mayBeAttention(sorted()) || !llvm::all_of(members, isFree) ||
      !recognize(sorted()))
    return {};
  auto tryAdding = [&](StageOp stage) {
    if (members.size() < kMaxStages && isFree(stage) && members.insert(stage) &&
        !recognize(sorted()))
      members.pop_back();
  };
  // `members` grows, so that a mask's own producers follow it.
  for (size_t member = 0; member < members.size(); ++member)
    for (StageOp input : getProducers(members[member]))
      if (isCheapInput(input) && StageGraph::isIntermediate(input) &&
          llvm::all_of(StageGraph::getConsumers(input), [&](StageOp reader) {
            return members.contains(reader);
          }))
        tryAdding(input);
  for (Stages readers = StageGraph::getConsumers(last);
       readers.size() == 1 && !readers[0].isReduction();
       readers = StageGraph::getConsumers(readers[0])) {
    size_t size = members.size();
    tryAdding(readers[0]);
    if (members.size() == size)
      break;
  }
  return sorted();
}

Stages autoschedule::findAttention(StageOp last, const StageGraph &graph) {
  if (holdsKeyLoops(last))
    return complete({llvm::from_range, ArrayRef(last)}, last, graph);
  if (!multipliesMatrices(last) && !rolling::findKeyLimit(last))
    return {};
  llvm::SetVector<StageOp> reached(llvm::from_range, getProducers(last));
  for (size_t next = 0; next < std::min(reached.size(), kMaxStages); ++next) {
    StageOp first = reached[next];
    if (!multipliesMatrices(first))
      reached.insert_range(getProducers(first));
    else if (Stages found = complete(findBetween(first, last), last, graph);
             !found.empty())
      return found;
  }
  return {};
}

namespace {
struct AttentionConfig {
  int64_t rows, keys, parts = 1;
  /// 0 on the GPU.
  int64_t lanes = 0;

  std::string str() const {
    return llvm::formatv("tile {0}x{1}", rows, keys).str() +
           (parts > 1 ? llvm::formatv(", {0} parts", parts).str() : "");
  }
};

class AttentionMatch : public MatchWith<AttentionConfig> {
public:
  AttentionMatch(Stages stages, std::unique_ptr<Chain> chain,
                 Attention attention, const RuleContext &context)
      : MatchWith({}), stages(std::move(stages)), chain(std::move(chain)),
        attention(std::move(attention)), context(context) {}

  Choice<AttentionConfig> choose() const override {
    return context.processor == Processor::Gpu ? chooseForGpu()
                                               : chooseForCpu();
  }
  void vary(AttentionConfig &config, Knobs &knobs) const override {
    knobs.offerPowers("rows", config.rows,
                      config.lanes > 0 ? config.lanes : kWarpRows, kMaxSide);
    knobs.offerPowers("keys", config.keys, kWarpRows, kMaxSide);
    if (config.parts > 1)
      knobs.offerPowers("parts", config.parts, 1, 4 * kMaxParts);
  }
  Handles open(ScheduleWriter &) override { return {}; }
  void emit(const AttentionConfig &config, ArrayRef<Value>,
            ScheduleWriter &writer) override;

private:
  AttentionConfig chooseForGpu() const;
  AttentionConfig chooseForCpu() const;
  int64_t getRealBytes() const {
    return std::max<int64_t>(
        loop::getScalarBytes(chain->folds[attention.mix].result->type), 4);
  }
  std::optional<int64_t> countQueries() const {
    return attention.count(attention.queries).asConstant();
  }

  Stages stages;
  std::unique_ptr<Chain> chain;
  Attention attention;
  const RuleContext &context;
};
} // namespace

AttentionConfig AttentionMatch::chooseForGpu() const {
  auto getLineBytes = [](const rolling::Node *operand, int64_t length) {
    return llvm::alignTo(length, kWarpRows) *
               loop::getScalarBytes(operand->type) +
           kMaxAccessBytes;
  };
  auto fits = [&](const AttentionConfig &config) {
    // A tile that lies transposed has more padding, so leave an eighth for
    // that.
    uint64_t bytes =
        config.rows * getLineBytes(attention.query, attention.depth) +
        config.keys * (getLineBytes(attention.key, attention.depth) +
                       getLineBytes(attention.value, attention.width));
    return bytes + bytes / 8 +
               (attention.depth + attention.width) * kMaxAccessBytes <=
           context.gpu.maxSharedBytes;
  };
  int64_t queries = countQueries().value_or(INT32_MAX);
  AttentionConfig config{
      std::clamp<int64_t>(llvm::alignTo(queries, kWarpRows), kWarpRows, 64),
      64};
  if (!context.gpu.hasTensorCores || !attention.scoresFitCores ||
      !attention.mixFitsCores)
    config.keys = attention.width > 64 ? 16 : 32;
  while (config.keys > kWarpRows &&
         ((attention.width + 2 * config.keys) * getRealBytes() / 8 > kMaxHeld ||
          !fits(config)))
    config.keys /= 2;
  while (config.rows > kWarpRows && !fits(config))
    config.rows -= kWarpRows;
  if (queries <= kWarpRows) {
    int64_t batch = std::max<int64_t>(
        attention.count(attention.batch).asConstant().value_or(kUsualBatch), 1);
    int64_t most =
        attention.getLength().asConstant().value_or(INT64_MAX) / kMinPartKeys;
    config.parts = std::clamp<int64_t>(
        std::min(kBlocksPerSm * context.gpu.smCount / batch, most), 1,
        kMaxParts);
  }
  return config;
}

/// The tile is as many vectors as leave the registers of four sums each, or
/// fewer if that pads the queries much less.
AttentionConfig AttentionMatch::chooseForCpu() const {
  int64_t lanes = context.cpu.vectorBytes / getRealBytes(),
          most = context.cpu.vectorRegisters > 16 ? 4 : 3;
  auto getCost = [&](int64_t vectors) {
    // Loads and broadcasts cost about as much as a third of a vector more.
    return llvm::divideCeilSigned(countQueries().value_or(1 << 20),
                                  vectors * lanes) *
           (3 * vectors + 1);
  };
  int64_t vectors = 1;
  for (int64_t more = 2; more <= most; ++more)
    if (getCost(more) <= getCost(vectors))
      vectors = more;
  return {vectors * lanes, 64, 1, lanes};
}

void AttentionMatch::emit(const AttentionConfig &config, ArrayRef<Value>,
                          ScheduleWriter &writer) {
  auto op = writer.create<sched::RollTilesOp>(
      llvm::map_to_vector(
          stages, [&](StageOp stage) { return writer.getStage(stage); }),
      config.rows, config.keys, IntegerAttr(), IntegerAttr(),
      context.processor == Processor::Gpu && !context.gpu.hasTensorCores);
  if (config.parts > 1)
    op.setParts(config.parts);
  if (config.lanes > 0)
    op.setLanes(config.lanes);
}

std::unique_ptr<Match>
autoschedule::matchAttentionRule(StageOp stage, const RuleContext &context) {
  Stages stages(context.graph.getStages());
  if (stage != stages.back() || !mayBeAttention(stages) ||
      !llvm::all_of(stages,
                    [&](StageOp one) { return context.graph.isFree(one); }))
    return nullptr;
  std::optional<Recognized> found = recognize(stages);
  if (!found)
    return nullptr;
  return std::make_unique<AttentionMatch>(std::move(stages),
                                          std::move(found->chain),
                                          std::move(found->attention), context);
}
