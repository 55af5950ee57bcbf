//===- ElementwiseRule.cpp - One vector of the output for each thread -----===//
//
// All loops are fused, so the length of a row leaves no thread idle, and the
// output is written in aligned 16-byte vectors from end to end. An input with
// another misalignment is shifted in registers. One vector for each thread
// keeps enough bytes in flight, with the fewest registers.
//
// Adding two arrays of 1000 x 999 halves is one loop of 999,000 iterations: 488
// blocks of 256 threads, with 8 lanes each.
//
//===----------------------------------------------------------------------===//

#include "../Rules.h"
#include "Traversal.h"

#include "selvage/AutoSchedule/Knobs.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using sched::SizeTest;

/// The vectors that a thread writes in each plane. They share the loads of the
/// operands that are constant in a plane, such as a channel's scale.
constexpr int64_t kVectorsPerPlane = 2;

/// The vectors of a thread that shifts an input, and the blocks that must
/// remain for that.
constexpr int64_t kShiftedVectors = 4;
constexpr int64_t kLeastBlocks = 2048;
/// From so many, the idle lanes of a row's last warp hardly count.
constexpr int64_t kLeastWarpsInRow = 4;

/// No more warps than `vectors` can keep busy.
static int64_t getThreads(const Expr &vectors) {
  int64_t needed = vectors.asConstant().value_or(kBlockThreads);
  return llvm::alignToPowerOf2(std::clamp<int64_t>(needed, 1, kBlockThreads),
                               kWarpSize);
}

/// Only an output without gaps between its rows has one peel offset for all of
/// them.
static bool hasDenseOutput(const Traversal &traversal) {
  return traversal.streams.front().strides[traversal.getRow()] &&
         llvm::all_of(llvm::seq(traversal.getRow()), [&](size_t outer) {
           return traversal.isOutputDense(outer);
         });
}

StreamConfig StreamConfig::flat(const Traversal &traversal) {
  int64_t lanes = traversal.getLanes(traversal.getRow());
  Expr iterations = product(ArrayRef<Expr>(traversal.getExtents())
                                .take_front(traversal.getRow() + 1));
  return {Order::Flat, getThreads(ceilDiv(iterations, lanes)), lanes};
}

StreamConfig StreamConfig::planar(const Traversal &traversal, size_t planes) {
  int64_t lanes = traversal.getLanes(traversal.getLast());
  return {Order::Planar,
          getThreads(ceilDiv(traversal.dimensions.back().extent,
                             lanes * kVectorsPerPlane)),
          lanes, kVectorsPerPlane, planes};
}

std::string StreamConfig::str() const {
  constexpr const char *kOrders[] = {"flat", "planar", "row by row", "scalar"};
  return llvm::formatv("{0}, {1} threads, {2} lanes",
                       kOrders[static_cast<size_t>(order)], threads, lanes);
}

static void emitScalar(const StreamConfig &config, ArrayRef<Value> loops,
                       ScheduleWriter &writer) {
  Handles parts = writer.split(writer.fuseInnerBlocks(loops), config.threads);
  writer.bind(parts[0], LoopKind::BlockX);
  writer.bind(parts[1], LoopKind::ThreadX);
}

/// Spreads `loop` over blocks of `threads`, and gives the loop over the blocks.
/// If `peels`, the first vector starts where the output is aligned.
static Value spreadOverThreads(const Traversal &traversal,
                               const StreamConfig &config, Value loop,
                               int64_t threads, bool peels,
                               ScheduleWriter &writer) {
  SmallVector<int64_t> factors{threads, config.lanes};
  if (config.vectors > 1)
    factors.insert(factors.begin(), config.vectors);
  Handles parts = peels ? writer.splitAligned(loop, factors,
                                              writer.getStage(traversal.stage),
                                              traversal.getStore())
                        : writer.split(loop, factors);
  if (config.vectors > 1) {
    writer.reorder({parts[2], parts[1]});
    writer.unroll(parts[1]);
  }
  writer.bind(parts[0], LoopKind::BlockX);
  writer.bind(parts.end()[-2], LoopKind::ThreadX);
  writer.vectorize(parts.back());
  return parts[0];
}

static void emitRowByRow(const Traversal &traversal, const StreamConfig &config,
                         ArrayRef<Value> loops, ScheduleWriter &writer) {
  Handles rows =
      writer.split(writer.fuse(loops.drop_back()), config.threads / kWarpSize);
  Value columns = spreadOverThreads(traversal, config, loops.back(), kWarpSize,
                                    /*peels=*/true, writer);
  writer.reorder({columns, rows[1]});
  writer.bind(rows[0], LoopKind::BlockY);
  writer.bind(rows[1], LoopKind::ThreadY);
}

static void emitFlat(const Traversal &traversal, const StreamConfig &config,
                     ArrayRef<Value> loops, ScheduleWriter &writer) {
  Value flat = writer.fuse(loops.take_front(traversal.getRow() + 1));
  spreadOverThreads(traversal, config, flat, config.threads,
                    hasDenseOutput(traversal), writer);
  if (traversal.endsInChannels())
    writer.vectorize(loops.back());
}

static void emitPlanar(const Traversal &traversal, const StreamConfig &config,
                       ArrayRef<Value> loops, ScheduleWriter &writer) {
  auto [kind, threads, lanes, vectors, planes] = config;
  Handles blocks = writer.splitAligned(loops.back(), vectors * threads * lanes,
                                       writer.getStage(traversal.stage),
                                       traversal.getStore());
  Handles parts = writer.split(blocks[1], {threads, lanes});

  Handles outer(loops.drop_back());
  outer.erase(outer.begin() + planes);
  Handles order = outer;
  order.append({blocks[0], parts[1], loops[planes], parts[0], parts[2]});
  writer.reorder(order);
  if (!outer.empty())
    writer.bind(writer.fuse(outer), LoopKind::BlockY);
  writer.bind(blocks[0], LoopKind::BlockX);
  writer.bind(parts[1], LoopKind::ThreadX);
  if (traversal.dimensions[planes].extent.asConstant().value_or(
          kMaxChannels + 1) <= kMaxChannels)
    writer.unroll(loops[planes]);
  writer.unroll(parts[0]);
  writer.vectorize(parts[2]);
}

void autoschedule::emitStream(const Traversal &traversal,
                              const StreamConfig &config, ArrayRef<Value> loops,
                              ScheduleWriter &writer) {
  switch (config.order) {
  case StreamConfig::Order::Flat:
    return emitFlat(traversal, config, loops, writer);
  case StreamConfig::Order::Planar:
    return emitPlanar(traversal, config, loops, writer);
  case StreamConfig::Order::RowByRow:
    return emitRowByRow(traversal, config, loops, writer);
  case StreamConfig::Order::Scalar:
    return emitScalar(config, loops, writer);
  }
}

namespace {
class Elementwise : public MatchWith<StreamConfig> {
public:
  explicit Elementwise(const Traversal &traversal)
      : MatchWith(traversal.getExtents()), traversal(traversal) {}

  Choice<StreamConfig> choose() const override;
  void vary(StreamConfig &config, Knobs &knobs) const override {
    knobs.offerPowers("threads", config.threads, 2 * kWarpSize, kMaxThreads);
    if (config.order != StreamConfig::Order::Scalar)
      knobs.offerPowers("vectors", config.vectors, 1, 2 * kShiftedVectors);
  }
  Handles open(ScheduleWriter &writer) override {
    return traversal.writeLoops(writer);
  }
  void emit(const StreamConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override {
    emitStream(traversal, config, loops, writer);
  }

private:
  StreamConfig shareSetUp(StreamConfig flat, const Facts &facts) const;

  Traversal traversal;
};
} // namespace

/// Gives each thread several vectors if, under `facts`, an input is not aligned
/// as the output is. Finding its rows and their shifts takes a long set-up.
StreamConfig Elementwise::shareSetUp(StreamConfig flat,
                                     const Facts &facts) const {
  size_t row = traversal.getRow();
  auto isShifted = [&](const Traversal::Stream &stream) {
    Expr lead = stream.access.getOffset() - traversal.getStore().getOffset();
    return stream.strides[row] == traversal.getElementBytes(stream, row) &&
           facts.getCongruence(lead).getAlignment(flat.lanes) < flat.lanes;
  };
  // Each vector of a pad or a concatenation has edges of its own to prove,
  // and with a third axis it has several divisions.
  bool branches =
      traversal.stage->walk([](loop::IfOp) { return WalkResult::interrupt(); })
          .wasInterrupted();
  if (branches || row > 1 || traversal.endsInChannels() ||
      llvm::none_of(traversal.streams, isShifted))
    return flat;
  int64_t blocks = product(extents).asConstant().value_or(INT64_MAX) /
                   (flat.threads * flat.lanes);
  if (blocks >= kLeastBlocks * kShiftedVectors)
    flat.vectors = kShiftedVectors;
  return flat;
}

Choice<StreamConfig> Elementwise::choose() const {
  StreamConfig scalar{StreamConfig::Order::Scalar, kBlockThreads};
  if (countRunTimeExtents(traversal.stage) > kMaxFlatUnknowns)
    return scalar;
  StreamConfig flat = StreamConfig::flat(traversal);
  size_t row = traversal.getRow();
  if (row == 0 || flat.lanes == 1)
    return flat;
  // The output has gaps between rows of run-time length, as a part of a
  // concatenation does.
  if (!traversal.endsInChannels() && traversal.streams.front().strides[row] &&
      !hasDenseOutput(traversal) && !extents[row].asConstant())
    return when(
        {{{row}, SizeTest::AtLeast, flat.lanes * kWarpSize / 2}},
        StreamConfig{StreamConfig::Order::RowByRow, kBlockThreads, flat.lanes},
        scalar);
  // The same schedule is cheaper where no vector crosses the end of a row.
  Facts facts = Facts::at(traversal.stage), whole = facts;
  whole.assume(Condition::eq(mod(extents[row], flat.lanes), 0));
  auto wholeVectors = [&]() -> Choice<StreamConfig> {
    StreamConfig shared = shareSetUp(flat, whole), byRow = shared;
    if (shared.vectors == 1 || extents[row].asConstant())
      return shared;
    // In a long row, no vector need divide by its length to find its shift.
    byRow.order = StreamConfig::Order::RowByRow;
    int64_t least = kLeastWarpsInRow * kWarpSize * shared.vectors * flat.lanes;
    return when({{{row}, SizeTest::AtLeast, least}}, byRow, shared);
  };
  return when({{{row}, SizeTest::MultipleOf, flat.lanes}}, wholeVectors,
              [&] { return shareSetUp(flat, facts); });
}

std::unique_ptr<Match> autoschedule::matchElementwiseRule(loop::StageOp stage,
                                                          const RuleContext &) {
  std::optional<Traversal> traversal = Traversal::of(stage);
  return traversal ? std::make_unique<Elementwise>(*traversal) : nullptr;
}
