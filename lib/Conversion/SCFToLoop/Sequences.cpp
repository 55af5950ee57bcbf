//===- Sequences.cpp - A loop over slices that data chooses ---------------===//

#include "Sequences.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace selvage::importing;
using Predicate = arith::CmpIPredicate;
using utils::IteratorType;

static SetVector<Value> getInputs(Operation *op) {
  SetVector<Value> inputs(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), inputs);
  return inputs;
}

Sequences::Sequences(LoopLikeOpInterface loop)
    : loop(loop), b(loop.getLoc(), loop),
      body(loop.getLoopRegions().front()->front()) {}

bool Sequences::isInside(Value value) const {
  return loop->isAncestor(value.getParentBlock()->getParentOp());
}

OpFoldResult Sequences::findSize(Value tensor, unsigned dimension) {
  if (!isInside(tensor) ||
      !cast<ShapedType>(tensor.getType()).isDynamicDim(dimension))
    return tensor::getMixedSize(b, b.getLoc(), tensor, dimension);
  if (auto empty = tensor.getDefiningOp<tensor::EmptyOp>())
    return empty.getMixedSizes()[dimension];
  if (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>();
      slice && slice.getDroppedDims().none())
    return slice.getMixedSizes()[dimension];
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>())
    return findSize(cast.getSource(), dimension);
  if (auto op = tensor.getDefiningOp<DestinationStyleOpInterface>())
    return findSize(op.getTiedOpOperand(cast<OpResult>(tensor))->get(),
                    dimension);
  return {};
}

/// False if the body has an effect, or a scalar needs one of its tensors.
bool Sequences::findVarying() {
  for (auto size : llvm::make_early_inc_range(body.getOps<tensor::DimOp>())) {
    std::optional<int64_t> which = size.getConstantIndex();
    if (!which || *which < 0 || *which >= size.getSource().getType().getRank())
      return false;
    if (OpFoldResult known = findSize(size.getSource(), *which)) {
      size.replaceAllUsesWith(
          getValueOrCreateConstantIndexOp(b, size.getLoc(), known));
      size.erase();
    }
  }
  IRRewriter rewriter(loop);
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, loop);
  varying.insert_range(body.getArguments());
  for (Operation &op : body.without_terminator()) {
    SetVector<Value> inputs = getInputs(&op);
    bool isScalar =
        llvm::none_of(op.getResultTypes(), llvm::IsaPred<ShapedType>);
    if (!isMemoryEffectFree(&op) ||
        (isScalar && llvm::any_of(inputs, [&](Value input) {
           return isa<ShapedType>(input.getType()) && isInside(input);
         })))
      return false;
    if (llvm::any_of(inputs, [&](Value input) { return varies(input); }))
      varying.insert_range(op.getResults());
  }
  return true;
}

std::optional<Window> Sequences::findWindow(Slice slice) const {
  SmallVector<OpFoldResult> offsets = slice.getMixedOffsets(),
                            sizes = slice.getMixedSizes();
  auto moving = llvm::filter_to_vector(
      llvm::seq<unsigned>(sizes.size()),
      [&](unsigned d) { return varies(offsets[d]) || varies(sizes[d]); });
  if (moving.size() != 1 || !slice.hasUnitStride())
    return std::nullopt;
  return Window{moving[0], offsets[moving[0]], sizes[moving[0]]};
}

Sequences::Slice Sequences::findInsertion(BlockArgument carried) {
  if (auto forall = dyn_cast<scf::ForallOp>(*loop)) {
    SmallVector<Operation *> inserts = forall.getCombiningOps(carried);
    return inserts.size() == 1 ? dyn_cast<Slice>(inserts.front()) : Slice();
  }
  auto insert = loop.getTiedLoopYieldedValue(carried)
                    ->get()
                    .getDefiningOp<tensor::InsertSliceOp>();
  return insert && insert.getDest() == carried ? Slice(insert) : Slice();
}

bool Sequences::recognize() {
  if (!isa<scf::ForOp, scf::ForallOp>(*loop) || loop->getNumResults() == 0 ||
      !isZeroInteger(loop.getSingleLowerBound().value_or(b.getIndexAttr(1))) ||
      !isOneInteger(loop.getSingleStep().value_or(b.getIndexAttr(0))) ||
      !body.getArgument(0).getType().isIndex() ||
      body.getOps<tensor::ExtractOp>().empty() || !findVarying())
    return false;
  Slice insert = findInsertion(loop.getRegionIterArgs().front());
  std::optional<Window> inserted = insert ? findWindow(insert) : std::nullopt;
  if (!inserted)
    return false;
  rows = *inserted;
  rows.extent = findSize(loop.getInits().front(), rows.dimension);
  keys = rows;
  for (auto slice : body.getOps<tensor::ExtractSliceOp>())
    if (std::optional<Window> window = findWindow(slice);
        window && keys == rows && !isInside(slice.getSource())) {
      keys = *window;
      keys.extent = findSize(slice.getSource(), keys.dimension);
    }
  SetVector<Value> sources;
  if (varies(keys.size))
    sources.insert(cast<Value>(keys.size));
  for (size_t next = 0; next < sources.size(); ++next)
    if (Operation *op = sources[next].getDefiningOp();
        op && varies(sources[next])) {
      if (isa<tensor::ExtractOp>(op))
        return true;
      sources.insert_range(getInputs(op));
    }
  return false;
}

/// Computes a value of the body again.
Value Sequences::copy(OpBuilder &at, OpFoldResult value, IRMapping &known) {
  auto old = dyn_cast<Value>(value);
  if (!old)
    return getValueOrCreateConstantIndexOp(at, b.getLoc(), value);
  if (!isInside(old) || known.contains(old))
    return known.lookupOrDefault(old);
  for (Value input : getInputs(old.getDefiningOp()))
    copy(at, input, known);
  at.clone(*old.getDefiningOp(), known);
  return known.lookup(old);
}

OpFoldResult Sequences::hoist(OpFoldResult value) {
  if (!value || varies(value))
    return {};
  return isa<Value>(value) ? copy(b, value, hoisted) : value;
}

void Sequences::findOwners() {
  Type number = b.getI64Type();
  Value none = arith::ConstantIntOp::create(b, number, -1);
  Value start =
      linalg::FillOp::create(
          b, none, Value(tensor::EmptyOp::create(b, rows.extent, number)))
          .getResult(0);
  Value count =
      arith::MaxSIOp::create(b, copy(b, *loop.getSingleUpperBound(), hoisted),
                             arith::ConstantIndexOp::create(b, 0));
  Value iterations =
      tensor::EmptyOp::create(b, getAsOpFoldResult(count), number);
  auto search = [&](OpBuilder &builder, Location loc, ValueRange elements) {
    ImplicitLocOpBuilder at(loc, builder);
    IRMapping known;
    Value iteration = linalg::IndexOp::create(at, 1);
    known.map(body.getArgument(0), iteration);
    for (const Window &window : {rows, keys}) {
      Value offset = copy(at, window.offset, known),
            size = copy(at, window.size, known),
            extent = copy(at, window.extent, known);
      Value room = arith::SubIOp::create(at, extent, offset);
      Value starts = arith::CmpIOp::create(at, Predicate::ule, offset, extent);
      Value fits = arith::CmpIOp::create(at, Predicate::ule, size, room);
      cf::AssertOp::create(at, arith::AndIOp::create(at, starts, fits),
                           "an index is outside its buffer");
    }
    Value row = linalg::IndexOp::create(at, 0);
    Value position =
        arith::SubIOp::create(at, row, copy(at, rows.offset, known));
    Value covers = arith::CmpIOp::create(at, Predicate::ult, position,
                                         copy(at, rows.size, known));
    Value own = arith::SelectOp::create(
        at, covers, arith::IndexCastOp::create(at, number, iteration), none);
    linalg::YieldOp::create(
        at, Value(arith::MaxSIOp::create(at, elements.back(), own)));
  };
  AffineMap both = b.getMultiDimIdentityMap(2);
  auto op = linalg::GenericOp::create(
      b, start.getType(), iterations, start,
      ArrayRef{both.getSubMap(1), both.getSubMap(0)},
      ArrayRef{IteratorType::parallel, IteratorType::reduction}, search);
  owners = op.getResult(0);
}

static Value hasOwner(OpBuilder &at, Location loc, Value owner) {
  return arith::CmpIOp::create(
      at, loc, Predicate::sge, owner,
      arith::ConstantIntOp::create(at, loc, owner.getType(), 0));
}

Value Sequences::mapRows(Type type, Compute compute) {
  Value empty = tensor::EmptyOp::create(b, rows.extent, type);
  auto choose = [&](OpBuilder &at, Location loc, ValueRange elements) {
    auto branch = scf::IfOp::create(
        at, loc, hasOwner(at, loc, elements[0]),
        [&](OpBuilder &side, Location) {
          IRMapping known;
          known.map(body.getArgument(0),
                    arith::IndexCastOp::create(side, loc, side.getIndexType(),
                                               elements[0]));
          scf::YieldOp::create(side, loc, compute(side, known));
        },
        [&](OpBuilder &side, Location) {
          Value zero =
              arith::ConstantOp::create(side, loc, side.getZeroAttr(type));
          scf::YieldOp::create(side, loc, zero);
        });
    linalg::YieldOp::create(at, loc, branch.getResults());
  };
  return linalg::GenericOp::create(
             b, empty.getType(), owners, empty,
             SmallVector<AffineMap>(2, b.getMultiDimIdentityMap(1)),
             IteratorType::parallel, choose)
      .getResult(0);
}

Value Sequences::getForRows(OpFoldResult scalar) {
  auto value = dyn_cast<Value>(scalar);
  Value &known = forRows[scalar.getOpaqueValue()];
  if (!known)
    known = mapRows(value ? value.getType() : b.getIndexType(),
                    [&](OpBuilder &at, IRMapping &mapping) {
                      return copy(at, scalar, mapping);
                    });
  return known;
}

Value Sequences::getKeyEnds() {
  if (!keyEnds)
    keyEnds = mapRows(b.getIndexType(), [&](OpBuilder &at, IRMapping &known) {
      Value offset = copy(at, keys.offset, known);
      return arith::AddIOp::create(at, b.getLoc(), offset,
                                   copy(at, keys.size, known));
    });
  return keyEnds;
}

Value Sequences::selectRows(Value inserted, Value old, unsigned dimension) {
  Value empty = tensor::EmptyOp::create(
      b, tensor::getMixedSizes(b, b.getLoc(), old), getElementTypeOrSelf(old));
  auto rank = static_cast<unsigned>(cast<ShapedType>(old.getType()).getRank());
  AffineMap all = b.getMultiDimIdentityMap(rank);
  auto select = [&](OpBuilder &at, Location loc, ValueRange elements) {
    Value chosen = arith::SelectOp::create(
        at, loc, hasOwner(at, loc, elements[0]), elements[1], elements[2]);
    linalg::YieldOp::create(at, loc, chosen);
  };
  return linalg::GenericOp::create(
             b, empty.getType(), ValueRange{owners, inserted, old}, empty,
             ArrayRef{all.getSubMap(dimension), all, all, all},
             SmallVector<IteratorType>(rank, IteratorType::parallel), select)
      .getResult(0);
}
