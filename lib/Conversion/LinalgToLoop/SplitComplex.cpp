//===- SplitComplex.cpp - Complex tensors as two real ones ----------------===//
//
// Each complex value becomes a real and an imaginary one, so the rules and the
// proof meet only floats. Arguments and results keep their parts side by side:
// the first are read through two strided views, and one stage writes the last.
//
//   An op that              becomes                      as for
//   only moves elements     the same op on each part     a slice, a transpose
//   sums products           four real contractions       a matmul
//   computes otherwise      one op for each part         a product, a sum
//   reduces, mixing parts   one op with both outputs     a running product
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LinalgToLoop/Complex.h"

#include "Generics.h"

#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "selvage/Support/Complex.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;
using Parts = std::array<Value, 2>;

constexpr StringLiteral kSuffixes[] = {".re", ".im"};

static bool touchesComplex(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isComplex) ||
         llvm::any_of(op->getResultTypes(), isComplex);
}

/// Whether the body is `out + a * b`, on three complex tensors.
static bool sumsProducts(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  return structured && structured.hasPureTensorSemantics() &&
         structured.getNumReductionLoops() > 0 && op->getNumOperands() == 3 &&
         op->getNumResults() == 1 &&
         llvm::all_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) &&
         llvm::hasNItems(*structured.getBlock(), 3) &&
         linalg::detail::isContractionBody(
             *structured.getBlock(), [](Operation *first, Operation *second) {
               return isa<complex::MulOp>(first) && isa<complex::AddOp>(second);
             });
}

/// Leaves of the complex ops those that build numbers and take them apart.
static LogicalResult expandArithmetic(func::FuncOp function) {
  MLIRContext *context = function.getContext();
  SmallVector<Operation *> ops;
  function.walk([&](Operation *op) {
    if (isa_and_present<complex::ComplexDialect>(op->getDialect()) &&
        !sumsProducts(op->getParentOp()))
      ops.push_back(op);
  });
  ConversionTarget target(*context);
  target.addLegalDialect<arith::ArithDialect, math::MathDialect>();
  target.addLegalOp<complex::CreateOp, complex::ReOp, complex::ImOp>();
  RewritePatternSet patterns(context);
  populateComplexToStandardConversionPatterns(patterns);
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(ops, target, std::move(patterns), config);
}

/// Null if the data is missing, or is not as long as its type.
static TypedAttr getConstantPart(Attribute value, size_t part) {
  ArrayRef<char> pairs;
  if (auto dense = dyn_cast<DenseElementsAttr>(value))
    pairs = dense.getRawData();
  else if (auto resource = dyn_cast<DenseResourceElementsAttr>(value);
           resource && resource.getRawHandle().getBlob())
    pairs = resource.getData();
  else
    return {};
  auto type = cast<ShapedType>(getPartType(cast<TypedAttr>(value).getType()));
  size_t width = type.getElementTypeBitWidth() / 8;
  size_t count = isa<SplatElementsAttr>(value) ? 1 : type.getNumElements();
  if (pairs.size() % (2 * width) != 0 || pairs.size() / (2 * width) != count)
    return {};
  SmallVector<char> bytes;
  for (size_t at = part * width; at < pairs.size(); at += 2 * width)
    llvm::append_range(bytes, pairs.slice(at, width));
  return DenseElementsAttr::getFromRawBuffer(type, bytes);
}

static RankedTensorType getPairsType(Type type) {
  auto parts = cast<RankedTensorType>(getPartType(type));
  return RankedTensorType::Builder(parts).insertDim(2, parts.getRank());
}

namespace {
class Splitter {
public:
  Splitter(func::FuncOp function, StageNames &names)
      : function(function), names(names),
        b(function.getLoc(), function.getContext()) {}

  LogicalResult run();

private:
  void splitArgument(BlockArgument argument);
  void joinResults(func::ReturnOp exit);
  LogicalResult splitBlock(Block &block);
  LogicalResult splitOp(Operation *op);
  LogicalResult splitConstant(arith::ConstantOp op);
  void splitContraction(linalg::LinalgOp op);
  LogicalResult splitStructured(linalg::LinalgOp op);
  LogicalResult splitControl(Operation *op);
  LogicalResult splitMove(Operation *op);

  /// `values`, with each complex one as its two parts.
  SmallVector<Value> expand(ValueRange values) const;
  /// The inverse: `expanded` are what `old` have become.
  void replace(ValueRange old, ValueRange expanded);
  void setName(Operation *op, const Twine &name) {
    op->setAttr(sched::kName, b.getStringAttr(names.fresh(name.str())));
  }

  func::FuncOp function;
  StageNames &names;
  ImplicitLocOpBuilder b;
  DenseMap<Value, Parts> parts;
  /// Each stands for a complex argument, and has its two views as operands.
  DenseSet<Operation *> argumentCasts;
};
} // namespace

SmallVector<Value> Splitter::expand(ValueRange values) const {
  SmallVector<Value> expanded;
  for (Value value : values)
    if (auto found = parts.find(value); found != parts.end())
      llvm::append_range(expanded, found->second);
    else
      expanded.push_back(value);
  return expanded;
}

void Splitter::replace(ValueRange old, ValueRange expanded) {
  for (Value value : old) {
    bool isPair = isComplex(value.getType());
    if (isPair)
      parts[value] = {expanded[0], expanded[1]};
    else
      value.replaceAllUsesWith(expanded[0]);
    expanded = expanded.drop_front(isPair ? 2 : 1);
  }
}

LogicalResult Splitter::splitConstant(arith::ConstantOp op) {
  TypedAttr real = getConstantPart(op.getValue(), 0);
  if (!real)
    return op.emitError() << "a constant must be dense, or a resource that "
                             "holds all its data";
  replace(op.getResult(),
          {arith::ConstantOp::create(b, real),
           arith::ConstantOp::create(b, getConstantPart(op.getValue(), 1))});
  return success();
}

void Splitter::splitContraction(linalg::LinalgOp op) {
  std::string name = names.of(op);
  auto accumulate = [&](Value sum, Value lhs, Value rhs, StringRef suffix) {
    auto real = linalg::GenericOp::create(
        b, sum.getType(), ValueRange{lhs, rhs}, sum, op.getIndexingMapsArray(),
        op.getIteratorTypesArray(),
        [](OpBuilder &body, Location loc, ValueRange x) {
          Value term = arith::MulFOp::create(body, loc, x[0], x[1]);
          Value total = arith::AddFOp::create(body, loc, x[2], term);
          linalg::YieldOp::create(body, loc, total);
        });
    setName(real, name + suffix);
    return real.getResult(0);
  };
  auto [x, y, sum] =
      std::tuple(parts.at(op->getOperand(0)), parts.at(op->getOperand(1)),
                 parts.at(op->getOperand(2)));
  Value negated =
      buildMap(b, y[1], {}, names.fresh(name + ".negated"),
               [&](OpBuilder &body, ValueRange elements) -> Value {
                 return arith::NegFOp::create(body, op.getLoc(), elements[0]);
               });
  Value real =
      accumulate(accumulate(sum[0], x[0], y[0], ".rr"), x[1], negated, ".re");
  Value imaginary =
      accumulate(accumulate(sum[1], x[0], y[1], ".ri"), x[1], y[0], ".im");
  replace(op->getResults(), {real, imaginary});
}

LogicalResult Splitter::splitStructured(linalg::LinalgOp op) {
  std::string name = names.of(op);
  Block *body = op.getBlock();
  SmallVector<AffineMap> maps;
  for (OpOperand &use : op->getOpOperands()) {
    maps.append(isComplex(use.get().getType()) ? 2 : 1,
                op.getMatchingIndexingMap(&use));
    // A map's body has no argument for its output.
    if (use.getOperandNumber() == body->getNumArguments())
      body->addArgument(getElementTypeOrSelf(use.get()), op.getLoc());
  }
  SmallVector<Value> inits = expand(op.getDpsInits());
  auto whole = linalg::GenericOp::create(
      b, op->getNumResults() > 0 ? TypeRange(inits) : TypeRange(),
      expand(op.getDpsInputs()), inits, maps, op.getIteratorTypesArray());
  whole.getRegion().takeBody(op->getRegion(0));
  whole->setAttr(sched::kName, b.getStringAttr(name));
  if (failed(splitBlock(*body)))
    return failure();
  if (op->getNumResults() != 1 || inits.size() == 1 || !isSeparable(whole)) {
    replace(op->getResults(), whole.getResults());
    return success();
  }
  b.setInsertionPoint(whole);
  b.setLoc(whole.getLoc());
  for (unsigned part : {0, 1}) {
    linalg::GenericOp one = separate(b, whole, part);
    setName(one, name + kSuffixes[part]);
    parts[op->getResult(0)][part] = one.getResult(0);
  }
  whole.erase();
  return success();
}

/// A branch or a loop passes both parts wherever it passed the number.
LogicalResult Splitter::splitControl(Operation *op) {
  SmallVector<Type> types;
  for (Type type : op->getResultTypes())
    types.append(isComplex(type) ? 2 : 1, getPartType(type));
  OperationState state(op->getLoc(), op->getName(), expand(op->getOperands()),
                       types, op->getAttrs());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *wider = b.create(state);
  replace(op->getResults(), wider->getResults());
  for (Region &region : wider->getRegions())
    if (!region.empty() && failed(splitBlock(region.front())))
      return failure();
  return success();
}

LogicalResult Splitter::splitMove(Operation *op) {
  bool isStage = isa<linalg::LinalgOp>(op) || op->hasAttr(sched::kName);
  std::string name = names.of(op);
  // The element of a pad or a generate.
  bool yieldsBoth = isa<tensor::PadOp, tensor::GenerateOp>(op);
  if (yieldsBoth && failed(splitBlock(op->getRegion(0).front())))
    return failure();
  b.setInsertionPoint(op);
  for (unsigned part : {0, 1}) {
    IRMapping mapping;
    for (Value operand : op->getOperands())
      if (auto found = parts.find(operand); found != parts.end())
        mapping.map(operand, found->second[part]);
    Operation *copy = b.clone(*op, mapping);
    if (isStage)
      setName(copy, name + kSuffixes[part]);
    if (yieldsBoth)
      copy->getRegion(0).front().back().eraseOperand(1 - part);
    for (Region &region : copy->getRegions())
      for (Value element : region.getArguments())
        element.setType(getPartType(element.getType()));
    for (auto [old, result] :
         llvm::zip_equal(op->getResults(), copy->getResults())) {
      result.setType(getPartType(result.getType()));
      if (isComplex(old.getType()))
        parts[old][part] = result;
      else
        old.replaceAllUsesWith(result);
    }
  }
  return success();
}

/// Whether each part of what `op` gives is that of one of its operands.
static bool onlyMoves(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return llvm::all_of(op->getOperandTypes(), isComplex) &&
           llvm::hasSingleElement(*structured.getBlock()) &&
           llvm::all_of(
               structured.getBlock()->back().getOperands(), [&](Value value) {
                 return value.getParentBlock() == structured.getBlock();
               });
  return isa<arith::SelectOp>(op) ||
         (llvm::is_contained({"tensor", "memref", "bufferization"},
                             op->getName().getDialectNamespace()) &&
          !isa<tensor::BitcastOp, memref::GetGlobalOp, memref::ViewOp>(op) &&
          (op->getNumRegions() == 0 ||
           isa<tensor::PadOp, tensor::GenerateOp>(op)));
}

LogicalResult Splitter::splitOp(Operation *op) {
  b.setInsertionPoint(op);
  b.setLoc(op->getLoc());
  if (isa<complex::CreateOp>(op) || argumentCasts.contains(op)) {
    replace(op->getResults(), op->getOperands());
  } else if (isa<complex::ReOp, complex::ImOp>(op)) {
    replace(op->getResults(),
            parts.at(op->getOperand(0))[isa<complex::ImOp>(op) ? 1 : 0]);
  } else if (auto number = dyn_cast<complex::ConstantOp>(op)) {
    for (auto [part, value] :
         llvm::enumerate(number.getValue().getAsRange<TypedAttr>()))
      parts[number][part] = arith::ConstantOp::create(b, value);
  } else if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    return splitConstant(constant);
  } else if (onlyMoves(op)) {
    return splitMove(op);
  } else if (sumsProducts(op)) {
    splitContraction(cast<linalg::LinalgOp>(op));
  } else if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    return splitStructured(structured);
  } else if (isa<scf::IfOp, scf::ForOp, scf::WhileOp>(op)) {
    return splitControl(op);
  } else {
    return op->emitError() << "cannot compile '" << op->getName()
                           << "' on complex numbers";
  }
  return success();
}

LogicalResult Splitter::splitBlock(Block &block) {
  auto arguments = llvm::to_vector(block.getArguments());
  for (BlockArgument old : arguments)
    if (isComplex(old.getType()))
      for (unsigned part : {0, 1})
        parts[old][part] = block.insertArgument(
            old.getArgNumber(), getPartType(old.getType()), old.getLoc());
  SmallVector<Operation *> replaced;
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator())) {
    if (touchesComplex(&op)) {
      if (failed(splitOp(&op)))
        return failure();
      replaced.push_back(&op);
      continue;
    }
    for (Region &region : op.getRegions())
      if (!region.empty() && failed(splitBlock(region.front())))
        return failure();
  }
  Operation *exit = block.getTerminator();
  if (auto results = dyn_cast<func::ReturnOp>(exit))
    joinResults(results);
  else if (touchesComplex(exit))
    exit->setOperands(expand(exit->getOperands()));

  // A new value may take the address of an old one.
  for (Operation *op : llvm::reverse(replaced)) {
    for (Value result : op->getResults())
      parts.erase(result);
    op->erase();
  }
  for (BlockArgument old : arguments)
    if (isComplex(old.getType()) && parts.erase(old))
      block.eraseArgument(old.getArgNumber());
  return success();
}

void Splitter::splitArgument(BlockArgument argument) {
  auto type = cast<RankedTensorType>(getPartType(argument.getType()));
  function.setArgAttr(argument.getArgNumber(), kComplexMark, b.getUnitAttr());
  b.setInsertionPointToStart(&function.front());
  b.setLoc(argument.getLoc());
  Value pairs = function.front().insertArgument(
      argument.getArgNumber(), getPairsType(type), argument.getLoc());
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(b, b.getLoc(), pairs);
  SmallVector<OpFoldResult> offsets(sizes.size(), b.getIndexAttr(0)),
      strides(sizes.size(), b.getIndexAttr(1));
  sizes.back() = b.getIndexAttr(1);
  Parts views;
  for (int64_t part : {0, 1}) {
    offsets.back() = b.getIndexAttr(part);
    views[part] =
        tensor::ExtractSliceOp::create(b, type, pairs, offsets, sizes, strides);
  }
  // The old argument goes at once, so that the next one keeps its number.
  auto number =
      UnrealizedConversionCastOp::create(b, argument.getType(), views);
  argumentCasts.insert(number);
  argument.replaceAllUsesWith(number.getResult(0));
  function.front().eraseArgument(argument.getArgNumber());
}

void Splitter::joinResults(func::ReturnOp exit) {
  b.setInsertionPoint(exit);
  b.setLoc(exit.getLoc());
  for (OpOperand &result : exit->getOpOperands()) {
    if (!isComplex(result.get().getType()))
      continue;
    Parts both = parts.at(result.get());
    int64_t rank = cast<ShapedType>(both[0].getType()).getRank();
    auto pick = [&](OpBuilder &body, ValueRange elements) -> Value {
      ImplicitLocOpBuilder at(exit.getLoc(), body);
      Value part = linalg::IndexOp::create(at, rank);
      Value isReal =
          arith::CmpIOp::create(at, arith::CmpIPredicate::eq, part,
                                arith::ConstantIndexOp::create(at, 0));
      return arith::SelectOp::create(at, isReal, elements[0], elements[1]);
    };
    result.set(buildMap(b, both, OpFoldResult(b.getIndexAttr(2)),
                        names.fresh("result"), pick));
    function.setResultAttr(result.getOperandNumber(), kComplexMark,
                           b.getUnitAttr());
  }
}

LogicalResult Splitter::run() {
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes()))
    if (isComplex(type) && !isa<RankedTensorType>(type))
      return function.emitError()
             << "cannot pass the type " << type
             << ": complex arguments and results must be tensors";
  if (failed(expandArithmetic(function)))
    return failure();
  for (unsigned number : llvm::seq(function.getNumArguments()))
    if (isComplex(function.getArgument(number).getType()))
      splitArgument(function.getArgument(number));
  Block &body = function.front();
  if (failed(splitBlock(body)))
    return failure();
  function.setType(b.getFunctionType(body.getArgumentTypes(),
                                     body.getTerminator()->getOperandTypes()));
  return success();
}

LogicalResult importing::splitComplex(func::FuncOp function,
                                      StageNames &names) {
  WalkResult walk = function.walk(
      [](Operation *op) { return WalkResult(failure(touchesComplex(op))); });
  if (!walk.wasInterrupted() &&
      llvm::none_of(function.getArgumentTypes(), isComplex))
    return success();
  return Splitter(function, names).run();
}
