//===- Tensorize.cpp - A warp's scalar products become mma.sync -----------===//
//
// A marked stage is nested in five loops, and lane `4 * g + t` computes
//
//   for i, j, half in 2, pair in 2, k:
//     C[i, j, half, pair] += A[i, half, g, k] * B[j, t, pair, k]
//
// which is row `8 * half + g` and column `2 * t + pair` of each 16 x 8 tile:
// the accumulator fragment that mma.sync leaves in that lane. Lane 6 (g = 1, t
// = 2) holds rows 1 and 9 of columns 4 and 5.
//
// So nothing around the loops changes, only which lane loads which elements of
// A and B. That the indices have this form is proved here, whatever put the
// mark.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Reduction/Contraction.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_TENSORIZEPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
/// A value for each index that the stage's accesses may vary with.
struct Point {
  Expr lane, i, j, half, pair, k;
};

enum class Side : uint8_t { Lhs, Rhs };

struct Operand {
  Access access;
  bool isUnsigned;
  Side side;
};

class TileLowering {
public:
  TileLowering(StageOp stage, Location loc)
      : stage(stage), builder(loc, stage) {}

  LogicalResult plan();
  void apply();

private:
  InFlightDiagnostic refuse() {
    return builder.emitError("cannot tensorize stage '")
           << stage.getStageName() << "': ";
  }
  LogicalResult findLoops();
  LogicalResult findOperands(const Contraction &contraction);
  Expr moved(const Expr &expr, const Point &point) const;
  Access moved(Access access, const Point &point) const;
  bool isSameAt(const Access &access, const Point &point) const;
  Access getElement(const Operand &operand, const Expr &tileIndex,
                    const Expr &position, const Expr &k) const;
  Value loadRows(const Operand &operand, const Expr &tileIndex);
  Value loadScalars(const Operand &operand, const Expr &tileIndex);
  Value loadFragments(const Operand &operand, int64_t count);
  Expr enterLoop(StringRef name, const Expr &extent);
  Value loadVector(Value buffer, ArrayRef<Expr> indices, int64_t lanes);

  StageOp stage;
  ImplicitLocOpBuilder builder;
  MatrixTile tile{};
  /// Over i, j, half, pair and k.
  SmallVector<ForOp> loops;
  Point own;
  Facts facts;
  SmallVector<Condition> guard;
  SmallVector<Operand, 2> operands;
  Access sum;
};
} // namespace

Expr TileLowering::moved(const Expr &expr, const Point &point) const {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    for (auto member : {&Point::lane, &Point::i, &Point::j, &Point::half,
                        &Point::pair, &Point::k})
      if (own.*member == atom)
        return point.*member;
    return std::nullopt;
  });
}

Access TileLowering::moved(Access access, const Point &point) const {
  for (Expr &index : access.indices)
    index = moved(index, point);
  return access;
}

bool TileLowering::isSameAt(const Access &access, const Point &point) const {
  return llvm::all_of(access.indices, [&](const Expr &index) {
    bool isGathered = llvm::any_of(index.getValues(), [&](Value value) {
      return isa<OpResult>(value) && isDefinedInside(value, loops.front());
    });
    return !isGathered &&
           facts.proves(Condition::eq(index, moved(index, point)));
  });
}

LogicalResult TileLowering::findLoops() {
  auto kernel = stage->getParentOfType<KernelOp>();
  if (!kernel || kernel.getExtent(LoopKind::ThreadX) != kWarpSize)
    return refuse() << "thread_x must be exactly one warp in the whole kernel; "
                       "bind other threads to thread_y and thread_z";
  auto branch = dyn_cast<IfOp>(stage->getParentOp());
  Operation *inner =
      branch && !branch.getElseBlock() ? branch : stage.getOperation();
  for (; loops.size() < 5; inner = inner->getParentOp()) {
    auto loop = dyn_cast<ForOp>(inner->getParentOp());
    if (!loop || !llvm::hasSingleElement(*loop.getBody()) ||
        loop.getLower() != 0 || !loop.getUpper().asConstant())
      return refuse()
             << "the loops of its tile were changed, or hold another stage";
    loops.insert(loops.begin(), loop);
  }
  if (loops[1].getUpper().getConstantTerm() % 2 != 0 ||
      loops[2].getUpper() != 2 || loops[3].getUpper() != 2 ||
      loops[4].getUpper() != tile.depth)
    return refuse() << "the loops of its tile were changed";
  auto index = [&](size_t level) {
    return Expr::of(Value(loops[level].getIndex()));
  };
  own = {Expr::of(kernel.getId(LoopKind::ThreadX)),
         index(0),
         index(1),
         index(2),
         index(3),
         index(4)};
  facts = Facts::at(&loops.back().getBody()->front());

  guard = dropImplied(stage.getDomain(), facts);
  if (branch)
    llvm::append_range(guard, branch.getConditions());
  for (const Condition &condition : guard)
    if (moved(condition.expr, Point()) != condition.expr)
      return refuse() << "its tile is ragged, since it runs only where "
                      << condition.str() << "; 'sched.as_matmul' pads it";
  return success();
}

LogicalResult TileLowering::findOperands(const Contraction &contraction) {
  Point asLhs{own.lane - mod(own.lane, 4), own.i, 0, own.half, 0, own.k};
  Point asRhs{mod(own.lane, 4), 0, own.j, 0, own.pair, own.k};
  for (const Contraction::Operand &input : {contraction.lhs, contraction.rhs}) {
    auto load = input.value.getDefiningOp<LoadOp>();
    if (!load || load->getParentOp() != stage ||
        getScope(load.getBuffer()) == Scope::Local)
      return refuse() << "each operand must be read from a shared or global "
                         "buffer, as it is";
    operands.push_back({*Access::of(load), input.isUnsigned, Side::Lhs});
  }
  auto fits = [&] {
    return isSameAt(operands[0].access, asLhs) &&
           isSameAt(operands[1].access, asRhs);
  };
  if (!fits())
    std::swap(operands[0], operands[1]);
  if (!fits())
    return refuse() << "one operand must not move with the rows, and the other "
                       "not with the columns";
  operands[1].side = Side::Rhs;

  sum = *Access::of(contraction.accumulator.store);
  Point atFirstK = own;
  atFirstK.k = 0;
  bool areOutputsApart =
      llvm::all_of(ArrayRef(loops).drop_back(), [&](ForOp loop) {
        Expr delta = Expr::of(Value(loop.getIndex()));
        return !Overlap(sum, sum, loop).mayDiffer(delta, delta);
      });
  if (!isSameAt(sum, atFirstK) || !areOutputsApart)
    return refuse() << "it must reduce over the K of its tile, and over "
                       "neither the rows nor the columns";
  return success();
}

LogicalResult TileLowering::plan() {
  FailureOr<Contraction> contraction = Contraction::recognize(stage);
  if (failed(contraction) || !contraction->tile || stage.hasInit())
    return refuse()
           << "it is no sum of products that a tensor core computes, or "
              "its init is not lowered yet";
  tile = *contraction->tile;
  return success(succeeded(findLoops()) &&
                 succeeded(findOperands(*contraction)));
}

/// Element `k` of the row or column `position`, of the 16 of one tile.
Access TileLowering::getElement(const Operand &operand, const Expr &tileIndex,
                                const Expr &position, const Expr &k) const {
  Expr high = floorDiv(position, 8), low = mod(position, 8);
  return moved(operand.access,
               operand.side == Side::Lhs
                   ? Point{low * 4, tileIndex, 0, high, 0, k}
                   : Point{floorDiv(low, 2), 0, tileIndex * 2 + high, 0,
                           mod(low, 2), k});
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
  Location loc = builder.getLoc();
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

  // The stage stays, empty, so that the proof still counts its iterations.
  stage.getBody()->clear();
  loop::kTensorize.remove(stage);
  for (ForOp loop : loops)
    loop.setKind(LoopKind::Serial);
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
      auto primitive = dyn_cast<LocationAttr>(mark);
      TileLowering lowering(stage,
                            primitive ? Location(primitive) : stage.getLoc());
      if (failed(lowering.plan()))
        return signalPassFailure();
      lowering.apply();
    }
  }
};
} // namespace
