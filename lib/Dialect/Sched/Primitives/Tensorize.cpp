//===- Tensorize.cpp - A tile's loops in the layout of mma.sync -----------===//
//
// The stage stays scalar, so that every later primitive applies to it. Its
// loops only take the layout of the accumulator fragment of `mma.sync`, and
// `loop-tensorize` turns that into instructions.
//
// Lane `4 * g + t` takes rows `g` and `g + 8` and columns `2 * t` and
// `2 * t + 1` of each 16 x 8 tile. So lane 6 has rows 1 and 9, columns 4 and 5.
// A warp tile of 32 x 16 is 2 x 2 such tiles, or 16 accumulators for each lane.
//
// `wgmma` has the same layout, with four warps one below the other.
//
//===----------------------------------------------------------------------===//

#include "../Utils/LoopNest.h"
#include "selvage/Analysis/Reduction/Contraction.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kMaxK = 1024;
constexpr int64_t kWarpRows = 16, kTileColumns = 8;

namespace {
/// A warp, or a warp group.
struct Unit {
  StringRef name;
  int64_t threads;
  /// What M, N and K must be multiples of.
  MatrixTile multiples;
  /// The K of the innermost loop, or 0 for all of it.
  int64_t depth;
  /// The sums that one thread's registers hold.
  int64_t maxSums;
};
} // namespace

/// The one stage of which `loops` are the innermost three, in any order.
static FailureOr<StageOp> findStage(const Loops &loops, const Refuser &refuse) {
  SmallVector<StageOp> stages = getStages(loops.front());
  if (stages.empty())
    return refuse(describe(loops.front()) + " holds no stage");
  StageOp stage = stages.front();
  Loops around = getLoopsAround(stage);
  if (around.size() < loops.size() ||
      !std::ranges::is_permutation(ArrayRef(around).take_back(loops.size()),
                                   loops))
    return refuse("the three loops must be the innermost around one stage; "
                  "use 'sched.reorder'");
  for (ForOp loop : loops) {
    for (StageOp other : getStages(loop))
      if (other != stage)
        return refuse(describe(other) + " is computed inside the tile",
                      getBlamed(other, kPlacedAt), "placed here");
    if (failed(checkUnmarked(loop, refuse)))
      return failure();
  }
  return stage;
}

static LogicalResult checkTile(StageOp stage, Loops loops, const Unit &unit,
                               const Refuser &refuse) {
  int64_t multiples[] = {unit.multiples.rows, unit.multiples.columns,
                         unit.multiples.depth};
  for (auto [loop, multiple] : llvm::zip_equal(loops, multiples)) {
    std::optional<int64_t> extent = loop.getExtent().asConstant();
    if (!extent || *extent < 1 || *extent % multiple != 0)
      return refuse("the extent of " + describe(loop) + ", " +
                    loop.getExtent().str() + ", must be a multiple of " +
                    Twine(multiple));
    if (reducesOver(stage, loop.getIndex()) != (loop == loops.back()))
      return refuse(describe(stage) +
                        " must reduce over the third loop, and no other",
                    stage.getLoc(), "the stage is here");
  }
  auto extent = [](ForOp loop) { return loop.getExtent().getConstantTerm(); };
  if (extent(loops[0]) > unit.maxSums * unit.threads / extent(loops[1]) ||
      extent(loops[2]) > kMaxK)
    return refuse("a " + unit.name + "'s tile may have at most " +
                  Twine(unit.maxSums * unit.threads) + " outputs and a K of " +
                  Twine(kMaxK) + "; split its loops");
  return success();
}

/// Replaces `loops`, and gives the loop over the lanes.
static ForOp distributeToLanes(StageOp stage, Loops loops, const Unit &unit,
                               Location loc, Handles &handles) {
  ForOp rows = loops[0], columns = loops[1], reduction = loops[2];
  Loops around = getLoopsAround(stage);
  ForOp outermost = around[around.size() - loops.size()];
  markScheduled(outermost, loc);
  OpBuilder builder(outermost);
  auto add = [&](const Twine &name, const Expr &extent,
                 LoopKind kind = LoopKind::Serial) {
    ForOp loop = addLoopLike(builder, outermost, name, extent);
    loop.setKind(kind);
    if (kind != LoopKind::Serial)
      kMarkedAt.set(loop, LocationAttr(loc));
    return loop;
  };
  auto addTiles = [&](ForOp loop, int64_t side, LoopKind kind) {
    return indexOf(add(loop.getLoopName() + "_tile",
                       floorDiv(loop.getExtent(), side), kind)) *
           side;
  };
  ForOp lanes = add("lane", unit.threads, LoopKind::ThreadX);
  Expr k =
      unit.depth ? addTiles(reduction, unit.depth, LoopKind::Unroll) : Expr(0);
  Expr i = addTiles(rows, unit.multiples.rows, LoopKind::Unroll);
  Expr j = addTiles(columns, kTileColumns, LoopKind::Unroll);
  i = i + indexOf(add("half", 2, LoopKind::Unroll)) * 8;
  j = j + indexOf(add("pair", 2, LoopKind::Unroll));
  ForOp innermost = add(reduction.getLoopName(),
                        unit.depth ? Expr(unit.depth) : reduction.getExtent());

  moveBody(around.back(), innermost);
  // Each further warp lies 16 rows down, of which its lanes' groups give 8.
  if (unit.threads > kWarpSize)
    i = i + floorDiv(indexOf(lanes), kWarpSize) * (kWarpRows / 2);
  substitute(innermost, rows, i + floorDiv(indexOf(lanes), 4));
  substitute(innermost, columns, j + mod(indexOf(lanes), 4) * 2);
  substitute(innermost, reduction, k + indexOf(innermost));
  handles.erase(outermost);
  return lanes;
}

/// `choose` gives the unit for a sum of products, or nothing for its types.
static LogicalResult
tensorize(Operation *op, Handles &handles, StringRef types,
          function_ref<std::optional<Unit>(const Contraction &)> choose) {
  Refuser refuse(op->getLoc(), "tensorize");
  Loops loops = handles.getLoops(op->getOperands());
  FailureOr<StageOp> stage = findStage(loops, refuse);
  if (failed(stage))
    return failure();
  FailureOr<Contraction> contraction = Contraction::recognize(*stage);
  std::optional<Unit> unit;
  if (succeeded(contraction) && succeeded(findAccumulators(*stage)) &&
      !findMixedLoop(*stage))
    unit = choose(*contraction);
  if (!unit)
    return refuse(describe(*stage) + " must sum products of " + types +
                      ", and widen the operands before it multiplies them",
                  stage->getLoc(), "the stage is here");
  if (failed(checkTile(*stage, loops, *unit, refuse)))
    return failure();
  if (unit->threads == kWarpSize)
    loop::kTensorize.set(*stage, LocationAttr(op->getLoc()));
  else if (loops[1].getExtent().getConstantTerm() <= kMaxGroupColumns)
    loop::kTensorizeGroup.set(*stage, LocationAttr(op->getLoc()));
  else
    return refuse("a warp group's tile may have at most " +
                  Twine(kMaxGroupColumns) + " columns; split its loops");
  handles.define(op->getResult(0), distributeToLanes(*stage, loops, *unit,
                                                     op->getLoc(), handles));
  return success();
}

LogicalResult sched::apply(TensorizeOp op, Handles &handles) {
  auto choose = [](const Contraction &contraction) -> std::optional<Unit> {
    std::optional<MatrixTile> tile = contraction.tile;
    if (!tile)
      return std::nullopt;
    // One `ldmatrix` serves two tiles of columns.
    return Unit{"warp",
                kWarpSize,
                {tile->rows, 2 * tile->columns, tile->depth},
                tile->depth,
                /*maxSums=*/256};
  };
  return tensorize(op, handles, "f16 or bf16 in f32, or of i8 in i32", choose);
}

LogicalResult sched::apply(TensorizeGroupOp op, Handles &handles) {
  auto choose = [&](const Contraction &contraction) -> std::optional<Unit> {
    const GroupOperand *operand = contraction.findGroupOperand();
    if (!operand || !(operand->isExact || op.getInexact()))
      return std::nullopt;
    Type type = contraction.lhs.value.getType();
    return Unit{"warp group",
                kGroupThreads,
                {kGroupRows, (type.isInteger() ? 2 : 1) * kTileColumns,
                 kGroupDepthBytes / getScalarBytes(type)},
                /*depth=*/0,
                /*maxSums=*/192};
  };
  return tensorize(op, handles,
                   "f16 or bf16 in f32, of i8 in i32, or with 'inexact' of f32 "
                   "or an 8-bit float in f32",
                   choose);
}
