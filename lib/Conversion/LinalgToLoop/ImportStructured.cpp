//===- ImportStructured.cpp - Linalg ops as stages ------------------------===//
//
// Where every output holds one element for each point of the same axes, the
// stage is pure: it writes a fresh buffer whole, and a reduction's init sets it
// first. Any other op copies its outputs' old contents in a stage of their own,
// and then updates them in place, in the order of its loops.
//
// A matmul of 4x8 by 8x2 is pure, with `k` as its reduction axis:
//
//   for i in [0, 4), j in [0, 2), k in [0, 8):
//     init   C[i, j] = start[i, j]
//     body   C[i, j] += A[i, k] * B[k, j]
//
// An op that writes `out[i + j]` is not, and gets a copy stage first.
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LinalgToLoop/Importer.h"

#include "selvage/Analysis/Memory/Region.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

constexpr unsigned kMaxLoops = 32;

/// Whether `index` takes its extremes at corners of the domain, so that they
/// can be tested before the stage runs.
static bool isMonotonic(AffineExpr index) {
  llvm::SmallDenseSet<AffineExpr> dims;
  WalkResult walk = index.walk([&](AffineExpr part) {
    bool repeats = isa<AffineDimExpr>(part) && !dims.insert(part).second;
    return repeats || part.getKind() == AffineExprKind::Mod
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return index.isPureAffine() && !walk.wasInterrupted();
}

class Importer::Structured {
public:
  Structured(Importer &importer, linalg::LinalgOp op);
  void run();

private:
  struct Operand {
    OpOperand *use;
    AffineMap map;
    Array array;
    /// As messages call it: "input 1".
    std::string label;
    /// Whether its range is a precondition, and needs no check in the body.
    bool isInRange = true;

    Exprs getIndices(ArrayRef<Expr> point) const {
      return llvm::map_to_vector(map.getResults(), [&](AffineExpr index) {
        return Expr::of(index, point);
      });
    }
  };

  void findExtents();
  void requireRange(Operand &operand, const Nest &nest);
  bool isCoveredOnce(const Operand &output) const;
  SmallVector<Array> takeMemrefFills();
  void buildBody(const Nest &nest, ArrayRef<Array> targets, bool readsTargets);
  void buildInit(const Nest &nest, ArrayRef<Array> targets,
                 ArrayRef<Array> starts);
  void recordFill(const Nest &nest, Array &target);

  MutableArrayRef<Operand> getOutputs() {
    return MutableArrayRef(operands).drop_front(op.getNumDpsInputs());
  }

  Importer &importer;
  FunctionBuilder &builder;
  linalg::LinalgOp op;
  Location loc;
  std::string name;
  SmallVector<Operand, 4> operands;
  Exprs extents;
  SmallVector<bool> reduces;
};

Importer::Structured::Structured(Importer &importer, linalg::LinalgOp op)
    : importer(importer), builder(importer.builder), op(op), loc(op.getLoc()),
      name(importer.names.of(op)) {
  for (OpOperand &use : op->getOpOperands()) {
    Value value = use.get();
    Array array =
        isa<TensorType, MemRefType>(value.getType())
            ? importer.arrayOf(value)
            : Array{value.getType(), {}, {}, importer.scalars.lookup(value)};
    int64_t number = use.getOperandNumber();
    std::string label =
        op.isDpsInput(&use)
            ? "input " + std::to_string(number)
            : "output " + std::to_string(number - op.getNumDpsInputs());
    operands.push_back({&use, op.getMatchingIndexingMap(&use), array, label});
  }
  for (unsigned dim : llvm::seq(op.getNumLoops()))
    reduces.push_back(llvm::none_of(getOutputs(), [&](const Operand &output) {
      return output.map.isFunctionOfDim(dim);
    }));
}

/// A loop's extent is the simplest of the sizes that it indexes directly: a
/// constant, if there is one. Preconditions make the others equal to it.
void Importer::Structured::findExtents() {
  SmallVector<SmallVector<std::pair<Expr, std::string>, 2>> sizes(
      op.getNumLoops());
  for (const Operand &operand : operands)
    for (auto [dim, index] : llvm::enumerate(operand.map.getResults()))
      if (auto loop = dyn_cast<AffineDimExpr>(index))
        sizes[loop.getPosition()].emplace_back(
            operand.array.sizes[dim],
            "dimension " + std::to_string(dim) + " of " + operand.label);

  auto rank = [](const Expr &size) {
    return std::tuple(!size.asConstant(), dependsOnMemory(size),
                      size.getTerms().size());
  };
  for (const auto &candidates : sizes) {
    const auto &[extent, origin] =
        *llvm::min_element(candidates, [&](const auto &a, const auto &b) {
          return rank(a.first) < rank(b.first);
        });
    for (const auto &[size, label] : candidates)
      builder.require(loc, Condition::eq(size, extent),
                      "in '" + name + "', " + label + " must equal " + origin);
    extents.push_back(extent);
  }
}

void Importer::Structured::requireRange(Operand &operand, const Nest &nest) {
  Facts ranges;
  for (loop::ForOp loop : loop::getLoopsAround(nest.stage))
    ranges.enter(loop.getRegion());
  auto varies = [&](Value value) {
    return loop::isDefinedInside(value, nest.root);
  };
  for (auto [dim, index] : llvm::enumerate(operand.map.getResults())) {
    if (isa<AffineDimExpr>(index))
      continue;
    Bounds bounds =
        getBounds(resolveAxes(Expr::of(index, nest.point)), varies, ranges);
    if (!isMonotonic(index) || !bounds.lower || !bounds.upper) {
      operand.isInRange = false;
      continue;
    }
    builder.require(loc,
                    {Condition::ge(*bounds.lower, 0),
                     Condition::lt(*bounds.upper, operand.array.sizes[dim])},
                    "in '" + name + "', dimension " + Twine(dim) + " of " +
                        operand.label + " must hold every index that is used",
                    extents);
  }
}

/// Whether the axes that do not reduce pick each element of `output` once.
bool Importer::Structured::isCoveredOnce(const Operand &output) const {
  if (!output.map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return false;
  int64_t axes = 0;
  for (auto [index, size] :
       llvm::zip_equal(output.map.getResults(), output.array.sizes)) {
    if (isa<AffineDimExpr>(index))
      ++axes;
    else if (size != Expr(1))
      return false;
  }
  return axes == llvm::count(reduces, false);
}

static bool touches(Operation *scope, Value buffer) {
  Value root = loop::getRootBuffer(buffer);
  return llvm::any_of(collectAccesses(scope), [&](const Access &access) {
    return access.buffer == root;
  });
}

/// If each output was last touched by a fill, and the op reaches it no other
/// way, erases the fills and gives their values. Otherwise gives nothing.
SmallVector<Array> Importer::Structured::takeMemrefFills() {
  SmallVector<Value> roots;
  op->walk([&](Operation *user) {
    for (Value used : user->getOperands())
      if (isa<MemRefType>(used.getType()) && importer.arrays.contains(used))
        roots.push_back(loop::getRootBuffer(importer.arrayOf(used).buffer));
  });
  for (const Operand &output : getOutputs()) {
    Value buffer = output.array.buffer;
    auto fill = importer.memrefFills.find(buffer);
    if (fill == importer.memrefFills.end() ||
        !llvm::equal(fill->second.branches, builder.getBranches()) ||
        llvm::count(roots, loop::getRootBuffer(buffer)) != 1)
      return {};
    for (Operation *later = fill->second.nest->getNextNode(); later;
         later = later->getNextNode())
      if (touches(later, buffer))
        return {};
  }
  return llvm::map_to_vector(getOutputs(), [&](const Operand &output) {
    Fill fill = importer.memrefFills.at(output.array.buffer);
    importer.memrefFills.erase(output.array.buffer);
    fill.nest->erase();
    return Array{output.array.element, output.array.sizes, {}, fill.value};
  });
}

void Importer::Structured::buildBody(const Nest &nest, ArrayRef<Array> targets,
                                     bool readsTargets) {
  loop::StageOp stage = nest.stage;
  OpBuilder body = OpBuilder::atBlockEnd(stage.getBody());
  for (const Operand &operand : operands) {
    // A map's body has no argument for its output.
    unsigned number = operand.use->getOperandNumber();
    if (number >= op.getBlock()->getNumArguments() ||
        op.getBlock()->getArgument(number).use_empty())
      continue;
    Array array = operand.array;
    std::optional<int64_t> input;
    if (op.isDpsInput(operand.use))
      input = number;
    else
      array = readsTargets ? targets[number - op.getNumDpsInputs()]
                           : array.preferSplat();
    Exprs indices = operand.getIndices(nest.point);
    importer.scalars.map(op.getBlock()->getArgument(number),
                         operand.isInRange
                             ? array.read(body, loc, indices, input)
                             : readChecked(body, loc, array, indices, input));
  }

  SmallVector<Value> values =
      importer.importBody(body, *op.getBlock(), nest.point);
  for (auto [output, target, value] :
       llvm::zip_equal(getOutputs(), targets, values)) {
    Exprs indices = output.getIndices(nest.point);
    if (output.isInRange)
      loop::StoreOp::create(body, loc, value, target.buffer, indices);
    else
      writeChecked(body, loc, value, target, indices);
  }
}

void Importer::Structured::buildInit(const Nest &nest, ArrayRef<Array> targets,
                                     ArrayRef<Array> starts) {
  Block *block = loop::StageOp(nest.stage).addInit();
  OpBuilder init = OpBuilder::atBlockEnd(block);
  Exprs point = llvm::map_to_vector(block->getArguments(),
                                    [](Value axis) { return Expr::of(axis); });
  for (auto [output, target, start] :
       llvm::zip_equal(getOutputs(), targets, starts)) {
    Exprs indices = output.getIndices(point);
    loop::StoreOp::create(init, loc, start.read(init, loc, indices),
                          target.buffer, indices);
  }
}

void Importer::Structured::recordFill(const Nest &nest, Array &target) {
  Value value = operands.front().array.splat;
  if (!value || value.getType() != target.element)
    return;
  if (op.hasPureTensorSemantics()) {
    target.splat = value;
    importer.tensorFills.push_back(nest.root);
  } else {
    importer.memrefFills[target.buffer] = {nest.root, value,
                                           Exprs(builder.getBranches())};
  }
}

void Importer::Structured::run() {
  findExtents();
  bool onTensors = op.hasPureTensorSemantics();
  bool isReduction = llvm::is_contained(reduces, true);
  bool isPure = llvm::all_of(getOutputs(), [&](const Operand &output) {
    return isCoveredOnce(output);
  });

  SmallVector<Array> targets;
  SmallVector<Array> starts;
  for (auto [number, output] : llvm::enumerate(getOutputs())) {
    if (!onTensors) {
      targets.push_back(output.array);
      continue;
    }
    std::string buffer = number ? name + "." + std::to_string(number) : name;
    Array start = output.array.preferSplat();
    targets.push_back(
        builder.allocate(loc, buffer, start.element, start.sizes));
    if (!isPure)
      builder.copy(loc, importer.names.fresh(buffer + ".init"), start,
                   targets.back());
    else if (isReduction)
      starts.push_back(start);
  }
  if (!onTensors && isPure && isReduction)
    starts = takeMemrefFills();

  // Index ranges come from the nest's loops, but their preconditions must
  // precede it, so the nest is moved below them.
  Nest nest = builder.addNest(loc, name, extents, reduces);
  for (Operand &operand : operands)
    requireRange(operand, nest);
  nest.root->moveBefore(builder.getBlock(), builder.getInsertionPoint());

  buildBody(nest, targets, /*readsTargets=*/isReduction || !isPure);
  if (!starts.empty())
    buildInit(nest, targets, starts);
  if (isa<linalg::FillOp>(op))
    recordFill(nest, targets.front());
  for (auto [result, target] : llvm::zip(op->getResults(), targets))
    importer.define(result, target);
}

void Importer::importStructured(linalg::LinalgOp op) {
  bool takesVector = llvm::any_of(op->getOpOperands(), [&](OpOperand &use) {
    return isa<VectorType>(use.get().getType()) &&
           op.getMatchingIndexingMap(&use).getNumResults() != 0;
  });
  bool hasSymbols = llvm::any_of(op.getIndexingMapsArray(), [](AffineMap map) {
    return map.getNumSymbols() != 0;
  });
  if (takesVector || hasSymbols ||
      (!op.hasPureTensorSemantics() && !op.hasPureBufferSemantics()))
    builder.refuse(op.getLoc())
        << "cannot compile '" << op->getName() << "': its operands must be "
        << "all tensors or all memrefs, besides scalars, with no symbol in a "
           "map";
  else if (op.getNumLoops() > kMaxLoops)
    builder.refuse(op.getLoc())
        << "an op may have at most " << kMaxLoops << " loops";
  else
    Structured(*this, op).run();
}

void Importer::importElementwise(Operation *op) {
  Location loc = op->getLoc();
  std::string name = names.of(op);
  auto isTensor = [](Value value) { return isa<TensorType>(value.getType()); };
  auto tensors = llvm::filter_to_vector(op->getOperands(), isTensor);
  if (tensors.empty() ||
      !isa<arith::ArithDialect, math::MathDialect>(op->getDialect()))
    return refuseOp(op);
  Exprs sizes = arrayOf(tensors.front()).sizes;
  for (Value tensor : tensors)
    requireSizes(loc, arrayOf(tensor).sizes, sizes,
                 "the operands of '" + name + "'");
  SmallVector<Array> results;
  for (Type type : op->getResultTypes())
    results.push_back(
        builder.allocate(loc, name, getElementTypeOrSelf(type), sizes));

  Nest nest = builder.addNest(loc, name, sizes);
  OpBuilder body = OpBuilder::atBlockEnd(nest.stage.getBody());
  SmallVector<Value> elements;
  for (auto [number, value] : llvm::enumerate(op->getOperands()))
    elements.push_back(isTensor(value)
                           ? arrayOf(value).read(body, loc, nest.point, number)
                           : scalars.lookup(value));
  Operation *scalar = body.clone(*op);
  scalar->setOperands(elements);
  scalar->setDiscardableAttrs(body.getDictionaryAttr({}));
  for (auto [old, value, result] :
       llvm::zip_equal(op->getResults(), scalar->getResults(), results)) {
    value.setType(result.element);
    loop::StoreOp::create(body, loc, value, result.buffer, nest.point);
    define(old, result);
  }
}
