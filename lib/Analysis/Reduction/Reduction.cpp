//===- Reduction.cpp - Recognizing a reduction's combiner -----------------===//
//
// Each accumulator either has a combiner of its own, or is part of a selection
// such as argmax. A selection whose ties depend on the order of iteration is
// made independent of it by carrying each iteration's serial position.
//
// The first maximum of [3, 7, 7, 1] is at position 1. Its halves give (7, 1)
// and (7, 2), and the merge keeps the lower position, whichever half comes
// first.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Reduction/Reduction.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Analysis/Reduction/Updates.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

//===----------------------------------------------------------------------===//
// Recognition
//===----------------------------------------------------------------------===//

/// The flags that a partial result or an identity could break.
static constexpr auto kOrderedFloatFlags =
    arith::FastMathFlags::nnan | arith::FastMathFlags::ninf;

static bool hasOrderedFlags(Operation *op) {
  if (auto integer = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    return integer.hasNoSignedWrap() || integer.hasNoUnsignedWrap();
  auto floating = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr flags =
      floating ? floating.getFastMathFlagsAttr() : nullptr;
  return flags && bitEnumContainsAny(flags.getValue(), kOrderedFloatFlags);
}

void selvage::dropOrderedFlags(Operation *op) {
  if (!hasOrderedFlags(op))
    return;
  MLIRContext *context = op->getContext();
  if (auto floating = dyn_cast<arith::ArithFastMathInterface>(op)) {
    auto rest = bitEnumClear(floating.getFastMathFlagsAttr().getValue(),
                             kOrderedFloatFlags);
    op->setAttr(floating.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(context, rest));
    return;
  }
  op->setAttr(cast<arith::ArithIntegerOverflowFlagsInterface>(op)
                  .getIntegerOverflowAttrName(),
              arith::IntegerOverflowFlagsAttr::get(
                  context, arith::IntegerOverflowFlags::none));
}

static SmallVector<Value> getOldValues(ArrayRef<Accumulator> accumulators) {
  return llvm::map_to_vector(accumulators, std::mem_fn(&Accumulator::getOld));
}

/// Whether a partial result could show other than by being stored.
static bool isObserved(const DenseSet<Value> &derived) {
  return llvm::any_of(derived, [](Value value) {
    return llvm::any_of(value.getUsers(), [](Operation *user) {
      return !isa<StoreOp>(user) && !isMemoryEffectFree(user);
    });
  });
}

FailureOr<Reduction> Reduction::recognize(StageOp stage) {
  if (failed(findAccumulators(stage)))
    return failure();
  return recognizeUpdates(stage);
}

FailureOr<Reduction> Reduction::recognizeUpdates(StageOp stage) {
  auto accumulators = findUpdates(stage);
  if (failed(accumulators))
    return failure();
  SmallVector<Value> olds = getOldValues(*accumulators);
  if (olds.empty() || llvm::is_contained(olds, Value()))
    return failure();
  DenseSet<Value> derived = findDerivedValues(*stage.getBody(), olds);
  if (isObserved(derived))
    return failure();

  std::optional<Updates> updates = Updates::match(
      stage, *accumulators, olds,
      llvm::map_to_vector(*accumulators, std::mem_fn(&Accumulator::getNew)),
      derived);
  if (!updates)
    return failure();

  Reduction reduction;
  reduction.stage = stage;
  reduction.accumulators = *accumulators;
  llvm::append_range(reduction.types, ValueRange(olds).getTypes());
  reduction.combiners = updates->combiners;
  reduction.selections = updates->selections;
  reduction.orderFree =
      llvm::all_of(updates->selections, std::mem_fn(&Selection::isOrderFree)) &&
      llvm::none_of(derived, [](Value value) {
        return hasOrderedFlags(value.getDefiningOp());
      });
  return reduction;
}

SmallVector<Value> Reduction::buildIdentity(OpBuilder &builder,
                                            Location loc) const {
  return Updates{combiners, selections}.buildIdentity(builder, loc, types);
}

SmallVector<Value> Reduction::buildMerge(OpBuilder &builder, Location loc,
                                         ValueRange earlier,
                                         ValueRange later) const {
  return Updates{combiners, selections}.buildMerge(builder, loc, earlier,
                                                   later);
}

std::string Reduction::str() const {
  return Updates{combiners, selections}.str();
}

//===----------------------------------------------------------------------===//
// Breaking ties
//===----------------------------------------------------------------------===//

namespace {
/// The position of an iteration in the serial loop over the axes that reduce.
struct Position {
  Expr index;
  /// The bits of a signed integer that holds one more than any position.
  unsigned bits = 64;

  explicit Position(StageOp stage) {
    SmallVector<Expr> indices, extents;
    for (auto [value, axis] :
         llvm::zip(stage.getBody()->getArguments(), stage.getAxes())) {
      if (!axis.reduces)
        continue;
      indices.push_back(Expr::of(Value(value)));
      extents.push_back(axis.extent);
    }
    index = linearize(indices, extents);
    if (auto count = Facts::at(stage).getRange(product(extents)).upper)
      bits = APInt(64, *count, /*isSigned=*/true).getSignificantBits();
  }
};
} // namespace

/// Whether a payload is the position already, with an init that ranks as
/// earlier than every iteration. Most argmaxes then need no further buffer.
static bool holdsPosition(StageOp stage, const Position &position,
                          const Accumulator &payload, Value candidate) {
  StoreOp init = findInitStore(stage, payload);
  APInt start;
  if (!init || !matchPattern(init.getValue(), m_ConstantInt(&start)) ||
      start.isStrictlyPositive() || start.isMinSignedValue() ||
      start.getBitWidth() < position.bits)
    return false;
  if (isa_and_present<arith::IndexCastOp, arith::IndexCastUIOp>(
          candidate.getDefiningOp()))
    candidate = candidate.getDefiningOp()->getOperand(0);
  return candidate.getType().isIndex() && Expr::of(candidate) == position.index;
}

/// A buffer of the same shape as `buffer`, which lives as long.
static Value allocateBeside(Value buffer, StringRef name, Type type,
                            Location loc) {
  OpBuilder builder(buffer.getContext());
  builder.setInsertionPointAfterValue(buffer);
  auto fresh = AllocOp::create(builder, loc, name, type, getSizes(buffer));
  // The attributes tell whether a schedule has yet to place and shrink it.
  if (auto model = buffer.getDefiningOp<AllocOp>();
      model && !isReturned(model)) {
    fresh.setScope(model.getScope());
    fresh->setDiscardableAttrs(model->getDiscardableAttrDictionary());
  }
  return fresh;
}

/// Adds an accumulator for the position, whose update stores the candidate.
static Accumulator addPosition(StageOp stage, const Position &position,
                               const Accumulator &key) {
  Location loc = stage.getLoc();
  auto builder = OpBuilder::atBlockEnd(stage.getBody());
  Type lane = builder.getIntegerType(position.bits <= 32 ? 32 : 64);
  auto vector = dyn_cast<VectorType>(key.getOld().getType());
  Type type = vector ? vector.clone(lane) : lane;
  Value buffer = allocateBeside(
      key.getBuffer(), (stage.getStageName() + ".position").str(), type, loc);

  SmallVector<Expr> indices = key.getIndices();
  Value candidate = arith::IndexCastOp::create(
      builder, loc, lane, IndexOp::create(builder, loc, position.index));
  if (vector)
    candidate = vector::BroadcastOp::create(builder, loc, type, candidate);
  auto load = LoadOp::create(builder, loc, buffer, indices);
  auto store = StoreOp::create(builder, loc, candidate, buffer, indices);

  Block *init = stage.hasInit() ? &stage.getInit().front() : stage.addInit();
  for (auto [inBody, inInit] :
       llvm::zip(stage.getBody()->getArguments(), init->getArguments()))
    for (Expr &index : indices)
      index = index.replace(inBody, Expr::of(Value(inInit)));
  builder.setInsertionPointToEnd(init);
  StoreOp::create(builder, loc,
                  buildIdentity(builder, loc, Identity::AllOnes, type), buffer,
                  indices);
  return {load, store};
}

/// Breaks by position the ties that the order of iteration decided.
static void settleTies(StageOp stage, Selection &selection,
                       SmallVectorImpl<Accumulator> &accumulators) {
  Position position(stage);
  const auto *found = llvm::find_if(selection.payloads, [&](unsigned payload) {
    return holdsPosition(stage, position, accumulators[payload],
                         selection.candidates[payload]);
  });
  unsigned payload =
      found == selection.payloads.end() ? accumulators.size() : *found;
  if (payload == accumulators.size()) {
    accumulators.push_back(
        addPosition(stage, position, accumulators[selection.key]));
    selection.candidates.resize(payload);
    selection.candidates.push_back(accumulators.back().getNew());
  }
  breakTiesBy(selection, payload);
}

/// Replaces the updates of the members by the selection's own merge.
static void rebuild(StageOp stage, const Selection &selection,
                    MutableArrayRef<Accumulator> accumulators) {
  auto builder = OpBuilder::atBlockEnd(stage.getBody());
  SmallVector<Value> results(accumulators.size());
  selection.buildMerge(builder, stage.getLoc(), getOldValues(accumulators),
                       selection.candidates, results);
  // All stores move, because their order numbers the stage's outputs.
  for (auto [accumulator, result] : llvm::zip(accumulators, results)) {
    accumulator.store->moveBefore(stage.getBody(), stage.getBody()->end());
    if (result)
      accumulator.store.getValueMutable().assign(result);
  }
}

FailureOr<Reduction> Reduction::makeOrderFree() const {
  if (orderFree)
    return *this;
  StageOp target = stage;
  SmallVector<Accumulator> updated = accumulators;
  for (Selection selection : selections) {
    if (!selection.isOrderFree())
      settleTies(target, selection, updated);
    rebuild(target, selection, updated);
  }
  DenseSet<Value> derived =
      findDerivedValues(*target.getBody(), getOldValues(updated));
  for (Value value : derived)
    dropOrderedFlags(value.getDefiningOp());
  for (Operation &op :
       llvm::make_early_inc_range(llvm::reverse(*target.getBody())))
    if (!isa<LoadOp>(op) && isOpTriviallyDead(&op))
      op.erase();
  return recognizeUpdates(target);
}

FailureOr<Reduction> selvage::breakTiesByPosition(StageOp stage) {
  FailureOr<Reduction> reduction = Reduction::recognize(stage);
  if (failed(reduction))
    return failure();
  return reduction->makeOrderFree();
}
