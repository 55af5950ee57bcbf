//===- LegalizeNarrowVectors.cpp - char2, char3 and their kin -------------===//
//
// LLVM pads `vector<3xi8>` to four bytes, in arrays and in loads. So no buffer
// keeps a vector as its element, and no access keeps a length that is not a
// power of two:
//
//   load a[i] : memref<?xvector<3xi8>>      load a[i, 0], a[i, 1], a[i, 2]
//                                             : memref<?x3xi8>
//
// The hardware has no register for such a vector either, so arithmetic on it is
// done lane by lane.
//
//===----------------------------------------------------------------------===//

#include "../Vectorize/LaneShuffles.h"
#include "../Vectorize/SplitAccess.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace selvage::loop {
#define GEN_PASS_DEF_LEGALIZENARROWVECTORSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

/// The lanes of an element of a buffer of vectors, and 0 for any other type.
static int64_t getElementLanes(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  auto element =
      buffer ? dyn_cast<VectorType>(buffer.getElementType()) : nullptr;
  return element ? element.getNumElements() : 0;
}

/// A buffer of vectors as one of scalars, with the lanes as its last dimension.
static Type unpack(Type type) {
  int64_t lanes = getElementLanes(type);
  if (lanes == 0)
    return type;
  auto buffer = cast<MemRefType>(type);
  SmallVector<int64_t> shape(buffer.getShape());
  shape.push_back(lanes);
  MemRefLayoutAttrInterface layout;
  if (!buffer.getLayout().isIdentity()) {
    auto scale = [&](int64_t elements) {
      return ShapedType::isDynamic(elements) ? elements : elements * lanes;
    };
    auto [strides, offset] = buffer.getStridesAndOffset();
    llvm::transform(strides, strides.begin(), scale);
    strides.push_back(1);
    layout = StridedLayoutAttr::get(type.getContext(), scale(offset), strides);
  }
  return MemRefType::get(shape, getLanesType(type, 1), layout,
                         buffer.getMemorySpace());
}

/// What unpacking multiplies `atom` by.
static int64_t getScale(const Atom &atom) {
  if (atom.getKind() != Atom::Kind::Stride)
    return 1;
  return std::max<int64_t>(1, getElementLanes(atom.getValue().getType()));
}

static Expr rescaleStrides(const Expr &expr) {
  return expr.replace([](const Atom &atom) -> std::optional<Expr> {
    if (getScale(atom) == 1)
      return std::nullopt;
    return floorDiv(atom, getScale(atom));
  });
}

/// `s == 1` and `s mod 4 == 0` are scaled up, not divided, so that they still
/// tell the analysis the stride's value and its factors.
static Condition rescaleStrides(const Condition &condition) {
  int64_t constant = condition.expr.getConstantTerm();
  std::optional<Atom> atom = (condition.expr - constant).asAtom();
  if (atom && getScale(*atom) != 1)
    return condition.with(Expr(*atom) + Expr(constant) * getScale(*atom));
  if (atom && atom->getKind() == Atom::Kind::Mod)
    if (auto stride = atom->getLhs().asAtom(); stride && getScale(*stride) != 1)
      return condition.with(mod(*stride, atom->getRhs() * getScale(*stride)) +
                            Expr(constant) * getScale(*stride));
  return condition.with(rescaleStrides(condition.expr));
}

/// What `op` must hold once the buffers are unpacked.
static Contents getUnpackedContents(IndexedOp op) {
  Contents contents = op.getContents();
  SmallVector<Expr> &exprs = contents.exprs;
  for (Expr &expr : exprs)
    expr = rescaleStrides(expr);
  for (Condition &condition : contents.conditions)
    condition = rescaleStrides(condition);

  TypeSwitch<Operation *>(op)
      .Case<LoadOp, StoreOp>([&](auto access) {
        if (getElementLanes(access.getBuffer().getType()) != 0)
          exprs.emplace_back(0);
      })
      .Case([&](AllocOp alloc) {
        if (int64_t lanes = getElementLanes(alloc.getType()))
          exprs.emplace_back(lanes);
      })
      .Case([&](ViewOp view) {
        if (int64_t lanes = getElementLanes(view.getType())) {
          exprs.insert(exprs.begin() + view.getSource().getType().getRank(),
                       Expr::variable(view.getType().getRank()));
          exprs.emplace_back(lanes);
        }
      });
  return contents;
}

static void unpackSignature(func::FuncOp function) {
  Builder builder(function);
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes()))
    if (int64_t lanes = getElementLanes(type))
      function.setArgAttr(number, loop::kLanes.name,
                          builder.getI64IntegerAttr(lanes));
  for (auto [number, type] : llvm::enumerate(function.getResultTypes()))
    if (int64_t lanes = getElementLanes(type))
      function.setResultAttr(number, loop::kLanes.name,
                             builder.getI64IntegerAttr(lanes));
  function.setType(builder.getFunctionType(
      llvm::map_to_vector(function.getArgumentTypes(), unpack),
      llvm::map_to_vector(function.getResultTypes(), unpack)));
}

/// Routes the plain SSA users of `query` through a `loop.index`, whose
/// expression is then rescaled like any other.
static void readThroughIndex(StrideOp query) {
  for (OpOperand &use : llvm::make_early_inc_range(query->getUses())) {
    OpBuilder builder(use.getOwner());
    if (!isa<IndexedOp>(use.getOwner()))
      use.set(
          IndexOp::create(builder, query.getLoc(), Expr::of(query.getValue())));
  }
}

static LogicalResult unpackBuffers(func::FuncOp function) {
  SmallVector<Value> buffers(function.getArguments());
  function.walk(
      [&](Operation *op) { llvm::append_range(buffers, op->getResults()); });
  llvm::erase_if(buffers,
                 [](Value it) { return getElementLanes(it.getType()) == 0; });
  if (buffers.empty())
    return success();
  for (Value buffer : buffers) {
    SmallVector<Operation *> ops(buffer.getUsers());
    if (Operation *source = buffer.getDefiningOp())
      ops.push_back(source);
    for (Operation *op : ops)
      if (!isa<AllocOp, ViewOp, LoadOp, StoreOp, RingOp, DimOp, StrideOp,
               AddressOp, func::ReturnOp>(op))
        return op->emitOpError("cannot take or give a buffer of vectors, which "
                               "is stored packed");
  }

  // Expressions read sizes and strides from types, so all are read first.
  function.walk(readThroughIndex);
  SmallVector<std::pair<IndexedOp, Contents>, 0> rewritten;
  function.walk([&](IndexedOp op) {
    rewritten.emplace_back(op, getUnpackedContents(op));
  });
  for (Value buffer : buffers)
    buffer.setType(unpack(buffer.getType()));
  for (auto &[op, contents] : rewritten)
    op.setContents(contents);
  unpackSignature(function);
  return success();
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

/// One lane, three lanes, or two bytes.
static bool isNarrow(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.getRank() != 1 || vector.isScalable())
    return false;
  int64_t lanes = vector.getNumElements();
  return lanes == 1 || lanes == 3 ||
         (lanes == 2 && vector.getElementType().isInteger(8));
}

/// Whether the run-time `position` is `lane`.
static Value isLane(ImplicitLocOpBuilder &builder, OpFoldResult position,
                    int64_t lane) {
  return builder.createOrFold<arith::CmpIOp>(
      arith::CmpIPredicate::eq,
      getValueOrCreateConstantIndexOp(builder, builder.getLoc(), position),
      arith::ConstantIndexOp::create(builder, lane));
}

using Lanes = SmallVector<Value>;

static Lanes scalarize(ImplicitLocOpBuilder &builder, vector::ExtractOp op) {
  Lanes lanes = splitLanes(builder, op.getSource());
  Value chosen = lanes.front();
  for (int64_t lane : llvm::seq<int64_t>(1, std::ssize(lanes)))
    chosen = builder.createOrFold<arith::SelectOp>(
        isLane(builder, op.getMixedPosition().front(), lane), lanes[lane],
        chosen);
  return {chosen};
}

static Lanes scalarize(ImplicitLocOpBuilder &builder, vector::InsertOp op) {
  Lanes lanes = splitLanes(builder, op.getDest());
  for (int64_t lane : llvm::seq(std::ssize(lanes)))
    lanes[lane] = builder.createOrFold<arith::SelectOp>(
        isLane(builder, op.getMixedPosition().front(), lane),
        op.getValueToStore(), lanes[lane]);
  return lanes;
}

static Lanes scalarize(ImplicitLocOpBuilder &builder, vector::BroadcastOp op) {
  Lanes lanes = splitLanes(builder, op.getSource());
  lanes.resize(getLaneCount(op.getType()), Value(lanes.front()));
  return lanes;
}

static Lanes scalarize(ImplicitLocOpBuilder &builder, vector::ShuffleOp op) {
  Lanes lanes = splitLanes(builder, op.getV1());
  llvm::append_range(lanes, splitLanes(builder, op.getV2()));
  // Any lane will do for a poison one.
  return llvm::map_to_vector(op.getMask(), [&](int64_t position) {
    return lanes[std::max<int64_t>(position, 0)];
  });
}

/// The lanes of each result of an elementwise op.
static SmallVector<Lanes> scalarizeElementwise(ImplicitLocOpBuilder &builder,
                                               Operation *op) {
  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](Value it) { return splitLanes(builder, it); });
  SmallVector<Lanes> results(op->getNumResults());
  for (int64_t lane : llvm::seq(getLaneCount(op->getResult(0).getType()))) {
    auto scalars = llvm::map_to_vector(operands, [&](const Lanes &lanes) {
      return lanes[lane % std::ssize(lanes)];
    });
    Operation *scalar = cloneWithLanes(builder, op, scalars, 1);
    for (auto [lanes, value] : llvm::zip(results, scalar->getResults()))
      lanes.push_back(value);
  }
  return results;
}

/// Replaces an op on narrow vectors by ops on their lanes. The results are
/// packed again, and the users that are scalarized in turn see through that.
static void scalarize(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  bool isFlat = llvm::all_of(types, [](Type type) {
    return !isa<ShapedType>(type) || cast<ShapedType>(type).getRank() == 1;
  });
  if (op->getNumResults() == 0 || llvm::none_of(types, isNarrow) || !isFlat)
    return;

  ImplicitLocOpBuilder builder(op->getLoc(), op);
  SmallVector<Lanes> results;
  TypeSwitch<Operation *>(op)
      .Case<vector::ExtractOp, vector::InsertOp>([&](auto indexing) {
        if (indexing.getStaticPosition().size() == 1)
          results = {scalarize(builder, indexing)};
      })
      .Case<vector::BroadcastOp, vector::ShuffleOp>(
          [&](auto moving) { results = {scalarize(builder, moving)}; })
      .Default([&](Operation *) {
        // `vector.fma` has no form on scalars, and LLVM takes it apart.
        if (OpTrait::hasElementwiseMappableTraits(op) &&
            !isa<vector::FMAOp>(op))
          results = scalarizeElementwise(builder, op);
      });
  for (auto [result, lanes] : llvm::zip(op->getResults(), results))
    result.replaceAllUsesWith(
        sliceLanes(builder, joinLanes(builder, lanes), 0, result.getType()));
}

/// Whether `op` is a vector access that the hardware may lack: one of a single
/// lane or of no power of two, or on the GPU one that claims no alignment.
static bool needsSplit(Operation *op) {
  std::optional<Access> access = Access::of(op);
  if (!access || !isa<VectorType>(access->type))
    return false;
  int64_t lanes = getLaneCount(access->type);
  if (lanes == 1 || !llvm::isPowerOf2_64(lanes))
    return true;
  return runsOnGpu(op) && isUnsplitAccess(op);
}

namespace {
struct LegalizeNarrowVectorsPass
    : loop::impl::LegalizeNarrowVectorsPassBase<LegalizeNarrowVectorsPass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    bool isEmpty =
        function.getBody().hasOneBlock() &&
        llvm::all_of(function.front().without_terminator(),
                     [](Operation &op) { return isOpTriviallyDead(&op); });
    if (!holdsLoopIR(function) && !(emptyFunctions && isEmpty))
      return markAllAnalysesPreserved();
    if (failed(unpackBuffers(function)))
      return signalPassFailure();
    for (const Access &access : collectAccesses(function))
      if (needsSplit(access.op))
        splitAccess(access.op);
    function.walk([](Operation *op) { scalarize(op); });
    eraseUnusedValues(function);
  }
};
} // namespace
