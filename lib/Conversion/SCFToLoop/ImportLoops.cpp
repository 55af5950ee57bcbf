//===- ImportLoops.cpp - Loops, and the values that they carry ------------===//
//
// A loop is normalized to start at 0 and count by 1. Each loop-carried value
// moves into a cell, which is a buffer of rank 0:
//
//   for i = 4 to 20 step 3             cell = 0
//       iter_args(s = 0):              for t in [0, 6):
//     yield s + x[i]                     cell = cell + x[4 + 3 * t]
//
//===----------------------------------------------------------------------===//

#include "NestImporter.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "selvage/Support/Float8.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;
using loop::LoopKind;

constexpr StringLiteral kKindAttr = "loop.kind";
constexpr size_t kMaxDepth = 64;
constexpr int64_t kMaxTreeLevels = 16;

static Block &getBody(Operation *loop) { return loop->getRegion(0).front(); }

/// Serial where the mapping has no axis here, which is always right.
static LoopKind readMapping(Attribute mapping) {
  if (!isa<gpu::GPUBlockMappingAttr, gpu::GPUThreadMappingAttr>(mapping))
    return LoopKind::Serial;
  ArrayRef<LoopKind> axes = isa<gpu::GPUBlockMappingAttr>(mapping)
                                ? ArrayRef(loop::kBlockAxes)
                                : ArrayRef(loop::kThreadAxes);
  size_t axis = cast<DeviceMappingAttrInterface>(mapping).getRelativeIndex();
  return axis < axes.size() ? axes[axis] : LoopKind::Serial;
}

LoopKind NestImporter::readKind(Operation *op, unsigned position) {
  std::optional<LoopKind> kind = LoopKind::Serial;
  auto forall = dyn_cast<scf::ForallOp>(op);
  if (Attribute given = op->getAttr(kKindAttr)) {
    auto name = dyn_cast<StringAttr>(given);
    kind = name ? loop::symbolizeLoopKind(name) : std::nullopt;
  } else if (forall && forall.getMapping() &&
             position < forall.getMappingAttr().size()) {
    kind = readMapping(forall.getMappingAttr()[position]);
  }
  if (!kind)
    builder.refuse(op->getLoc())
        << kKindAttr << " must name a kind of loop, such as \"vectorize\"";
  else if (loop::isLaunchAxis(*kind) && kernel)
    builder.refuse(op->getLoc()) << "a loop inside a 'gpu.launch' cannot be "
                                    "mapped; use the launch's ids";
  else if (forGpu ? *kind != LoopKind::Parallel : !loop::isLaunchAxis(*kind))
    return *kind;
  return LoopKind::Serial;
}

static Expr joinAll(ArrayRef<Expr> exprs,
                    Expr (*join)(const Expr &, const Expr &)) {
  Expr joined = exprs.front();
  for (const Expr &expr : exprs.drop_front())
    joined = join(joined, expr);
  return joined;
}

SmallVector<NestImporter::Range, 0> NestImporter::readRanges(OpBuilder &at,
                                                             Operation *op) {
  SmallVector<Range, 0> ranges;
  auto addAffine = [&](Value variable, const Exprs &lower, const Exprs &upper,
                       int64_t step) {
    ranges.push_back({variable, joinAll(lower, max), joinAll(upper, min), step,
                      readKind(op, ranges.size())});
  };
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    addAffine(loop.getInductionVar(),
              readMap(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
              readMap(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
              loop.getStepAsInt());
    return ranges;
  }
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
    for (auto [dim, step] : llvm::enumerate(loop.getSteps()))
      addAffine(
          loop.getIVs()[dim],
          readMap(loop.getLowerBoundMap(dim), loop.getLowerBoundsOperands()),
          readMap(loop.getUpperBoundMap(dim), loop.getUpperBoundsOperands()),
          step);
    return ranges;
  }

  Facts facts = getFacts(at);
  auto read = [&](OpFoldResult bound) {
    auto old = dyn_cast<Value>(bound);
    if (auto expr = old ? readInteger(old, facts) : exprOf(bound))
      return *expr;
    return Expr::of(Value(arith::IndexCastOp::create(
        at, op->getLoc(), at.getIndexType(), scalars.lookup(old))));
  };
  auto loop = cast<LoopLikeOpInterface>(op);
  SmallVector<Value> variables = *loop.getLoopInductionVars();
  for (auto [dim, variable] : llvm::enumerate(variables))
    ranges.push_back({variable, read((*loop.getLoopLowerBounds())[dim]),
                      read((*loop.getLoopUpperBounds())[dim]),
                      read((*loop.getLoopSteps())[dim]), readKind(op, dim)});
  return ranges;
}

/// Opens a loop over `range`, and moves `at` into it.
void NestImporter::enterRange(OpBuilder &at, Operation *op,
                              const Range &range) {
  Location loc = op->getLoc();
  Facts facts = getFacts(at);
  Expr extent = facts.simplify(range.getExtent());
  limitArguments(loc, extent);
  auto loop = loop::ForOp::create(at, loc, "", extent, range.kind);
  size_t depth = loop::getLoopsAround(loop).size();
  if (depth >= kMaxDepth)
    builder.refuse(loc) << "loops may nest " << kMaxDepth << " deep";
  if (extent.hasOverflowed())
    builder.refuse(loc) << "this loop's extent does not fit in 64 bits";
  auto given = dyn_cast<NameLoc>(range.variable.getLoc());
  loop.setLoopName(given ? given.getName().str() : getLoopName(depth));
  if (Attribute name = op->getAttr(sched::kName);
      name && range.variable == getBody(op).getArgument(0))
    loop->setAttr(sched::kName, name);

  if (range.step == 1 && range.kind == LoopKind::Serial)
    countedLoops.push_back({loop, range.lower, range.upper});

  at.setInsertionPointToStart(loop.getBody());
  Expr value = range.lower + range.step * Expr::of(Value(loop.getIndex()));
  // This always holds, but would not follow from a product of two unknowns.
  if (!range.step.asConstant())
    at.setInsertionPointToStart(
        loop::IfOp::create(at, loc,
                           Conditions{Condition::ge(value, range.lower),
                                      Condition::lt(value, range.upper)})
            .getThenBlock());
  defineIndex(at, range.variable, value);
}

/// The old values that `op` starts from. An `affine.parallel` has none.
static ValueRange getInits(Operation *op) {
  if (auto parallel = dyn_cast<scf::ParallelOp>(op))
    return parallel.getInitVals();
  return cast<LoopLikeOpInterface>(op).getInits();
}

static arith::AtomicRMWKind getReduction(Operation *op, size_t position) {
  return cast<arith::AtomicRMWKindAttr>(
             cast<affine::AffineParallelOp>(op).getReductions()[position])
      .getValue();
}

/// Null where there is none. Upstream starts a maximum or a minimum from an
/// infinity, even in a type that makes it a NaN.
static Value buildStart(OpBuilder &at, arith::AtomicRMWKind kind,
                        Value result) {
  if (lacksInfinity(result.getType()) &&
      (kind == arith::AtomicRMWKind::maximumf ||
       kind == arith::AtomicRMWKind::minimumf))
    return {};
  return arith::getIdentityValue(kind, result.getType(), at, result.getLoc());
}

/// Whether an inner loop only continues its parent's loop-carried value: `init`
/// is that value, and `result` is yielded to the parent's next iteration. The
/// two loops then share a cell.
static bool continues(OpResult result, Value init) {
  auto carried = dyn_cast<BlockArgument>(init);
  Block *block = result.getOwner()->getBlock();
  if (!carried || carried.getOwner() != block || !carried.hasOneUse() ||
      !result.hasOneUse())
    return false;
  OpOperand &use = *result.use_begin();
  return use.getOwner() == block->getTerminator() &&
         use.getOperandNumber() + 1 == carried.getArgNumber();
}

SmallVector<Value> NestImporter::makeCells(OpBuilder &at, Operation *op) {
  Location loc = op->getLoc();
  SmallVector<Value> own;
  for (OpResult result : op->getResults()) {
    size_t position = result.getResultNumber();
    Value init =
        isa<affine::AffineParallelOp>(op) ? Value() : getInits(op)[position];
    if (init && cells.contains(init) && continues(result, init)) {
      own.push_back(cells.lookup(init));
      continue;
    }
    own.push_back(
        allocateFor(at, op->getBlock(), loc, "carried", result.getType(), {}));
    Value start = init ? scalars.lookup(init)
                       : buildStart(at, getReduction(op, position), result);
    if (start)
      loop::StoreOp::create(at, loc, start, own.back(), Exprs());
    else
      refuseOp(op);
  }
  return own;
}

void NestImporter::updateCells(OpBuilder &at, Operation *op, ValueRange own,
                               ValueRange yielded) {
  Operation *end = getBody(op).getTerminator();
  Location loc = end->getLoc();
  for (auto [position, cell, value] : llvm::enumerate(own, yielded)) {
    Value next = value;
    if (isa<affine::AffineParallelOp>(op)) {
      next = arith::getReductionOp(getReduction(op, position), at, loc,
                                   loop::LoadOp::create(at, loc, cell, Exprs()),
                                   value);
    } else if (isa<scf::ParallelOp>(op)) {
      Block &combiner = end->getRegion(position).front();
      scalars.map(combiner.getArgument(0),
                  loop::LoadOp::create(at, loc, cell, Exprs()));
      scalars.map(combiner.getArgument(1), value);
      next = importBody(at, combiner, {}).front();
    } else if (cells.lookup(end->getOperand(position)) == cell) {
      continue;
    }
    loop::StoreOp::create(at, loc, next, cell, Exprs());
  }
}

/// The trip count of a short loop that shifts by its counter, as a tree
/// reduction does. Index expressions cannot shift by a variable, so such a loop
/// is unrolled: `4 >> level` becomes 4, 2 and 1.
static std::optional<int64_t> countTreeLevels(Value counter,
                                              const Expr &extent) {
  bool isShift = llvm::any_of(counter.getUses(), [](OpOperand &use) {
    return isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(use.getOwner()) &&
           use.getOperandNumber() == 1;
  });
  return isShift && extent.asConstant() <= kMaxTreeLevels ? extent.asConstant()
                                                          : std::nullopt;
}

void NestImporter::importLoop(OpBuilder &at, Operation *op) {
  Location loc = op->getLoc();
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<MemRefType, TensorType>))
    return refuseOp(op);
  SmallVector<Range, 0> ranges = readRanges(at, op);
  SmallVector<Value> own = makeCells(at, op);
  auto readCells = [&](OpBuilder &place, ValueRange olds) {
    for (auto [old, cell] : llvm::zip(olds, own)) {
      cells[old] = cell;
      scalars.map(old, loop::LoadOp::create(place, loc, cell, Exprs()));
    }
  };

  auto importIteration = [&](OpBuilder &place) {
    readCells(place, getBody(op).getArguments().drop_front(ranges.size()));
    SmallVector<Value> yielded = importBody(place, getBody(op), {});
    if (!builder.hasFailed())
      updateCells(place, op, own, yielded);
  };

  std::optional<int64_t> levels;
  if (kernel && !isUnrolling && ranges.size() == 1)
    levels = countTreeLevels(ranges[0].variable, ranges[0].getExtent());
  if (levels) {
    llvm::SaveAndRestore unrolling(isUnrolling, true);
    for (int64_t level = 0; level < *levels; ++level) {
      defineIndex(at, ranges[0].variable,
                  ranges[0].lower + ranges[0].step * level);
      importIteration(at);
    }
  } else {
    OpBuilder inside = at;
    for (const Range &range : ranges)
      enterRange(inside, op, range);
    importIteration(inside);
  }
  readCells(at, op->getResults());
}
