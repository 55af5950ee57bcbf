//===- Tensorize.cpp - A warp's scalar products become mma.sync -----------===//
//
// Each lane loads its fragments of 16 rows or columns at a time, and one
// `loop.mma` replaces the loops over half, pair and k. A warp's tile of 32 x 16
// takes two fragments of A, one of B, and four instructions.
//
//===----------------------------------------------------------------------===//

#include "TensorTile.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"

namespace selvage::loop {
#define GEN_PASS_DEF_TENSORIZEPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

using Side = TensorTile::Side;

namespace {
class TileLowering : public TensorTile {
public:
  TileLowering(StageOp stage, Attribute mark)
      : TensorTile(stage, mark, kWarpSize), builder(loc, stage) {}

  LogicalResult plan();
  void apply();

private:
  Value loadRows(const Operand &operand, const Expr &tileIndex);
  Value loadScalars(const Operand &operand, const Expr &tileIndex);
  Value loadFragments(const Operand &operand, int64_t count);
  Expr enterLoop(StringRef name, const Expr &extent);
  Value loadVector(Value buffer, ArrayRef<Expr> indices, int64_t lanes);

  ImplicitLocOpBuilder builder;
  MatrixTile tile{};
};
} // namespace

LogicalResult TileLowering::plan() {
  if (failed(recognize()))
    return failure();
  tile = MatrixTile::of(operands[0].access.type, sum.type).value_or(tile);
  if (loops[1].getUpper().getConstantTerm() % 2 != 0 ||
      loops[4].getUpper() != tile.depth)
    return refuse() << "the loops of its tile were changed";
  return success();
}

/// Where quarter `number` of a fragment starts: its position, and its k.
static std::pair<Expr, Expr> getQuarter(Side side, const Expr &number,
                                        int64_t depth) {
  Expr first = mod(number, 2), second = floorDiv(number, 2);
  if (side == Side::Rhs)
    std::swap(first, second);
  return {first * 8, second * (depth / 2)};
}

Value TileLowering::loadVector(Value buffer, ArrayRef<Expr> indices,
                               int64_t lanes) {
  auto type = VectorType::get(
      lanes, cast<MemRefType>(buffer.getType()).getElementType());
  auto load = LoadOp::create(builder, builder.getLoc(), buffer, indices, type);
  load.setAlign(getPackedBytes(type));
  return load;
}

/// Loads a fragment by `ldmatrix`. Null unless the operand lies in shared
/// memory, in aligned 16-byte vectors.
Value TileLowering::loadRows(const Operand &operand, const Expr &tileIndex) {
  if (getScope(operand.access.buffer) != Scope::Shared)
    return {};
  int64_t lanes = tile.depth / 2;
  Facts here = Facts::at(builder.getInsertionBlock()->getParentOp());
  here.enter(*builder.getInsertionBlock()->getParent());
  Expr delta = Expr::variable(0), row = mod(own.lane, 8);
  here.assumeInRange(delta, lanes);
  auto [position, k] =
      getQuarter(operand.side, floorDiv(own.lane, 8), tile.depth);
  for (bool transposed : {false, true}) {
    if (transposed && getScalarBytes(operand.access.type) != 2)
      break;
    auto at = [&](const Expr &along) {
      Access access =
          getElement(operand, tileIndex, position + (transposed ? along : row),
                     k + (transposed ? row : along));
      for (Expr &index : access.indices)
        index = here.simplify(index);
      return access;
    };
    Access first = at(0);
    if (first.getProvedAlignment(here) == kMaxAccessBytes &&
        here.proves(
            Condition::eq(at(delta).getOffset(), first.getOffset() + delta)))
      return SpreadMatrixOp::create(
          builder, loadVector(first.buffer, first.indices, lanes), transposed);
  }
  return {};
}

Value TileLowering::loadScalars(const Operand &operand, const Expr &tileIndex) {
  int64_t perRegister = tile.depth / 8;
  SmallVector<Value> scalars;
  for (int64_t number = 0; number < 4; ++number) {
    auto [position, k] = getQuarter(operand.side, number, tile.depth);
    for (int64_t part = 0; part < perRegister; ++part) {
      Access access =
          getElement(operand, tileIndex, position + floorDiv(own.lane, 4),
                     k + mod(own.lane, 4) * perRegister + part);
      scalars.push_back(LoadOp::create(builder, builder.getLoc(), access.buffer,
                                       access.indices));
    }
  }
  return vector::FromElementsOp::create(
      builder, VectorType::get(4 * perRegister, operand.access.type), scalars);
}

Expr TileLowering::enterLoop(StringRef name, const Expr &extent) {
  auto loop =
      ForOp::create(builder, builder.getLoc(), name, extent, LoopKind::Unroll);
  builder.setInsertionPointToStart(loop.getBody());
  return Expr::of(Value(loop.getIndex()));
}

/// A local buffer with this lane's part of `count` tiles of 16 rows or columns.
Value TileLowering::loadFragments(const Operand &operand, int64_t count) {
  Value fragments = AllocOp::create(
      builder, builder.getLoc(),
      getDisplayName(operand.access.buffer) + ".fragment", operand.access.type,
      {Expr(count), Expr(tile.depth / 2)}, Scope::Local);
  OpBuilder::InsertionGuard outside(builder);
  Expr tileIndex = enterLoop("tile", count);
  Value fragment = loadRows(operand, tileIndex);
  loop::remark(stage, "tensorize")
      << "stage '" + stage.getStageName().str() + "' reads '" +
             getDisplayName(operand.access.buffer) + "' for mma.sync " +
             (fragment ? "by ldmatrix"
                       : "element by element, since it is not in shared memory "
                         "in aligned 16-byte vectors");
  if (!fragment)
    fragment = loadScalars(operand, tileIndex);
  StoreOp::create(builder, builder.getLoc(), fragment, fragments,
                  {tileIndex, Expr(0)})
      .setAlign(kMaxAccessBytes);
  return fragments;
}

void TileLowering::apply() {
  builder.setInsertionPoint(loops.front());
  if (!guard.empty())
    builder.setInsertionPointToStart(
        IfOp::create(builder, loc, guard).getThenBlock());
  int64_t rowTiles = loops[0].getUpper().getConstantTerm();
  int64_t columnTiles = loops[1].getUpper().getConstantTerm();
  Value lhs = loadFragments(operands[0], rowTiles);
  Value rhs = loadFragments(operands[1], columnTiles / 2);

  Expr i = enterLoop(loops[0].getLoopName(), rowTiles);
  Expr j = enterLoop(loops[1].getLoopName(), columnTiles);
  SmallVector<Access, 4> outputs;
  SmallVector<Value> scalars;
  for (int64_t number = 0; number < 4; ++number) {
    outputs.push_back(moved(sum, {own.lane, i, j, number / 2, number % 2, 0}));
    scalars.push_back(
        LoadOp::create(builder, loc, sum.buffer, outputs.back().indices));
  }
  int64_t lanes = tile.depth / 4;
  Value a = loadVector(lhs, {i, Expr(0)}, 2 * lanes);
  Value b = loadVector(rhs, {floorDiv(j, 2), mod(j, 2) * lanes}, lanes);
  Value c = vector::FromElementsOp::create(
      builder, VectorType::get(4, sum.type), scalars);
  Value d =
      MmaOp::create(builder, ArrayRef{tile.rows, tile.columns, tile.depth}, a,
                    b, c, operands[0].isUnsigned, operands[1].isUnsigned);
  for (auto [number, output] : llvm::enumerate(outputs))
    StoreOp::create(builder, loc, vector::ExtractOp::create(builder, d, number),
                    sum.buffer, output.indices);
  retire();
}

namespace {
struct TensorizePass : loop::impl::TensorizePassBase<TensorizePass> {
  void runOnOperation() override {
    SmallVector<StageOp> stages;
    getOperation().walk([&](StageOp stage) { stages.push_back(stage); });
    for (StageOp stage : stages) {
      auto mark = loop::kTensorize.get(stage);
      if (!mark)
        continue;
      TileLowering lowering(stage, mark);
      if (failed(lowering.plan()))
        return signalPassFailure();
      lowering.apply();
    }
  }
};
} // namespace
