//===- MatrixMoves.cpp - Random uses of the primitives for matmuls --------===//
//
// No random walk reaches a tensor core: it takes a dozen steps that agree on
// their sizes. So these are drawn together, and only the sizes are random.
//
//===----------------------------------------------------------------------===//

#include "Moves.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;
using loop::ForOp;
using loop::StageOp;

static std::string getName(StageOp stage) { return stage.getStageName().str(); }

Moves::NewStage Moves::restate(Name stage, int64_t rows, int64_t columns,
                               int64_t tileK) {
  StageOp op = draft.findStage(stage);
  if (!op || !op.hasInit() || countInputs(op) != 2 ||
      !draft.attempt(choose.oneIn(4) ? "as_batch_matmul" : "as_matmul",
                     {op, "tiles", rows, ",", columns, ",", tileK}))
    return std::nullopt;
  return getName(draft.getProducers(draft.findStage(stage)).back());
}

void Moves::asMatmul(Name stage) {
  auto drawTile = [&] { return choose.among({1, 2, 3, 4, 8}); };
  int64_t rows = drawTile(), columns = drawTile();
  restate(stage, rows, columns, drawTile());
}

void Moves::pipeline(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op || !draft.isOnGpu())
    return;
  Loops shared = loop::getLoopsAround(op);
  shared.pop_back_n(getOwnLoops(op).size());
  if (!shared.empty() && shared.back().getKind() == loop::LoopKind::Serial)
    draft.attempt("pipeline",
                  {shared.back(), "depth", choose.among({2, 2, 3})});
}

void Moves::fetchAhead(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op || !draft.isOnGpu() || countInputs(op) == 0 ||
      getSerialLoops(stage).empty())
    return;
  NewStage copy = draft.attemptNewStage(
      "cache_read", {op, "input", choose.below(countInputs(op)), "in shared"});
  ForOp loop = pick(getSerialLoops(stage));
  if (!copy || !loop ||
      !draft.attempt("compute_at", {draft.findStage(*copy), "under", loop}))
    return;
  if (choose.oneIn(2))
    vectorize(*copy);
  if (choose.oneIn(2))
    bindThread(*copy);
  pipeline(*copy);
}

/// Whether `stage` widens its operands to 32 bits, and sums in that type.
static bool suitsTensorCores(StageOp stage) {
  bool widens = false, sums = false;
  stage.walk([&](Operation *op) {
    widens |= isa<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(op);
    sums |= isa<arith::MulFOp, arith::MulIOp>(op);
  });
  return widens && sums;
}

bool Moves::tensorize(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op || !draft.isOnGpu() || !suitsTensorCores(op))
    return false;
  int64_t rows = choose.among({16, 16, 32}), columns = choose.among({8, 16});
  int64_t warpRows = 1 + choose.below(2), warpColumns = 1 + choose.below(2);
  int64_t tileK = choose.among({32, 32, 16});
  NewStage product =
      restate(stage, warpRows * rows, warpColumns * columns, tileK);
  if (!product)
    return false;

  // Any loops of a batch come first.
  size_t batches = getLoops(*product).size() - 3;
  auto at = [&](size_t place) { return getLoops(*product)[batches + place]; };
  enum : uint8_t { BlockRow, BlockColumn, WarpRow, WarpColumn, Fifth, Sixth };
  bool isTiled =
      draft.attempt("split", {at(2), "by", tileK}) &&
      draft.attempt("split", {at(1), "by", warpColumns, ",", columns}) &&
      draft.attempt("split", {at(0), "by", warpRows, ",", rows}) &&
      draft.attempt("reorder", {Loops{at(0), at(3), at(1), at(4), at(6), at(2),
                                      at(5), at(7)}}) &&
      draft.attempt("bind", {at(BlockRow), "to block_y"}) &&
      draft.attempt("bind", {at(BlockColumn), "to block_x"}) &&
      draft.attempt("bind", {at(WarpRow), "to thread_z"}) &&
      draft.attempt("bind", {at(WarpColumn), "to thread_y"}) &&
      draft.attempt("tensorize", {Loops{at(5), at(6), at(7)}}) &&
      draft.attempt("reorder", {Loops{at(Sixth), at(Fifth)}});
  if (!isTiled)
    return true;

  // The fifth loop is now the warp's lanes, and the sixth is the K loop.
  if (!choose.oneIn(4))
    draft.attempt("reverse_compute_at",
                  {draft.findStage(stage), "under", at(Fifth)});
  auto operands = llvm::map_to_vector(
      draft.getProducers(draft.findStage(*product)), getName);
  for (Name operand : operands) {
    if (choose.oneIn(4) ||
        !draft.attempt("set_scope",
                       {draft.findStage(operand), "output 0 in shared"}) ||
        !draft.attempt("compute_at",
                       {draft.findStage(operand), "under", at(Sixth)}))
      continue;
    if (choose.oneIn(2))
      vectorize(operand);
    if (ForOp loop =
            makeShort(operand, pick(getSerialLoops(operand)), 32, {8, 32}))
      draft.attempt("bind", {loop, "to thread_x"});
    if (choose.oneIn(3))
      storageAlign(operand);
  }
  if (choose.oneIn(2))
    pipeline(operands.front());
  return true;
}
