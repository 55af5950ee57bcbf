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
//===----------------------------------------------------------------------===//

#include "../Utils/LoopNest.h"
#include "selvage/Analysis/Reduction/Contraction.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// The accumulators that one lane's registers hold.
constexpr int64_t kMaxAccumulators = 256;
constexpr int64_t kMaxK = 1024;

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

static LogicalResult checkTile(StageOp stage, Loops loops,
                               const MatrixTile &tile, const Refuser &refuse) {
  // One `ldmatrix` serves two tiles of columns.
  int64_t multiples[] = {tile.rows, 2 * tile.columns, tile.depth};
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
  if (extent(loops[0]) > kMaxAccumulators * kWarpSize / extent(loops[1]) ||
      extent(loops[2]) > kMaxK)
    return refuse("a warp's tile may have at most " +
                  Twine(kMaxAccumulators * kWarpSize) + " outputs and a K of " +
                  Twine(kMaxK) + "; split its loops");
  return success();
}

/// Replaces `loops`, and gives the loop over the lanes.
static ForOp distributeToLanes(StageOp stage, Loops loops,
                               const MatrixTile &tile, Location loc,
                               Handles &handles) {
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
  ForOp lanes = add("lane", kWarpSize, LoopKind::ThreadX);
  Expr k = addTiles(reduction, tile.depth, LoopKind::Unroll);
  Expr i = addTiles(rows, tile.rows, LoopKind::Unroll);
  Expr j = addTiles(columns, tile.columns, LoopKind::Unroll);
  i = i + indexOf(add("half", 2, LoopKind::Unroll)) * 8;
  j = j + indexOf(add("pair", 2, LoopKind::Unroll));
  ForOp innermost = add(reduction.getLoopName(), tile.depth);

  moveBody(around.back(), innermost);
  substitute(innermost, rows, i + floorDiv(indexOf(lanes), 4));
  substitute(innermost, columns, j + mod(indexOf(lanes), 4) * 2);
  substitute(innermost, reduction, k + indexOf(innermost));
  handles.erase(outermost);
  return lanes;
}

LogicalResult sched::apply(TensorizeOp op, Handles &handles) {
  Refuser refuse(op.getLoc(), "tensorize");
  Loops loops = handles.getLoops(op.getOperands());
  FailureOr<StageOp> stage = findStage(loops, refuse);
  if (failed(stage))
    return failure();
  FailureOr<Contraction> contraction = Contraction::recognize(*stage);
  if (failed(contraction) || failed(findAccumulators(*stage)) ||
      findMixedLoop(*stage) || !contraction->tile)
    return refuse(describe(*stage) +
                      " must sum products of f16 or bf16 in f32, or of i8 in "
                      "i32, and widen the operands before it multiplies them",
                  stage->getLoc(), "the stage is here");
  if (failed(checkTile(*stage, loops, *contraction->tile, refuse)))
    return failure();
  loop::kTensorize.set((*stage), LocationAttr(op.getLoc()));
  handles.define(op.getLane(),
                 distributeToLanes(*stage, loops, *contraction->tile,
                                   op.getLoc(), handles));
  return success();
}
