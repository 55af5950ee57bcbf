//===- AsMatmul.cpp - A sum of products as a matmul of whole tiles --------===//
//
// The axes of each kind are fused into one of batch, M, N and K, and both
// operands are copied into matrices that are padded to whole tiles. With tiles
// of 16, 16 and 32, `C[i, j] += A[i, k] * B[k, j]` over 10 x 20 x 30 becomes:
//
//   C.lhs       16 x 32        A, or 0
//   C.rhs       32 x 32        B, or 0
//   C.product   16 x 32 x 32   the GEMM, which needs no guard
//   C           10 x 20        the init plus the product
//
// For a convolution, the copy of the image is im2col. Moved into the product's
// loops it is never stored whole, which gives an implicit GEMM.
//
// Both operands are padded with zeros, so no padding is multiplied by an
// infinity or a NaN in an output that is kept.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessPatterns.h"
#include "mlir/IR/Matchers.h"
#include "selvage/Analysis/Reduction/Contraction.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kMaxTile = int64_t{1} << 20;

namespace {
/// The axes of one kind, fused.
struct Dimension {
  std::string name;
  Contraction::Axes axes;
  Expr extent;
  Expr padded;
};
using Dimensions = SmallVector<const Dimension *, 4>;

class Restatement {
public:
  template <typename Op>
  Restatement(Op op, StageOp stage, const Contraction &contraction);

  /// In the order of the op's results.
  std::array<StageOp, 4> build();

private:
  Dimension fuse(StringRef name, ArrayRef<unsigned> axes, int64_t tile);
  Dimensions withBatch(ArrayRef<const Dimension *> dimensions) const;
  StageOp addStage(const Twine &name, const Dimensions &dimensions,
                   Expr Dimension::*extent);
  Value addBuffer(StageOp writer, Type element, const Dimensions &dimensions);
  Exprs getOldPoint(const Dimensions &dimensions, ArrayRef<Expr> indices);
  Value addZero(Type type);
  Value cloneOperand(Value operand, ArrayRef<Expr> point);
  StageOp buildCopy(StringRef suffix, Value operand,
                    const Dimensions &dimensions);
  StageOp buildProduct(ArrayRef<StageOp> copies, ArrayRef<Dimensions> layouts);
  Value addInit(Value sum, ArrayRef<Expr> point);
  StageOp buildOutput(StageOp product);

  StageOp stage;
  const Contraction &contraction;
  ImplicitLocOpBuilder builder;
  Location primitive;
  Dimension batch, rows, columns, depth;
};
} // namespace

template <typename Op>
Restatement::Restatement(Op op, StageOp stage, const Contraction &contraction)
    : stage(stage), contraction(contraction), builder(stage.getLoc(), stage),
      primitive(op.getLoc()), batch(fuse("vb", contraction.batch, 1)),
      rows(fuse("vm", contraction.rows, op.getRowsAttr().getInt())),
      columns(fuse("vn", contraction.columns, op.getColumnsAttr().getInt())),
      depth(fuse("vk", contraction.depth, op.getDepthAttr().getInt())) {}

Dimension Restatement::fuse(StringRef name, ArrayRef<unsigned> axes,
                            int64_t tile) {
  Expr extent = product(getExtents(stage, axes));
  return {name.str(), Contraction::Axes(axes), extent,
          ceilDiv(extent, tile) * tile};
}

Dimensions
Restatement::withBatch(ArrayRef<const Dimension *> dimensions) const {
  Dimensions all(dimensions);
  if (!batch.axes.empty())
    all.insert(all.begin(), &batch);
  return all;
}

/// An empty stage in loops of its own, which `builder` enters.
StageOp Restatement::addStage(const Twine &name, const Dimensions &dimensions,
                              Expr Dimension::*extent) {
  bool isProduct = dimensions.size() == withBatch({}).size() + 3;
  auto axes = llvm::map_to_vector(dimensions, [&](const Dimension *one) {
    return Axis{one->name, 0, one->*extent, isProduct && one == &depth};
  });
  builder.setInsertionPoint(getRoot(stage));
  auto added = StageOp::create(builder, builder.getLoc(), name.str(), axes,
                               getBranch(stage));
  place(added, NestPlan::whole(added), OpBuilder(getRoot(stage)), primitive);
  builder.setInsertionPointToEnd(added.getBody());
  return added;
}

Value Restatement::addBuffer(StageOp writer, Type element,
                             const Dimensions &dimensions) {
  OpBuilder before(getRoot(writer));
  return AllocOp::create(
      before, builder.getLoc(), writer.getStageName(), element,
      llvm::map_to_vector(dimensions,
                          [](const Dimension *one) { return one->padded; }));
}

/// The point of the original stage at `indices` of the fused `dimensions`. The
/// axes that those leave out are 0.
Exprs Restatement::getOldPoint(const Dimensions &dimensions,
                               ArrayRef<Expr> indices) {
  Exprs point(stage.getReduces().size());
  for (auto [dimension, index] : llvm::zip_equal(dimensions, indices))
    if (!dimension->axes.empty())
      for (auto [axis, digit] : llvm::zip_equal(
               dimension->axes,
               delinearize(index, getExtents(stage, dimension->axes))))
        point[axis] = digit;
  return point;
}

Value Restatement::addZero(Type type) {
  OpBuilder top =
      OpBuilder::atBlockBegin(&stage->getParentOfType<func::FuncOp>().front());
  return arith::ConstantOp::create(top, builder.getLoc(),
                                   top.getZeroAttr(type));
}

Value Restatement::cloneOperand(Value operand, ArrayRef<Expr> point) {
  IRMapping copies = cloneAt(builder, *stage.getBody(), point);
  copies.lookup(StoreOp(contraction.accumulator.store).getOperation())->erase();
  return copies.lookupOrDefault(operand);
}

/// Numbers the inputs that are left in `stage` from 0, in their old order.
static void renumberInputs(StageOp stage) {
  std::map<uint64_t, SmallVector<LoadOp>> inputs;
  stage.walk([&](LoadOp load) {
    if (std::optional<uint64_t> input = load.getInput())
      inputs[*input].push_back(load);
  });
  for (auto [number, entry] : llvm::enumerate(inputs))
    for (LoadOp load : entry.second)
      load.setInput(number);
}

StageOp Restatement::buildCopy(StringRef suffix, Value operand,
                               const Dimensions &dimensions) {
  auto function = stage->getParentOfType<func::FuncOp>();
  StageOp copy = addStage(getFreshName(function, stage.getStageName() + suffix),
                          dimensions, &Dimension::padded);
  Exprs indices = getAxisValues(*copy.getBody());
  Conditions isInside;
  for (auto [dimension, index] : llvm::zip_equal(dimensions, indices))
    if (!Facts::at(getRoot(stage))
             .proves(Condition::eq(dimension->extent, dimension->padded)))
      isInside.push_back(Condition::lt(index, dimension->extent));

  Exprs point = getOldPoint(dimensions, indices);
  Value value;
  if (isInside.empty()) {
    value = cloneOperand(operand, point);
  } else {
    auto branch = IfOp::create(builder, builder.getLoc(), isInside,
                               /*withElse=*/true, operand.getType());
    builder.setInsertionPointToStart(branch.getThenBlock());
    branch.getThenBlock()->getTerminator()->setOperands(
        cloneOperand(operand, point));
    branch.getElseBlock()->getTerminator()->setOperands(
        addZero(operand.getType()));
    builder.setInsertionPointAfter(branch);
    value = branch.getResult(0);
  }
  StoreOp::create(builder, builder.getLoc(), value,
                  addBuffer(copy, operand.getType(), dimensions), indices);
  eraseDeadOps(copy);
  renumberInputs(copy);
  return copy;
}

StageOp Restatement::buildProduct(ArrayRef<StageOp> copies,
                                  ArrayRef<Dimensions> layouts) {
  Location loc = builder.getLoc();
  Dimensions all = withBatch({&rows, &columns, &depth});
  Dimensions outputs = withBatch({&rows, &columns});
  StageOp product =
      addStage(getFreshName(stage->getParentOfType<func::FuncOp>(),
                            stage.getStageName() + ".product"),
               all, &Dimension::padded);
  auto pick = [&](const Dimensions &dimensions) {
    Exprs axes = getAxisValues(*builder.getInsertionBlock());
    return llvm::map_to_vector(dimensions, [&](const Dimension *one) {
      return axes[llvm::find(all, one) - all.begin()];
    });
  };
  const Accumulator &old = contraction.accumulator;
  Type type = old.getNew().getType();
  Value sums = addBuffer(product, type, outputs);

  SmallVector<Value, 2> operands;
  for (auto [copy, layout] : llvm::zip_equal(copies, layouts)) {
    auto load = LoadOp::create(builder, loc, getWrittenBuffers(copy).front(),
                               pick(layout));
    load.setInput(operands.size());
    operands.push_back(load);
  }
  Value sum =
      contraction.buildStep(builder, operands[0], operands[1],
                            LoadOp::create(builder, loc, sums, pick(outputs)));
  StoreOp::create(builder, loc, sum, sums, pick(outputs));
  builder.setInsertionPointToEnd(product.addInit());
  StoreOp::create(builder, loc, addZero(type), sums, pick(outputs));
  return product;
}

/// `sum`, plus what the output at `point` started from.
Value Restatement::addInit(Value sum, ArrayRef<Expr> point) {
  const Accumulator &old = contraction.accumulator;
  Value start;
  if (StoreOp init = findInitStore(stage, old)) {
    if (matchPattern(init.getValue(), m_Zero()) ||
        matchPattern(init.getValue(), m_PosZeroFloat()))
      return sum;
    IRMapping copies = cloneAt(builder, stage.getInit().front(), point);
    start = copies.lookupOrDefault(init.getValue());
    copies.lookup(init.getOperation())->erase();
  } else {
    start = LoadOp::create(builder, builder.getLoc(), old.getBuffer(),
                           evaluate(toPattern(old.getIndices()), point));
  }
  if (isa<FloatType>(sum.getType()))
    return arith::AddFOp::create(builder, start, sum);
  return arith::AddIOp::create(builder, start, sum);
}

StageOp Restatement::buildOutput(StageOp product) {
  Location loc = builder.getLoc();
  Dimensions dimensions = withBatch({&rows, &columns});
  StageOp output =
      addStage(stage.getStageName(), dimensions, &Dimension::extent);
  kSource.set(output, kSource.get(stage));
  Exprs indices = getAxisValues(*output.getBody());
  Exprs point = getOldPoint(dimensions, indices);
  auto sum =
      LoadOp::create(builder, loc, getWrittenBuffers(product).front(), indices);
  const Accumulator &old = contraction.accumulator;
  StoreOp::create(builder, loc, addInit(sum, point), old.getBuffer(),
                  evaluate(toPattern(old.getIndices()), point));
  eraseDeadOps(output);
  output.walk([](LoadOp load) { load.removeInputAttr(); });
  sum.setInput(0);
  return output;
}

std::array<StageOp, 4> Restatement::build() {
  // A copy is K-major if its source is, so both are contiguous along one axis.
  auto getLayout = [&](const Contraction::Operand &operand, Dimension &own) {
    return operand.isKMajor ? withBatch({&own, &depth})
                            : withBatch({&depth, &own});
  };
  Dimensions layouts[] = {getLayout(contraction.lhs, rows),
                          getLayout(contraction.rhs, columns)};
  StageOp lhs = buildCopy(".lhs", contraction.lhs.value, layouts[0]);
  StageOp rhs = buildCopy(".rhs", contraction.rhs.value, layouts[1]);
  StageOp product = buildProduct({lhs, rhs}, layouts);
  return {lhs, rhs, product, buildOutput(product)};
}

static LogicalResult checkStage(StageOp stage, const Refuser &refuse) {
  if (failed(checkRestatable(stage, refuse)))
    return failure();
  for (const Axis &axis : stage.getAxes())
    if (dependsOnMemory(axis.extent))
      return refuse("the extent of '" + axis.name + "' is read from memory",
                    stage.getLoc(), "the stage is here");
  return success();
}

template <typename Op>
static LogicalResult restate(Op op, Handles &handles) {
  StageOp stage = handles.getStage(op.getStage());
  Refuser refuse(op.getLoc(), "restate " + describe(stage) + " as a matmul");
  for (uint64_t tile : {op.getRows(), op.getColumns(), op.getDepth()})
    if (tile < 1 || tile > kMaxTile)
      return refuse("each side of a tile must be from 1 to " + Twine(kMaxTile));
  FailureOr<Contraction> contraction = Contraction::recognize(stage);
  if (failed(contraction) || failed(findAccumulators(stage)))
    return refuse("it must add the product of two operands to one output",
                  stage.getLoc(), "the stage is here");
  if (failed(checkStage(stage, refuse)))
    return failure();
  if constexpr (std::is_same_v<Op, AsBatchMatmulOp>)
    contraction->batchOuterAxes(stage);
  for (auto [result, added] : llvm::zip_equal(
           op.getResults(), Restatement(op, stage, *contraction).build()))
    handles.define(result, added);
  handles.erase(getOwnNest(stage));
  return success();
}

LogicalResult sched::apply(AsMatmulOp op, Handles &handles) {
  return restate(op, handles);
}

LogicalResult sched::apply(AsBatchMatmulOp op, Handles &handles) {
  return restate(op, handles);
}
