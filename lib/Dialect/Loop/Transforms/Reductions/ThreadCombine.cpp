//===- ThreadCombine.cpp - Merging the threads' partial results -----------===//
//
// The threads of one output are a reduction group, evenly spaced in the block's
// linear order. Where groups tile a warp, a butterfly leaves the total in every
// lane. Otherwise each lane shuffles down, and merges only values from its own
// group and warp. That leaves each warp's piece of a group in that piece's
// first lane:
//
//   lane     28    29   30  31 | 0     1    2      a group of 7 in two warps
//   start    a     b    c   d  | e     f    g
//   down 1   ab    bc   cd  d  | ef    fg   g
//   down 2   abcd  bcd  cd  d  | efg   fg   g
//
// The pieces, here abcd and efg, are then merged through shared memory.
//
//===----------------------------------------------------------------------===//

#include "ThreadCombine.h"

#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Shuffle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

using Values = SmallVector<Value>;

namespace {
/// `length` threads, `stride` apart.
struct ReductionGroup {
  int64_t stride;
  int64_t length;

  int64_t getSpan() const { return stride * length; }
  /// Whether every warp holds only whole groups.
  bool tilesWarp() const { return kWarpSize % getSpan() == 0; }
  /// Whether each group has the same lanes in each of its warps.
  bool fillsWarps() const {
    return kWarpSize % stride == 0 && getSpan() % kWarpSize == 0;
  }
};

/// Merges the values of the threads in each reduction group.
class GroupCombiner {
public:
  GroupCombiner(OpBuilder &place, StageOp stage, const Reduction &reduction,
                ReductionGroup group, Receivers receivers);

  Values combine(Values values);

private:
  Value buildI32(const Expr &expr);
  Values merge(ValueRange earlier, ValueRange later);
  Values shuffle(ValueRange values, gpu::ShuffleMode mode, const Expr &offset);
  Values butterfly(Values values, int64_t from, int64_t to);
  Values shuffleDown(Values values);
  Values choose(ArrayRef<Condition> conditions, ValueRange otherwise,
                function_ref<Values()> compute);

  SmallVector<Expr, 2> arrange(const Expr &ofGroup, const Expr &ofPiece) const;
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
  ReductionGroup group;
  Receivers receivers;
  Facts facts;
  /// A thread's position in its block, its warp and its group, and that group's
  /// number.
  Expr thread, lane, rank, groupNumber;
  /// The lanes of this warp, which are fewer in a partial last one.
  Value width;
  /// For each value, a shared buffer indexed by group and piece.
  Values scratch;
};
} // namespace

GroupCombiner::GroupCombiner(OpBuilder &place, StageOp stage,
                             const Reduction &reduction, ReductionGroup group,
                             Receivers receivers)
    : builder(stage.getLoc(), place), stage(stage),
      kernel(stage->getParentOfType<KernelOp>()), reduction(reduction),
      group(group), receivers(receivers) {
  facts.enter(kernel.getRegion());
  for (LoopKind axis : llvm::reverse(kThreadAxes))
    if (Value id = kernel.getId(axis))
      thread = thread * kernel.getExtent(axis) + Expr::of(id);
  lane = facts.simplify(mod(thread, kWarpSize));
  rank = facts.simplify(mod(floorDiv(thread, group.stride), group.length));
  groupNumber =
      facts.simplify(floorDiv(thread, group.getSpan()) * group.stride +
                     mod(thread, group.stride));
  width = buildI32(min(kWarpSize, kernel.getThreadCount() -
                                      floorDiv(thread, kWarpSize) * kWarpSize));
}

Value GroupCombiner::buildI32(const Expr &expr) {
  Expr simple = facts.simplify(expr);
  if (std::optional<int64_t> constant = simple.asConstant())
    return arith::ConstantIntOp::create(builder, *constant, 32);
  return arith::IndexCastOp::create(builder, builder.getI32Type(),
                                    IndexOp::create(builder, simple));
}

Values GroupCombiner::merge(ValueRange earlier, ValueRange later) {
  size_t count = reduction.getAccumulators().size();
  Values merged;
  for (size_t first = 0; first < earlier.size(); first += count)
    merged.append(reduction.buildMerge(builder, builder.getLoc(),
                                       earlier.slice(first, count),
                                       later.slice(first, count)));
  return merged;
}

Values GroupCombiner::shuffle(ValueRange values, gpu::ShuffleMode mode,
                              const Expr &offset) {
  Shuffle move{mode, buildI32(offset), width};
  return llvm::map_to_vector(
      values, [&](Value value) { return move.build(builder, value); });
}

/// Merges the lanes that differ in the bits from `from` up to, but without,
/// `to`.
Values GroupCombiner::butterfly(Values values, int64_t from, int64_t to) {
  for (int64_t bit = from; bit < to; bit *= 2)
    values = merge(values, shuffle(values, gpu::ShuffleMode::XOR, bit));
  return values;
}

Values GroupCombiner::shuffleDown(Values values) {
  if (group.stride >= kWarpSize)
    return values;
  // How many threads of this group follow in this warp.
  Value followers = buildI32(min(group.length - 1 - rank,
                                 floorDiv(kWarpSize - 1 - lane, group.stride)));
  for (int64_t distance = 1;
       distance < group.length && distance * group.stride < kWarpSize;
       distance *= 2) {
    Values merged = merge(values, shuffle(values, gpu::ShuffleMode::DOWN,
                                          distance * group.stride));
    Value isPartner = arith::CmpIOp::create(builder, arith::CmpIPredicate::sge,
                                            followers, buildI32(distance));
    for (auto [value, sum] : llvm::zip(values, merged))
      value = arith::SelectOp::create(builder, isPartner, sum, value);
  }
  return values;
}

/// What `compute` builds, where `conditions` hold.
Values GroupCombiner::choose(ArrayRef<Condition> conditions,
                             ValueRange otherwise,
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

/// Orders the two dimensions of a scratch buffer so that adjacent threads touch
/// adjacent elements, which avoids bank conflicts.
SmallVector<Expr, 2> GroupCombiner::arrange(const Expr &ofGroup,
                                            const Expr &ofPiece) const {
  if (group.stride == 1)
    return {ofGroup, ofPiece};
  return {ofPiece, ofGroup};
}

/// Writes each piece to the scratch buffers, and waits for all of them.
void GroupCombiner::publish(ValueRange values, const Condition &holdsPiece,
                            const Expr &piece, int64_t pieces) {
  auto top = OpBuilder::atBlockBegin(kernel.getBody());
  SmallVector<Expr, 2> sizes =
      arrange(kernel.getThreadCount() / group.length, pieces);
  for (Value value : values)
    scratch.push_back(AllocOp::create(top, builder.getLoc(),
                                      (stage.getStageName() + ".warps").str(),
                                      value.getType(), sizes, Scope::Shared));
  {
    OpBuilder::InsertionGuard guard(builder);
    if (!facts.provesQuickly(holdsPiece))
      builder.setInsertionPointToStart(
          IfOp::create(builder, ArrayRef(holdsPiece)).getThenBlock());
    SmallVector<Expr, 2> indices = arrange(groupNumber, facts.simplify(piece));
    for (auto [value, buffer] : llvm::zip(values, scratch))
      StoreOp::create(builder, value, buffer, indices);
  }
  gpu::BarrierOp::create(builder);
}

Values GroupCombiner::fetch(const Expr &piece) {
  SmallVector<Expr, 2> indices = arrange(groupNumber, piece);
  return llvm::map_to_vector(scratch, [&](Value buffer) -> Value {
    return LoadOp::create(builder, buffer, indices);
  });
}

/// Merges this group's `count` pieces in order. A thread that does not need the
/// total keeps its `own` values.
Values GroupCombiner::gather(ValueRange own, const Expr &count, int64_t fewest,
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
             : choose(Condition::eq(rank, 0), own, mergeAll);
}

Values GroupCombiner::acrossWholeWarps(Values values) {
  int64_t pieces = group.getSpan() / kWarpSize;
  values = butterfly(values, group.stride, kWarpSize);
  publish(values, Condition::lt(lane, group.stride),
          floorDiv(rank, kWarpSize / group.stride), pieces);
  // Up to here, a load for each piece costs less than the shuffles.
  constexpr int64_t kFewPieces = 4;
  if (group.stride > 1 || pieces <= kFewPieces)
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

Values GroupCombiner::acrossCutWarps(Values values) {
  if (group.stride >= kWarpSize) {
    publish(values, Condition::ge(0, 0), rank, group.length);
    return gather(values, group.length, group.length, group.length);
  }
  auto countWarps = [&](const Expr &first) {
    return floorDiv(first + (group.length - 1) * group.stride, kWarpSize) -
           floorDiv(first, kWarpSize) + 1;
  };
  SmallVector<int64_t> counts;
  for (int64_t first : llvm::seq(kernel.getThreadCount()))
    if (first % group.getSpan() < group.stride)
      counts.push_back(countWarps(first).getConstantTerm());
  auto [fewest, most] = std::ranges::minmax(counts);

  Expr first = thread - rank * group.stride;
  values = shuffleDown(values);
  publish(values, Condition::le(min(rank, floorDiv(lane, group.stride)), 0),
          floorDiv(thread, kWarpSize) - floorDiv(first, kWarpSize), most);
  return gather(values, countWarps(first), fewest, most);
}

void GroupCombiner::explain(StringRef strategy, StringRef how) {
  loop::remark(stage, "reduction")
      << llvm::formatv("the {0} of '{1}' is merged over {2} threads by {3}",
                       reduction.str(), stage.getStageName(), group.length, how)
             .str()
      << mlir::remark::metric("strategy", strategy)
      << mlir::remark::metric("threads", group.length);
}

Values GroupCombiner::combine(Values values) {
  if (group.tilesWarp()) {
    explain("butterfly", "a butterfly of shuffles");
    return butterfly(values, group.stride, group.getSpan());
  }
  if (kernel.getThreadCount() <= kWarpSize) {
    explain("segmented", "shuffles that stop at the end of each row");
    values = shuffleDown(values);
    return receivers == Receivers::FirstThread
               ? values
               : shuffle(values, gpu::ShuffleMode::IDX,
                         lane - rank * group.stride);
  }
  explain("shared", group.stride >= kWarpSize
                        ? "shared memory, as no two are in one warp"
                        : "shuffles in each warp, then shared memory");
  values =
      group.fillsWarps() ? acrossWholeWarps(values) : acrossCutWarps(values);
  // The next iteration of a loop must not overwrite pieces that are still read.
  if (scratch.front().getUsers().begin()->getParentOfType<ForOp>())
    gpu::BarrierOp::create(builder);
  return values;
}

/// Adjacent axes form one group. Only x and z without y need two rounds.
static SmallVector<ReductionGroup, 2> findGroups(KernelOp kernel,
                                                 ArrayRef<Value> ids) {
  SmallVector<ReductionGroup, 2> groups;
  int64_t stride = 1;
  for (LoopKind axis : kThreadAxes) {
    int64_t extent = kernel.getExtent(axis).getConstantTerm();
    if (llvm::is_contained(ids, kernel.getId(axis))) {
      if (!groups.empty() && groups.back().getSpan() == stride)
        groups.back().length *= extent;
      else
        groups.push_back({stride, extent});
    }
    stride *= extent;
  }
  return groups;
}

Values loop::combineThreads(OpBuilder &builder, StageOp stage,
                            const Reduction &reduction, ArrayRef<Value> ids,
                            Receivers receivers, ValueRange partials) {
  Values values = partials;
  for (ReductionGroup group :
       findGroups(stage->getParentOfType<KernelOp>(), ids))
    values = GroupCombiner(builder, stage, reduction, group, receivers)
                 .combine(values);
  return values;
}
