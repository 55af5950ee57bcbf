//===- ProgramBuilder.cpp - A random function, as it grows ----------------===//

#include "ProgramBuilder.h"

#include "selvage/Execution/Array.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;

/// Units, primes, and each side of a vector's, a warp's and a block's size.
static constexpr int64_t kSizes[] = {1,  2,  3,   4,   5,   7,   8,  12,
                                     13, 16, 17,  24,  31,  32,  33, 37,
                                     64, 67, 101, 130, 256, 1031};

static constexpr int64_t kMaxConstantElements = 100;

int64_t fuzz::countElements(ArrayRef<Extent> shape) {
  int64_t count = 1;
  for (const Extent &extent : shape)
    count *= std::max<int64_t>(extent.getMost(), 1);
  return count;
}

Type Tensor::getElement() const { return getElementTypeOrSelf(value); }

static SmallVector<OpFoldResult> getValues(ArrayRef<Extent> shape) {
  return llvm::map_to_vector(shape, [](const Extent &e) { return e.value; });
}

ProgramBuilder::ProgramBuilder(func::FuncOp function, bool onMemrefs)
    : ImplicitLocOpBuilder(function.getLoc(), function.getContext()),
      function(function), onMemrefs(onMemrefs) {
  setInsertionPointToStart(function.addEntryBlock());
}

void ProgramBuilder::begin(StringRef name, Choices &nodeChoices, bool isLast) {
  nodeName = name;
  choices = &nodeChoices;
  isLastNode = isLast;
}

Extent ProgramBuilder::drawExtent(int64_t room) {
  ArrayRef<int64_t> fitting = ArrayRef(kSizes).take_while(
      [&](int64_t size) { return size == 1 || size <= room; });
  int64_t size = choose().among(fitting);
  bool isDynamic = choose().oneIn(3);
  int64_t other = choose().oneIn(12) ? 0 : choose().among(fitting);
  return isDynamic ? Extent{Value(), {size, other}} : getStaticExtent(size);
}

Extent ProgramBuilder::getStaticExtent(int64_t size) {
  return {getIndexAttr(size), {size, size}};
}

Extent ProgramBuilder::deriveExtent(const Extent &extent, AffineExpr expr) {
  Extent derived{affine::makeComposedFoldedAffineApply(*this, getLoc(), expr,
                                                       {extent.value}),
                 extent.sizes};
  for (int64_t &size : derived.sizes)
    size = cast<AffineConstantExpr>(
               expr.replaceSymbols(getAffineConstantExpr(size)))
               .getValue();
  return derived;
}

MemRefLayoutAttrInterface ProgramBuilder::drawLayout(size_t rank) {
  if (rank == 0 || !choose().oneIn(4))
    return {};
  SmallVector<int64_t> strides(rank, ShapedType::kDynamic);
  if (!choose().oneIn(2))
    strides.back() = 1;
  return StridedLayoutAttr::get(getContext(), ShapedType::kDynamic, strides);
}

Tensor ProgramBuilder::addArgument(ArrayRef<Extent> shape, Type element) {
  auto declared = llvm::map_to_vector(shape, [](const Extent &extent) {
    return extent.isDynamic() ? ShapedType::kDynamic : extent.sizes.front();
  });
  Type type = RankedTensorType::get(declared, element);
  if (onMemrefs)
    type = MemRefType::get(declared, element, drawLayout(shape.size()));
  for (auto [run, inputs] : llvm::enumerate(program.inputs))
    inputs.push_back(execution::formatShape(llvm::map_to_vector(
        shape, [&](const Extent &extent) { return extent.sizes[run]; })));
  return offer(function.front().addArgument(type, getLoc()), shape,
               kLargestInput);
}

Tensor ProgramBuilder::findOrAddArgument(ArrayRef<Extent> shape, Type element) {
  auto fitting = llvm::filter_to_vector<4>(tensors, [&](const Tensor &tensor) {
    return tensor.getElement() == element &&
           std::ranges::equal(tensor.shape, shape, {}, &Extent::sizes,
                              &Extent::sizes);
  });
  size_t choice = choose().below(fitting.size() + 1);
  if (choice < fitting.size())
    return fitting[choice];
  bool mayBeConstant = !onMemrefs && element.isIntOrFloat() &&
                       llvm::none_of(shape, std::mem_fn(&Extent::isDynamic)) &&
                       countElements(shape) <= kMaxConstantElements;
  return mayBeConstant && choose().oneIn(3) ? addConstant(shape, element)
                                            : addArgument(shape, element);
}

Tensor ProgramBuilder::addConstant(ArrayRef<Extent> shape, Type element) {
  SmallVector<Attribute> values;
  for (int64_t position : llvm::seq(countElements(shape)))
    values.push_back(getWholeNumber(element, position * 3 % 7 - 3));
  auto sizes = llvm::map_to_vector(shape, std::mem_fn(&Extent::getMost));
  auto contents =
      DenseElementsAttr::get(RankedTensorType::get(sizes, element), values);
  return offer(arith::ConstantOp::create(*this, contents), shape,
               kLargestInput);
}

TypedAttr ProgramBuilder::getWholeNumber(Type scalar, int64_t value) {
  if (isa<FloatType>(scalar))
    return getFloatAttr(scalar, double(value));
  return getIntegerAttr(scalar, scalar.isInteger(1) ? value & 1 : value);
}

Tensor ProgramBuilder::createDestination(ArrayRef<Extent> shape, Type element,
                                         Value start) {
  Tensor destination{nullptr, Extents(shape), kLargestInput};
  if (!onMemrefs) {
    destination.value =
        tensor::EmptyOp::create(*this, getValues(shape), element);
  } else if (isLastNode || choose().oneIn(3)) {
    destination.value = addArgument(shape, element).value;
    tensors.pop_back();
  } else {
    destination.value =
        memref::AllocOp::create(*this, getValues(shape), element);
  }
  if (!start)
    return destination;

  // Upstream's fill takes only scalars.
  Operation *fill = nullptr;
  if (isa<VectorType>(element))
    fill = createGeneric({}, withIdentity(destination),
                         [&](ValueRange) { return SmallVector<Value>{start}; });
  else
    fill = linalg::FillOp::create(*this, start, destination.value);
  if (!onMemrefs)
    destination.value = fill->getResult(0);
  return destination;
}

Value ProgramBuilder::createSlice(const Tensor &source,
                                  ArrayRef<int64_t> offsets,
                                  ArrayRef<Extent> shape,
                                  ArrayRef<int64_t> strides) {
  auto starts = getAsIndexOpFoldResult(getContext(), offsets);
  auto steps = getAsIndexOpFoldResult(getContext(), strides);
  if (onMemrefs)
    return memref::SubViewOp::create(*this, source.value, starts,
                                     getValues(shape), steps);
  return tensor::ExtractSliceOp::create(*this, source.value, starts,
                                        getValues(shape), steps);
}

SmallVector<Type> ProgramBuilder::getResultTypes(ValueRange destinations) {
  return onMemrefs ? SmallVector<Type>()
                   : SmallVector<Type>(destinations.getTypes());
}

Operand ProgramBuilder::withIdentity(const Tensor &tensor) {
  return {tensor, getMultiDimIdentityMap(tensor.getRank())};
}

Operation *ProgramBuilder::createGeneric(ArrayRef<Operand> inputs,
                                         ArrayRef<Operand> outputs, Body body) {
  auto getValue = [](const Operand &operand) { return operand.tensor.value; };
  auto destinations = llvm::map_to_vector(outputs, getValue);
  SmallVector<AffineMap> maps;
  for (const Operand &operand : llvm::concat<const Operand>(inputs, outputs))
    maps.push_back(operand.map);
  SmallVector<utils::IteratorType> iterators;
  for (unsigned loop : llvm::seq(maps.back().getNumDims()))
    iterators.push_back(outputs.front().map.isFunctionOfDim(loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);
  return linalg::GenericOp::create(
      *this, getResultTypes(destinations),
      llvm::map_to_vector(inputs, getValue), destinations, maps, iterators,
      [&](OpBuilder &inside, Location, ValueRange arguments) {
        InsertionGuard guard(*this);
        setInsertionPointToEnd(inside.getBlock());
        linalg::YieldOp::create(*this, body(arguments));
      });
}

void ProgramBuilder::name(Operation *stage) {
  stage->setAttr("sched.name", getStringAttr(nodeName));
}

Tensor ProgramBuilder::offer(Value value, ArrayRef<Extent> shape,
                             double bound) {
  Tensor tensor{value, Extents(shape), bound};
  for (auto [dim, extent] : llvm::enumerate(tensor.shape))
    extent.value =
        linalg::createFoldedDimOp(*this, getLoc(), value, int64_t(dim));
  return tensors.emplace_back(tensor);
}

void ProgramBuilder::offerStage(Operation *stage, ArrayRef<Extent> shape,
                                double bound) {
  name(stage);
  ValueRange written = stage->getResults();
  if (onMemrefs)
    written = cast<DestinationStyleOpInterface>(stage).getDpsInits();
  for (Value value : written)
    offer(value, shape, bound);
}

ProgramText ProgramBuilder::finish() {
  auto isRead = [](Value value) {
    return !llvm::all_of(value.getUsers(), llvm::IsaPred<tensor::DimOp>);
  };
  SmallVector<Value> results;
  for (const Tensor &tensor : tensors)
    if (!onMemrefs && (marked.contains(tensor.value) || !isRead(tensor.value)))
      results.push_back(tensor.value);
  func::ReturnOp::create(*this, results);
  function.setType(getFunctionType(function.front().getArgumentTypes(),
                                   ValueRange(results).getTypes()));

  for (Operation &op :
       llvm::make_early_inc_range(llvm::reverse(function.front())))
    if (isOpTriviallyDead(&op))
      op.erase();
  llvm::raw_string_ostream os(program.text);
  function.print(os, OpPrintingFlags().useLocalScope());
  os << "\n";
  return program;
}
