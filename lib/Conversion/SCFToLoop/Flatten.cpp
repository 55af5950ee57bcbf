//===- Flatten.cpp - A loop over packed sequences, as whole tensors -------===//
//
// A dimension that is as long as a sequence becomes as long as its buffer. It
// is the *row* if it leads to the insertion, and the *key* if it is reduced on
// the way:
//
//   for b, in window w          w[i] = the last window that covers row i
//     q, k = Q[w], K[w]
//     s[i, j] = q[i] * k[j]     s[i, j] = Q[i] * K[j]
//     m[i] = max of s[i, j]     m[i] = max of s[i, j], for j in w[i]
//     Y[w] = m                  Y[i] = m[i], if a window covers it
//
// Such a reduction is a `Segment`, so a rule visits only its own keys.
//
//===----------------------------------------------------------------------===//

#include "Flatten.h"

#include "Sequences.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "mlir/Transforms/RegionUtils.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"

#include <map>

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;
using Predicate = arith::CmpIPredicate;
using utils::IteratorType;

namespace {
enum class Role : uint8_t { Plain, Row, Key };
using Roles = SmallVector<Role>;

/// Each method that gives a value gives null where the loop does not fit.
class Flattener : public Sequences {
public:
  using Sequences::Sequences;

  Value liftResult(BlockArgument carried, Value init);

  bool reducesKeys = false;

private:
  const Window &getWindow(Role role) const {
    return role == Role::Row ? rows : keys;
  }
  Value lift(Value tensor, const Roles &roles);
  Value liftShape(Value tensor, const Roles &roles);
  Value liftSlice(Slice slice, Value source, const Roles &roles);
  std::optional<Roles> findLoopRoles(OpResult result, const Roles &roles);
  Operation *liftStructured(linalg::LinalgOp op, const Roles &loops);
  void liftBody(linalg::LinalgOp op, const Roles &loops,
                ArrayRef<OpFoldResult> scalars, linalg::GenericOp lifted);

  std::map<std::pair<Operation *, Roles>, Operation *> liftedOps;
  /// An op may be lifted in several roles, but its name only once.
  DenseSet<Operation *> named;
};
} // namespace

/// An empty tensor.
Value Flattener::liftShape(Value tensor, const Roles &roles) {
  SmallVector<OpFoldResult> sizes;
  for (auto [d, role] : llvm::enumerate(roles))
    if (!sizes.emplace_back(role == Role::Plain ? hoist(findSize(tensor, d))
                                                : getWindow(role).extent))
      return {};
  return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(tensor));
}

Value Flattener::liftSlice(Slice slice, Value source, const Roles &roles) {
  ArrayRef<int64_t> shape = cast<ShapedType>(source.getType()).getShape();
  if (isInside(source) || shape.size() != roles.size() ||
      !slice.hasUnitStride())
    return {};
  SmallVector<OpFoldResult> offsets = slice.getMixedOffsets(),
                            sizes = slice.getMixedSizes();
  for (auto [role, offset, size, whole] :
       llvm::zip_equal(roles, offsets, sizes, shape)) {
    const Window &window = getWindow(role);
    if (role != Role::Plain && (Window{0, offset, size} != window ||
                                (ShapedType::isStatic(whole) &&
                                 getConstantIntValue(window.extent) > whole)))
      return {};
    offset = role == Role::Plain ? hoist(offset) : b.getIndexAttr(0);
    size = role == Role::Plain ? hoist(size) : window.extent;
    if (!offset || !size)
      return {};
  }
  return tensor::ExtractSliceOp::create(
      b, source, offsets, sizes,
      SmallVector<OpFoldResult>(shape.size(), b.getIndexAttr(1)));
}

/// The loops take the roles of the result's dimensions. One that reduces a
/// sequence is the key, which needs a row to choose its window.
std::optional<Roles> Flattener::findLoopRoles(OpResult result,
                                              const Roles &roles) {
  auto op = cast<linalg::LinalgOp>(result.getOwner());
  AffineMap map = op.getIndexingMapMatchingResult(result);
  if (!map.isProjectedPermutation())
    return std::nullopt;
  Roles loops(op.getNumLoops(), Role::Plain);
  for (auto [d, role] : llvm::enumerate(roles))
    loops[map.getDimPosition(d)] = role;
  for (auto [position, role] : llvm::enumerate(loops)) {
    Value operand;
    unsigned d = 0;
    if (map.isFunctionOfDim(position) ||
        failed(op.mapIterationSpaceDimToOperandDim(position, operand, d)))
      continue;
    OpFoldResult size = findSize(operand, d);
    if (!size || !varies(size))
      continue;
    if (size != keys.size || !llvm::is_contained(loops, Role::Row) ||
        llvm::is_contained(loops, Role::Key) ||
        op.getIteratorTypesArray()[position] != IteratorType::reduction)
      return std::nullopt;
    role = Role::Key;
  }
  return loops;
}

static std::optional<Roles> getRoles(AffineMap map, const Roles &loops) {
  Roles roles;
  for (AffineExpr index : map.getResults()) {
    auto plain = dyn_cast<AffineDimExpr>(index);
    roles.push_back(plain ? loops[plain.getPosition()] : Role::Plain);
    for (auto [position, role] : llvm::enumerate(loops))
      if (!plain && role != Role::Plain && index.isFunctionOfDim(position))
        return std::nullopt;
  }
  return roles;
}

static bool reduces(linalg::LinalgOp op, const Roles &loops, Role role) {
  return llvm::is_contained(llvm::zip(loops, op.getIteratorTypesArray()),
                            std::tuple(role, IteratorType::reduction));
}

/// `scalars` have become the first inputs of `lifted`, and then the ends of the
/// keys if it reduces those.
void Flattener::liftBody(linalg::LinalgOp op, const Roles &loops,
                         ArrayRef<OpFoldResult> scalars,
                         linalg::GenericOp lifted) {
  Block &block = lifted.getRegion().emplaceBlock();
  for (Value operand : lifted->getOperands())
    block.addArgument(getElementTypeOrSelf(operand), op.getLoc());
  auto getScalar = [&](OpFoldResult scalar) {
    return block.getArgument(llvm::find(scalars, scalar) - scalars.begin());
  };
  IRMapping known;
  visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *capture) {
    if (!varies(capture->get()))
      known.map(capture->get(), cast<Value>(hoist(capture->get())));
  });
  known.map(op.getBlock()->getArguments(),
            block.getArguments().take_back(op->getNumOperands()));
  for (OpFoldResult scalar : scalars)
    if (auto value = dyn_cast<Value>(scalar))
      known.map(value, getScalar(scalar));
  auto at = ImplicitLocOpBuilder::atBlockEnd(op.getLoc(), &block);
  for (Operation &inner : *op.getBlock())
    at.clone(inner, known);
  block.walk([&](linalg::IndexOp index) {
    Role role = loops[index.getDim()];
    if (role == Role::Plain)
      return;
    at.setInsertionPointAfter(index);
    auto own =
        arith::SubIOp::create(at, index, getScalar(getWindow(role).offset));
    index.getResult().replaceAllUsesExcept(own, own);
  });
  if (!reduces(op, loops, Role::Key))
    return;
  at.setInsertionPoint(block.getTerminator());
  Value key =
      linalg::IndexOp::create(at, llvm::find(loops, Role::Key) - loops.begin());
  Value isStarted =
      arith::CmpIOp::create(at, Predicate::sge, key, getScalar(keys.offset));
  Value isInWindow = arith::AndIOp::create(
      at, isStarted,
      arith::CmpIOp::create(at, Predicate::slt, key,
                            block.getArgument(scalars.size())));
  for (auto [updated, old] :
       llvm::zip_equal(block.getTerminator()->getOpOperands(),
                       lifted.getRegionOutputArgs()))
    updated.set(arith::SelectOp::create(at, isInWindow, updated.get(), old));
}

/// Whether the body may run for points of another sequence, whose values are
/// dropped.
static bool isHarmless(linalg::LinalgOp op) {
  WalkResult walk = op.getBlock()->walk([](Operation *inner) -> WalkResult {
    return success(isPure(inner) && !isa<tensor::ExtractOp>(inner) &&
                   !isa<LoopLikeOpInterface>(inner));
  });
  return !walk.wasInterrupted();
}

Operation *Flattener::liftStructured(linalg::LinalgOp op, const Roles &loops) {
  if (!op.hasPureTensorSemantics() || !isHarmless(op) ||
      reduces(op, loops, Role::Row))
    return nullptr;
  SmallVector<OpFoldResult> scalars;
  SetVector<Value> captures;
  getUsedValuesDefinedAbove(op->getRegions(), captures);
  for (Value capture : captures)
    if (!hoist(capture))
      scalars.push_back(capture);
  op.getBlock()->walk([&](linalg::IndexOp index) {
    if (Role role = loops[index.getDim()]; role != Role::Plain)
      scalars.push_back(getWindow(role).offset);
  });
  bool isMasked = reduces(op, loops, Role::Key);
  if (isMasked)
    scalars.push_back(keys.offset);
  reducesKeys |= isMasked;

  const Role *row = llvm::find(loops, Role::Row);
  if (row == loops.end() && !scalars.empty())
    return nullptr;
  SmallVector<Value> operands = llvm::map_to_vector(
      scalars, [&](OpFoldResult scalar) { return getForRows(scalar); });
  if (isMasked)
    operands.push_back(getKeyEnds());
  auto byRow = [&] {
    return b.getMultiDimIdentityMap(loops.size())
        .getSubMap(row - loops.begin());
  };
  SmallVector<AffineMap> maps;
  while (maps.size() < operands.size())
    maps.push_back(byRow());
  for (OpOperand &operand : op->getOpOperands()) {
    Value old = operand.get();
    AffineMap &map = maps.emplace_back(op.getMatchingIndexingMap(&operand));
    std::optional<Roles> roles = getRoles(map, loops);
    Value lifted;
    if (!isa<TensorType>(old.getType()) && !varies(old)) {
      lifted = cast<Value>(hoist(old));
    } else if (!isa<TensorType>(old.getType()) && row != loops.end()) {
      std::tie(lifted, map) = std::pair(getForRows(old), byRow());
    } else if (isa<TensorType>(old.getType()) && roles) {
      bool isRead = op.payloadUsesValueFromOperand(&operand) ||
                    (op.isDpsInit(&operand) && op.getNumReductionLoops() > 0);
      lifted = isRead ? lift(old, *roles) : liftShape(old, *roles);
    }
    if (!operands.emplace_back(lifted))
      return nullptr;
  }

  ValueRange inputs = ValueRange(operands).drop_back(op.getNumDpsInits()),
             outputs = ValueRange(operands).take_back(op.getNumDpsInits());
  Operation *lifted = nullptr;
  if (isa<linalg::FillOp>(op) && !varies(op->getOperand(0))) {
    lifted = linalg::FillOp::create(b, op.getLoc(), inputs, outputs);
  } else {
    auto generic =
        linalg::GenericOp::create(b, op.getLoc(), outputs.getTypes(), inputs,
                                  outputs, maps, op.getIteratorTypesArray());
    liftBody(op, loops, scalars, generic);
    lifted = generic;
  }
  if (Attribute name = op->getAttr(sched::kName);
      name && named.insert(op).second)
    lifted->setAttr(sched::kName, name);
  return lifted;
}

Value Flattener::lift(Value tensor, const Roles &roles) {
  bool isPlain =
      llvm::all_equal(roles) && (roles.empty() || roles.front() == Role::Plain);
  if (!isInside(tensor))
    return isPlain ? tensor : nullptr;
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>())
    return lift(cast.getSource(), roles);
  if (tensor.getDefiningOp<tensor::EmptyOp>())
    return liftShape(tensor, roles);
  if (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>())
    return liftSlice(slice, slice.getSource(), roles);
  auto op = tensor.getDefiningOp<linalg::LinalgOp>();
  std::optional<Roles> loops =
      op ? findLoopRoles(cast<OpResult>(tensor), roles) : std::nullopt;
  if (!loops)
    return {};
  if (!liftedOps.contains({op, *loops})) {
    Operation *lifted = liftStructured(op, *loops);
    liftedOps[{op, *loops}] = lifted;
  }
  Operation *lifted = liftedOps.at({op, *loops});
  return lifted ? lifted->getResult(cast<OpResult>(tensor).getResultNumber())
                : Value();
}

static bool isWhole(tensor::ExtractSliceOp slice) {
  return llvm::all_of(llvm::enumerate(slice.getMixedSizes()), [&](auto size) {
    auto same =
        ValueBoundsConstraintSet::Variable(slice.getSource(), size.index());
    return ValueBoundsConstraintSet::compare(
        size.value(), ValueBoundsConstraintSet::EQ, same);
  });
}

Value Flattener::liftResult(BlockArgument carried, Value init) {
  Slice insert = findInsertion(carried);
  std::optional<Window> window = insert ? findWindow(insert) : std::nullopt;
  if (!window || *window != rows)
    return {};
  Value inserted = insert->getOperand(0);
  Roles roles(insert.getStaticSizes().size(), Role::Plain);
  roles[window->dimension] = Role::Row;
  if (cast<ShapedType>(inserted.getType()).getRank() != std::ssize(roles))
    return {};
  Value old = liftSlice(insert, init, roles), lifted = lift(inserted, roles);
  if (!old || !lifted)
    return {};
  auto place = old.getDefiningOp<tensor::ExtractSliceOp>();
  Value updated = selectRows(lifted, old, window->dimension);
  if (isWhole(place))
    return b.createOrFold<tensor::CastOp>(init.getType(), updated);
  return tensor::InsertSliceOp::create(
      b, updated, init, place.getMixedOffsets(), place.getMixedSizes(),
      place.getMixedStrides());
}

void importing::flattenSequences(LoopLikeOpInterface loop) {
  Flattener flattener(loop);
  if (!flattener.recognize())
    return;
  Operation *before = loop->getPrevNode();
  flattener.findOwners();
  SmallVector<Value> results;
  for (auto [carried, init] :
       llvm::zip_equal(loop.getRegionIterArgs(), loop.getInits()))
    results.push_back(flattener.liftResult(carried, init));
  if (flattener.reducesKeys && !llvm::is_contained(results, Value()))
    return IRRewriter(loop).replaceOp(loop, results);
  while (loop->getPrevNode() != before)
    loop->getPrevNode()->erase();
}
