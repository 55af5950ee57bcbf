//===- ThreadCombine.cpp - Merging the threads' partial results -----------===//
//
// The threads of one output are a run: evenly spaced in the block's linear
// order. Where runs tile a warp, a butterfly leaves the total in every lane.
// Otherwise each lane takes from above only what lies in its own run and warp,
// which leaves each warp's piece of a run in that piece's first lane:
//
//   lane     28    29   30  31 | 0     1    2      runs of 7, cut by a warp
//   start    a     b    c   d  | e     f    g
//   down 1   ab    bc   cd  d  | ef    fg   g
//   down 2   abcd  bcd  cd  d  | efg   fg   g
//
// Pieces from several warps then meet in shared memory.
//
//===----------------------------------------------------------------------===//

#include "ThreadCombine.h"

#include "Shuffle.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

using Values = SmallVector<Value>;

namespace {
/// `length` threads, `stride` apart.
struct Run {
  int64_t stride;
  int64_t length;

  int64_t getSpan() const { return stride * length; }
  /// Whether every warp holds only whole runs.
  bool tilesWarp() const { return kWarpSize % getSpan() == 0; }
  /// Whether each run has the same lanes in each of its warps.
  bool fillsWarps() const {
    return kWarpSize % stride == 0 && getSpan() % kWarpSize == 0;
  }
};

/// Merges along one run.
class RunCombiner {
public:
  RunCombiner(OpBuilder &place, StageOp stage, const Reduction &reduction,
              Run run, Receivers receivers);

  Values combine(Values values);

private:
  Value buildWord(const Expr &expr);
  Values merge(ValueRange earlier, ValueRange later);
  Values shuffle(ValueRange values, gpu::ShuffleMode mode, const Expr &offset);
  Values butterfly(Values values, int64_t from, int64_t to);
  Values shuffleDown(Values values);
  Values choose(ArrayRef<Condition> conditions, ValueRange otherwise,
                function_ref<Values()> compute);

  SmallVector<Expr, 2> arrange(const Expr &ofRun, const Expr &ofPiece) const;
  void publish(ValueRange values, const Condition &holdsPiece,
               const Expr &piece, int64_t pieces);
  Values fetch(const Expr &piece);
  Values gather(ValueRange own, const Expr &count, int64_t fewest,
                int64_t most);
  Values acrossWholeWarps(Values values);
  Values acrossCutWarps(Values values);
  void explain(StringRef strategy, StringRef how);

  ImplicitLocOpBuilder builder;
  StageOp stage;
  KernelOp kernel;
  const Reduction &reduction;
  Run run;
  Receivers receivers;
  Facts facts;
  /// A thread's place in its block, its warp and its run, and that run's
  /// number.
  Expr thread, lane, step, row;
  /// The lanes of this warp, which are fewer in a partial last one.
  Value width;
  /// For each value, a shared buffer indexed by run and piece.
  Values scratch;
};
} // namespace

RunCombiner::RunCombiner(OpBuilder &place, StageOp stage,
                         const Reduction &reduction, Run run,
                         Receivers receivers)
    : builder(stage.getLoc(), place), stage(stage),
      kernel(stage->getParentOfType<KernelOp>()), reduction(reduction),
      run(run), receivers(receivers) {
  facts.enter(kernel.getRegion());
  for (LoopKind axis : llvm::reverse(kThreadAxes))
    if (Value id = kernel.getId(axis))
      thread = thread * kernel.getExtent(axis) + Expr::of(id);
  lane = facts.simplify(mod(thread, kWarpSize));
  step = facts.simplify(mod(floorDiv(thread, run.stride), run.length));
  row = facts.simplify(floorDiv(thread, run.getSpan()) * run.stride +
                       mod(thread, run.stride));
  width =
      buildWord(min(kWarpSize, kernel.getThreadCount() -
                                   floorDiv(thread, kWarpSize) * kWarpSize));
}

Value RunCombiner::buildWord(const Expr &expr) {
  Expr simple = facts.simplify(expr);
  if (std::optional<int64_t> constant = simple.asConstant())
    return arith::ConstantIntOp::create(builder, *constant, 32);
  return arith::IndexCastOp::create(builder, builder.getI32Type(),
                                    IndexOp::create(builder, simple));
}

Values RunCombiner::merge(ValueRange earlier, ValueRange later) {
  size_t count = reduction.getAccumulators().size();
  Values merged;
  for (size_t first = 0; first < earlier.size(); first += count)
    merged.append(reduction.buildMerge(builder, builder.getLoc(),
                                       earlier.slice(first, count),
                                       later.slice(first, count)));
  return merged;
}

Values RunCombiner::shuffle(ValueRange values, gpu::ShuffleMode mode,
                            const Expr &offset) {
  Shuffle move{mode, buildWord(offset), width};
  return llvm::map_to_vector(
      values, [&](Value value) { return move.build(builder, value); });
}

/// Merges the lanes that differ in the bits from `from` up to, but without,
/// `to`.
Values RunCombiner::butterfly(Values values, int64_t from, int64_t to) {
  for (int64_t bit = from; bit < to; bit *= 2)
    values = merge(values, shuffle(values, gpu::ShuffleMode::XOR, bit));
  return values;
}

Values RunCombiner::shuffleDown(Values values) {
  if (run.stride >= kWarpSize)
    return values;
  // How many threads of this run follow in this warp.
  Value followers = buildWord(
      min(run.length - 1 - step, floorDiv(kWarpSize - 1 - lane, run.stride)));
  for (int64_t distance = 1;
       distance < run.length && distance * run.stride < kWarpSize;
       distance *= 2) {
    Values merged = merge(
        values, shuffle(values, gpu::ShuffleMode::DOWN, distance * run.stride));
    Value isPartner = arith::CmpIOp::create(builder, arith::CmpIPredicate::sge,
                                            followers, buildWord(distance));
    for (auto [value, sum] : llvm::zip(values, merged))
      value = arith::SelectOp::create(builder, isPartner, sum, value);
  }
  return values;
}

/// What `compute` builds, where `conditions` hold.
Values RunCombiner::choose(ArrayRef<Condition> conditions, ValueRange otherwise,
                           function_ref<Values()> compute) {
  auto branch = IfOp::create(builder, conditions, /*withElse=*/true,
                             otherwise.getTypes());
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(branch.getThenBlock());
  Values results = compute();
  branch.getThenBlock()->getTerminator()->setOperands(results);
  branch.getElseBlock()->getTerminator()->setOperands(otherwise);
  return branch.getResults();
}

/// Adjacent threads touch adjacent elements of the scratch buffers.
SmallVector<Expr, 2> RunCombiner::arrange(const Expr &ofRun,
                                          const Expr &ofPiece) const {
  if (run.stride == 1)
    return {ofRun, ofPiece};
  return {ofPiece, ofRun};
}

/// Writes each piece to the scratch buffers, and waits for all of them.
void RunCombiner::publish(ValueRange values, const Condition &holdsPiece,
                          const Expr &piece, int64_t pieces) {
  auto top = OpBuilder::atBlockBegin(kernel.getBody());
  SmallVector<Expr, 2> sizes =
      arrange(kernel.getThreadCount() / run.length, pieces);
  for (Value value : values)
    scratch.push_back(AllocOp::create(top, builder.getLoc(),
                                      (stage.getStageName() + ".warps").str(),
                                      value.getType(), sizes, Scope::Shared));
  {
    OpBuilder::InsertionGuard guard(builder);
    if (!facts.provesQuickly(holdsPiece))
      builder.setInsertionPointToStart(
          IfOp::create(builder, ArrayRef(holdsPiece)).getThenBlock());
    SmallVector<Expr, 2> indices = arrange(row, facts.simplify(piece));
    for (auto [value, buffer] : llvm::zip(values, scratch))
      StoreOp::create(builder, value, buffer, indices);
  }
  gpu::BarrierOp::create(builder);
}

Values RunCombiner::fetch(const Expr &piece) {
  SmallVector<Expr, 2> indices = arrange(row, piece);
  return llvm::map_to_vector(scratch, [&](Value buffer) -> Value {
    return LoadOp::create(builder, buffer, indices);
  });
}

/// Merges this run's `count` pieces in order. Others keep their `own` values.
Values RunCombiner::gather(ValueRange own, const Expr &count, int64_t fewest,
                           int64_t most) {
  auto mergeAll = [&] {
    Values total = fetch(0);
    for (int64_t piece = 1; piece < most; ++piece) {
      auto mergeOne = [&] { return merge(total, fetch(piece)); };
      total = piece < fewest
                  ? mergeOne()
                  : choose(Condition::lt(piece, count), total, mergeOne);
    }
    return total;
  };
  return receivers == Receivers::AllThreads
             ? mergeAll()
             : choose(Condition::eq(step, 0), own, mergeAll);
}

Values RunCombiner::acrossWholeWarps(Values values) {
  int64_t pieces = run.getSpan() / kWarpSize;
  values = butterfly(values, run.stride, kWarpSize);
  publish(values, Condition::lt(lane, run.stride),
          floorDiv(step, kWarpSize / run.stride), pieces);
  // Up to here, a load for each piece costs less than the shuffles.
  constexpr int64_t kFewPieces = 4;
  if (run.stride > 1 || pieces <= kFewPieces)
    return gather(values, pieces, pieces, pieces);

  auto padded = static_cast<int64_t>(llvm::PowerOf2Ceil(pieces));
  Expr piece = facts.simplify(mod(lane, padded));
  if (padded == pieces)
    return butterfly(fetch(piece), 1, padded);
  Values identities;
  while (identities.size() < values.size())
    identities.append(reduction.buildIdentity(builder, builder.getLoc()));
  return butterfly(choose(Condition::lt(piece, pieces), identities,
                          [&] { return fetch(piece); }),
                   1, padded);
}

Values RunCombiner::acrossCutWarps(Values values) {
  if (run.stride >= kWarpSize) {
    publish(values, Condition::ge(0, 0), step, run.length);
    return gather(values, run.length, run.length, run.length);
  }
  auto countWarps = [&](const Expr &first) {
    return floorDiv(first + (run.length - 1) * run.stride, kWarpSize) -
           floorDiv(first, kWarpSize) + 1;
  };
  SmallVector<int64_t> counts;
  for (int64_t first : llvm::seq(kernel.getThreadCount()))
    if (first % run.getSpan() < run.stride)
      counts.push_back(countWarps(first).getConstantTerm());
  auto [fewest, most] = std::ranges::minmax(counts);

  Expr first = thread - step * run.stride;
  values = shuffleDown(values);
  publish(values, Condition::le(min(step, floorDiv(lane, run.stride)), 0),
          floorDiv(thread, kWarpSize) - floorDiv(first, kWarpSize), most);
  return gather(values, countWarps(first), fewest, most);
}

void RunCombiner::explain(StringRef strategy, StringRef how) {
  loop::remark(stage, "reduction")
      << llvm::formatv("the {0} of '{1}' is merged over {2} threads by {3}",
                       reduction.str(), stage.getStageName(), run.length, how)
             .str()
      << mlir::remark::metric("strategy", strategy)
      << mlir::remark::metric("threads", run.length);
}

Values RunCombiner::combine(Values values) {
  if (run.tilesWarp()) {
    explain("butterfly", "a butterfly of shuffles");
    return butterfly(values, run.stride, run.getSpan());
  }
  if (kernel.getThreadCount() <= kWarpSize) {
    explain("segmented", "shuffles that stop at the end of each row");
    values = shuffleDown(values);
    return receivers == Receivers::FirstThread
               ? values
               : shuffle(values, gpu::ShuffleMode::IDX,
                         lane - step * run.stride);
  }
  explain("shared", run.stride >= kWarpSize
                        ? "shared memory, as no two are in one warp"
                        : "shuffles in each warp, then shared memory");
  values = run.fillsWarps() ? acrossWholeWarps(values) : acrossCutWarps(values);
  // The next step of a loop must not overwrite pieces that are still read.
  if (scratch.front().getUsers().begin()->getParentOfType<ForOp>())
    gpu::BarrierOp::create(builder);
  return values;
}

/// Adjacent axes join into one run. Only x and z without y make two.
static SmallVector<Run, 2> findRuns(KernelOp kernel, ArrayRef<Value> ids) {
  SmallVector<Run, 2> runs;
  int64_t stride = 1;
  for (LoopKind axis : kThreadAxes) {
    int64_t extent = kernel.getExtent(axis).getConstantTerm();
    if (llvm::is_contained(ids, kernel.getId(axis))) {
      if (!runs.empty() && runs.back().getSpan() == stride)
        runs.back().length *= extent;
      else
        runs.push_back({stride, extent});
    }
    stride *= extent;
  }
  return runs;
}

Values loop::combineThreads(OpBuilder &builder, StageOp stage,
                            const Reduction &reduction, ArrayRef<Value> ids,
                            Receivers receivers, ValueRange partials) {
  Values values = partials;
  for (Run run : findRuns(stage->getParentOfType<KernelOp>(), ids))
    values =
        RunCombiner(builder, stage, reduction, run, receivers).combine(values);
  return values;
}
