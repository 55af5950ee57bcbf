//===- Program.cpp - Random computations ----------------------------------===//
//
// Each function below is one kind of node. It returns false, having built
// nothing that matters, where its operand does not suit it.
//
//===----------------------------------------------------------------------===//

#include "Program.h"

#include "Nodes.h"
#include "Scalars.h"
#include "Scans.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Dialect/TMTensor/TMTensor.h"

#include <cmath>

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;
using Values = SmallVector<Value>;

static constexpr size_t kMaxRank = 4;

Extents fuzz::without(ArrayRef<Extent> shape, int64_t dim) {
  Extents rest(shape);
  rest.erase(rest.begin() + dim);
  return rest;
}

static bool addElementwise(ProgramBuilder &b, const Tensor &x) {
  Type from = x.getElement();
  Type to = b.choose().oneIn(4) ? drawConversion(b, from, x.bound) : from;
  int64_t dim = b.choose().below(x.getRank());
  SmallVector<Operand> inputs{b.withIdentity(x)};
  enum Other : uint8_t { Constant, Same, Broadcast, Index };
  Other other = b.choose().among({Constant, Same, Same, Broadcast, Index});
  if (x.getRank() == 0 && other != Constant)
    other = Same;
  if (other == Same)
    inputs.push_back(b.withIdentity(b.findOrAddArgument(x.shape, to)));
  if (other == Broadcast)
    inputs.push_back({b.findOrAddArgument(without(x.shape, dim), to),
                      inputs[0].map.dropResult(dim)});

  Scalar result{};
  Operand output = b.withIdentity(b.createDestination(x.shape, to));
  Operation *stage = b.createGeneric(inputs, output, [&](ValueRange in) {
    Scalar y{in[1], inputs.back().tensor.bound};
    if (inputs.size() == 1)
      y = other == Index ? createIndexValue(b, to, dim) : drawConstant(b, to);
    result = drawBinary(b, convert(b, {in[0], x.bound}, to), y);
    return Values{result.value};
  });
  b.offerStage(stage, x.shape, result.bound);
  return true;
}

/// Adds a constant to `x` as seen through `map`, over `shape`.
static void addMapped(ProgramBuilder &b, const Tensor &x, AffineMap map,
                      ArrayRef<Extent> shape) {
  Scalar result{};
  Operand output = b.withIdentity(b.createDestination(shape, x.getElement()));
  Operation *stage = b.createGeneric({{x, map}}, output, [&](ValueRange in) {
    result = add(b, {in[0], x.bound}, drawConstant(b, x.getElement()));
    return Values{result.value};
  });
  b.offerStage(stage, shape, result.bound);
}

static bool addTranspose(ProgramBuilder &b, const Tensor &x) {
  if (x.getRank() < 2)
    return false;
  auto order = llvm::to_vector(llvm::seq<int64_t>(x.getRank()));
  b.choose().shuffle(order);
  if (isIdentityPermutation(order))
    std::swap(order.front(), order.back());
  SmallVector<Extent> shape = applyPermutation(ArrayRef(x.shape), order);
  Value destination = b.createDestination(shape, x.getElement()).value;
  b.offerStage(linalg::TransposeOp::create(b, x.value, destination, order),
               shape, x.bound);
  return true;
}

static bool addReversal(ProgramBuilder &b, const Tensor &x) {
  int64_t dim = b.choose().below(x.getRank());
  if (x.getRank() == 0 || x.shape[dim].isDynamic())
    return false;
  AffineExpr index = b.getAffineDimExpr(dim);
  addMapped(b, x,
            b.withIdentity(x).map.replace(
                index, x.shape[dim].getMost() - 1 - index, x.getRank(), 0),
            x.shape);
  return true;
}

static bool addBroadcast(ProgramBuilder &b, const Tensor &x) {
  if (x.getRank() >= kMaxRank)
    return false;
  int64_t dim = b.choose().below(x.getRank() + 1);
  Extent extent = b.drawExtent(kMaxElements / countElements(x.shape));
  // Only an argument can bring a dynamic size.
  if (extent.isDynamic())
    extent = b.addArgument(extent, x.getElement()).shape.front();
  Extents shape = x.shape;
  shape.insert(shape.begin() + dim, extent);
  addMapped(b, x, b.getMultiDimIdentityMap(shape.size()).dropResult(dim),
            shape);
  return true;
}

static bool addSlice(ProgramBuilder &b, const Tensor &x) {
  Extents shape;
  SmallVector<int64_t> offsets, strides;
  for (const Extent &extent : x.shape) {
    int64_t spare = std::max<int64_t>(extent.getLeast() - 1, 0);
    int64_t offset =
        std::min<int64_t>(b.choose().among({0, 1, 1, 2, 3}), spare);
    int64_t cut = std::min(offset + b.choose().below(3), spare);
    offsets.push_back(offset);
    strides.push_back(b.choose().among({1, 1, 1, 1, 2, 3}));
    shape.push_back(b.deriveExtent(
        extent, (b.getAffineSymbolExpr(0) - cut).ceilDiv(strides.back())));
  }
  if (x.getRank() == 0)
    return false;
  return addElementwise(
      b, b.offer(b.createSlice(x, offsets, shape, strides), shape, x.bound));
}

static bool addPad(ProgramBuilder &b, const Tensor &x) {
  if (b.isOnMemrefs() || x.getRank() == 0)
    return false;
  Extents shape = x.shape;
  SmallVector<OpFoldResult> low, high;
  for (Extent &extent : shape) {
    for (SmallVector<OpFoldResult> *side : {&low, &high}) {
      int64_t padding = b.choose().among({0, 1, 1, 2});
      side->push_back(b.getIndexAttr(padding));
      for (int64_t &size : extent.sizes)
        size += padding;
    }
  }
  if (countElements(shape) > 2 * kMaxElements)
    return false;
  Scalar fill = drawConstant(b, x.getElement());
  auto pad = tensor::PadOp::create(b, Type(), x.value, low, high, fill.value);
  b.name(pad);
  b.offer(pad, shape, std::max(x.bound, fill.bound));
  return true;
}

static bool addConcat(ProgramBuilder &b, const Tensor &x) {
  if (b.isOnMemrefs() || x.getRank() == 0 ||
      countElements(x.shape) > kMaxElements)
    return false;
  int64_t dim = b.choose().below(x.getRank());
  Extents shape = x.shape;
  shape[dim] = b.drawExtent(shape[dim].getMost());
  Tensor y = b.addArgument(shape, x.getElement());
  for (auto [size, more] : llvm::zip(shape[dim].sizes, x.shape[dim].sizes))
    size += more;
  Value joined = tensor::ConcatOp::create(b, dim, Values{x.value, y.value});
  return addElementwise(b, b.offer(joined, shape, std::max(x.bound, y.bound)));
}

static bool addInsertion(ProgramBuilder &b, const Tensor &x) {
  if (b.isOnMemrefs() || x.getRank() == 0 ||
      countElements(x.shape) > kMaxElements / 2)
    return false;
  Extents shape = x.shape;
  SmallVector<OpFoldResult> offsets, sizes, strides;
  for (Extent &extent : shape) {
    int64_t offset = b.choose().among({0, 1, 2});
    int64_t spare = offset + b.choose().below(2);
    offsets.push_back(b.getIndexAttr(offset));
    sizes.push_back(extent.value);
    strides.push_back(b.getIndexAttr(1));
    for (int64_t &size : extent.sizes)
      size += spare;
  }
  Tensor whole = b.addArgument(shape, x.getElement());
  Value joined = tensor::InsertSliceOp::create(b, x.value, whole.value, offsets,
                                               sizes, strides);
  return addElementwise(b,
                        b.offer(joined, shape, std::max(x.bound, whole.bound)));
}

/// Joins two dimensions, or parts one.
static bool addReshape(ProgramBuilder &b, const Tensor &x) {
  if (b.isOnMemrefs() || x.getRank() == 0)
    return false;
  int64_t dim = b.choose().below(x.getRank());
  int64_t factor = b.choose().among({2, 3, 4});
  bool parts = !x.shape[dim].isDynamic() && x.getRank() < kMaxRank &&
               x.shape[dim].getMost() % factor == 0;
  if (!parts && size_t(dim) + 1 == x.getRank())
    return false;
  SmallVector<ReassociationIndices> groups;
  for (int64_t wide : llvm::seq<int64_t>(x.getRank() + parts))
    (wide == dim + 1 ? groups.back() : groups.emplace_back()).push_back(wide);

  Extents shape = x.shape;
  Value reshaped;
  if (parts) {
    shape[dim] = b.getStaticExtent(shape[dim].getMost() / factor);
    shape.insert(shape.begin() + dim + 1, b.getStaticExtent(factor));
    auto sizes = llvm::map_to_vector(shape, [](Extent e) { return e.value; });
    auto type = RankedTensorType::get(decomposeMixedValues(sizes).first,
                                      x.getElement());
    reshaped = tensor::ExpandShapeOp::create(b, type, x.value, groups, sizes);
  } else {
    for (auto [size, by] : llvm::zip(shape[dim].sizes, shape[dim + 1].sizes))
      size *= by;
    shape = without(shape, dim + 1);
    reshaped = tensor::CollapseShapeOp::create(b, x.value, groups);
  }
  return addElementwise(b, b.offer(reshaped, shape, x.bound));
}

/// Reads rows of `x` at positions that another argument holds.
static bool addGather(ProgramBuilder &b, const Tensor &x) {
  if (x.getRank() > 0 && b.choose().oneIn(2))
    return addSegments(b, x);
  if (b.isOnMemrefs())
    return addScatter(b, x);
  if (x.getRank() == 0 || x.shape[0].getLeast() == 0)
    return false;
  Tensor rows =
      b.addArgument(b.drawExtent(x.shape[0].getMost()), b.getI32Type());
  Extents shape = x.shape;
  shape[0] = rows.shape[0];
  Value count =
      getValueOrCreateConstantIndexOp(b, b.getLoc(), x.shape[0].value);
  Operand output = b.withIdentity(b.createDestination(shape, x.getElement()));
  Operand input{rows, output.map.getMajorSubMap(1)};
  Operation *stage = b.createGeneric(input, output, [&](ValueRange in) {
    Value row = arith::IndexCastUIOp::create(b, b.getIndexType(), in[0]);
    Values indices{arith::RemUIOp::create(b, row, count)};
    for (size_t dim : llvm::seq<size_t>(1, x.getRank()))
      indices.push_back(linalg::IndexOp::create(b, dim));
    return Values{tensor::ExtractOp::create(b, x.value, indices)};
  });
  b.offerStage(stage, shape, x.bound);
  return true;
}

/// Combines shifted slices of `x`. On memrefs the first of them may be updated
/// in place, which makes the order of the iterations matter.
static bool addStencil(ProgramBuilder &b, const Tensor &x) {
  int64_t dim = b.choose().below(x.getRank());
  int64_t taps = b.choose().among({2, 3, 3});
  if (x.getRank() == 0 || x.shape[dim].getLeast() < taps)
    return false;
  Extents shape = x.shape;
  shape[dim] = b.deriveExtent(shape[dim], b.getAffineSymbolExpr(0) - taps + 1);
  SmallVector<int64_t> offsets(x.getRank(), 0), strides(x.getRank(), 1);
  SmallVector<Operand> inputs;
  for (; offsets[dim] < taps; ++offsets[dim])
    inputs.push_back(b.withIdentity(
        {b.createSlice(x, offsets, shape, strides), shape, x.bound}));

  bool inPlace = b.isOnMemrefs() && isExact(x.getElement(), x.bound) &&
                 b.choose().oneIn(2);
  Operand output =
      inPlace ? inputs[b.choose().below(taps)]
              : b.withIdentity(b.createDestination(shape, x.getElement()));
  Scalar result{};
  Operation *stage = b.createGeneric(inputs, output, [&](ValueRange in) {
    result = {in[0], x.bound};
    for (Value tap : in.slice(1, taps - 1)) {
      if (inPlace)
        result.value = arith::SelectOp::create(
            b, isGreater(b, result.value, tap), result.value, tap);
      else
        result = drawBinary(b, result, {tap, x.bound});
    }
    return Values{result.value};
  });
  b.offerStage(stage, shape, result.bound);
  return true;
}

Tensor fuzz::drawStart(ProgramBuilder &b, ArrayRef<Extent> shape,
                       Type element) {
  if (b.choose().oneIn(6))
    return b.addArgument(shape, element);
  return b.createDestination(shape, element, drawConstant(b, element).value);
}

/// Sums the products of two operands over `count` iterations. Those of 16-bit
/// floats and of bytes are mostly taken in 32 bits, as a tensor core takes
/// them.
void fuzz::addContraction(ProgramBuilder &b, const Operand &x, const Operand &y,
                          ArrayRef<Extent> shape, int64_t count) {
  Type element = x.tensor.getElement();
  if ((element.isF16() || element.isBF16()) && !b.choose().oneIn(4))
    element = b.getF32Type();
  if (element.isInteger(8) && !b.choose().oneIn(4))
    element = b.getI32Type();
  Operand output{drawStart(b, shape, element),
                 b.getMultiDimIdentityMap(x.map.getNumDims())
                     .getMajorSubMap(shape.size())};
  Scalar total{};
  Operation *stage = b.createGeneric({x, y}, output, [&](ValueRange in) {
    Scalar left = convert(b, {in[0], x.tensor.bound}, element);
    Scalar term =
        multiply(b, left, convert(b, {in[1], y.tensor.bound}, element));
    term.bound *= double(count);
    total = add(b, {in[2], kLargestInput}, term);
    return Values{total.value};
  });
  b.offerStage(stage, shape, total.bound);
}

static bool addConvolution(ProgramBuilder &b, const Tensor &x) {
  int64_t dim = b.choose().below(x.getRank());
  int64_t taps = b.choose().among({2, 3, 3, 5});
  int64_t stride = b.choose().among({1, 1, 2});
  if (x.getRank() == 0 || x.shape[dim].getLeast() < taps)
    return false;
  Extents shape = x.shape;
  shape[dim] = b.deriveExtent(
      shape[dim], (b.getAffineSymbolExpr(0) - taps).floorDiv(stride) + 1);
  unsigned loops = x.getRank() + 1;
  AffineExpr index = b.getAffineDimExpr(dim),
             tap = b.getAffineDimExpr(loops - 1);
  Tensor weights = b.findOrAddArgument(b.getStaticExtent(taps), x.getElement());
  addContraction(
      b,
      {x, b.withIdentity(x).map.replace(index, index * stride + tap, loops, 0)},
      {weights, AffineMap::get(loops, 0, tap)}, shape, taps);
  return true;
}

/// Any dimensions of `x` but its last are rows.
static bool addMatmul(ProgramBuilder &b, const Tensor &x) {
  if (x.getRank() == 0)
    return false;
  Extent sizeK = x.shape.back();
  Extents shape = without(x.shape, x.getRank() - 1);
  Extent columns =
      b.drawExtent(std::min(kMaxIterations / countElements(x.shape),
                            kMaxElements / countElements(shape)));
  Tensor y = b.findOrAddArgument({sizeK, columns}, x.getElement());
  shape.push_back(y.shape.back());
  AffineMap loops = b.getMultiDimIdentityMap(x.getRank() + 1);
  unsigned column = x.getRank() - 1;
  addContraction(b, {x, loops.dropResult(column)},
                 {y, loops.getSubMap({column + 1, column})}, shape,
                 sizeK.getMost());
  return true;
}

static bool addReduction(ProgramBuilder &b, const Tensor &x) {
  Operand input = b.withIdentity(x);
  AffineMap kept = input.map;
  Extents shape = x.shape;
  if (shape.empty())
    return false;
  do {
    int64_t dim = int64_t(shape.size()) - 1 - b.choose().below(shape.size());
    kept = kept.dropResult(dim);
    shape = without(shape, dim);
  } while (!shape.empty() && b.choose().oneIn(4));

  Operand output{drawStart(b, shape, x.getElement()), kept};
  Scalar total{};
  Operation *stage = b.createGeneric(input, output, [&](ValueRange in) {
    total = drawCombiner(b, {in[1], kLargestInput}, {in[0], x.bound},
                         countElements(x.shape) / countElements(shape));
    return Values{total.value};
  });
  b.offerStage(stage, shape, total.bound);
  return true;
}

static bool addArgmax(ProgramBuilder &b, const Tensor &x) {
  Type element = x.getElement();
  if (x.getRank() == 0 || isa<VectorType>(element) ||
      !isExact(element, x.bound))
    return false;
  int64_t dim = int64_t(x.getRank()) - 1 - b.choose().below(x.getRank());
  bool isArgmin = b.choose().oneIn(2);
  Extents shape = without(x.shape, dim);
  Operand input = b.withIdentity(x);
  SmallVector<Operand> outputs;
  for (Type type : {element, Type(b.getI32Type())})
    outputs.push_back({drawStart(b, shape, type), input.map.dropResult(dim)});
  Operation *stage = b.createGeneric(input, outputs, [&](ValueRange in) {
    Value index = arith::IndexCastOp::create(b, b.getI32Type(),
                                             linalg::IndexOp::create(b, dim));
    Value wins = isGreater(b, in[isArgmin], in[!isArgmin]);
    return Values{arith::SelectOp::create(b, wins, in[0], in[1]),
                  arith::SelectOp::create(b, wins, index, in[2])};
  });
  b.offerStage(stage, shape, std::max<double>(x.bound, kLargestInput));
  return true;
}

static bool addSoftmaxOrSort(ProgramBuilder &b, const Tensor &x) {
  if (b.isOnMemrefs() || x.getRank() == 0)
    return false;
  if (!isa<FloatType>(x.getElement()) || b.choose().oneIn(3))
    return addSort(b, x);
  if (x.getRank() > 1 && b.choose().oneIn(2)) {
    addAttention(b, x);
    return true;
  }
  Value destination = b.createDestination(x.shape, x.getElement()).value;
  b.offerStage(linalg::SoftmaxOp::create(b, destination.getType(), x.value,
                                         destination, x.getRank() - 1),
               x.shape, INFINITY);
  return true;
}

static void addFirstArgument(ProgramBuilder &b) {
  Type element = drawElement(b);
  Extents shape;
  for (int64_t rank = b.choose().among({1, 1, 2, 2, 2, 2, 3, 3}); rank; --rank)
    shape.push_back(b.drawExtent(kMaxElements / countElements(shape)));
  b.choose().shuffle(shape);
  b.addArgument(shape, element);
}

static void addNode(ProgramBuilder &b) {
  auto kind = b.choose().among(
      {addElementwise,   addElementwise, addElementwise, addReduction,
       addReduction,     addReduction,   addReduction,   addSlice,
       addSlice,         addTranspose,   addTranspose,   addStencil,
       addStencil,       addMatmul,      addMatmul,      addPad,
       addPad,           addConvolution, addBroadcast,   addReversal,
       addArgmax,        addReshape,     addConcat,      addGather,
       addSoftmaxOrSort, addInsertion});
  ArrayRef<Tensor> tensors = b.getTensors();
  size_t back = b.choose().oneIn(5) ? b.choose().below(tensors.size()) : 0;
  Tensor x = tensors[tensors.size() - 1 - back];
  if (b.choose().oneIn(10))
    b.markAsResult(x.value);
  if (!kind(b, x))
    addElementwise(b, x);
}

static ProgramText build(MutableArrayRef<Node> nodes, Random *random,
                         MLIRContext &context) {
  context
      .loadDialect<affine::AffineDialect, arith::ArithDialect,
                   func::FuncDialect, linalg::LinalgDialect, math::MathDialect,
                   memref::MemRefDialect, tensor::TensorDialect,
                   tmtensor::TMTensorDialect, vector::VectorDialect>();
  OwningOpRef<func::FuncOp> function =
      func::FuncOp::create(UnknownLoc::get(&context), kFunctionName,
                           FunctionType::get(&context, {}, {}));
  Choices first(nodes.front().tape, random);
  ProgramBuilder b(*function, /*onMemrefs=*/first.oneIn(6));
  b.begin(nodes.front().name, first, /*isLast=*/false);
  addFirstArgument(b);
  for (Node &node : nodes.drop_front()) {
    Choices choices(node.tape, random);
    b.begin(node.name, choices, &node == &nodes.back());
    if (node.name != kScanNode || !addScan(b))
      addNode(b);
  }
  return b.finish();
}

std::vector<Node> fuzz::drawNodes(Random &random, MLIRContext &context,
                                  std::optional<unsigned> stages) {
  Tape tape;
  if (!stages)
    stages = Choices(tape, &random).among({1, 1, 1, 2, 2, 2, 3, 4});
  std::vector<Node> nodes;
  for (unsigned number : llvm::seq_inclusive(0U, *stages))
    nodes.push_back({std::string(1, char('A' + number))});
  build(nodes, &random, context);
  return nodes;
}

ProgramText fuzz::buildProgram(std::vector<Node> nodes, MLIRContext &context) {
  return build(nodes, nullptr, context);
}
