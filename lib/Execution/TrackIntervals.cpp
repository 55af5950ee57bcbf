//===- TrackIntervals.cpp - Floats become intervals -----------------------===//
//
// Every float type becomes i256, so loads, stores, selects and calls go on
// working. An op that computes a float from floats becomes a call of
// `applyRule`, which is handed a copy of the op on f64 as its meaning:
//
//   %r = math.exp %x : f16   =>   frame[0] = %x
//                                 call @interval.apply(Function, @exp_on_f64)
//                                 %r = frame[0]
//
// Any other op on floats runs as it is, on one end of each operand's range.
//
//===----------------------------------------------------------------------===//

#include "TrackIntervals.h"

#include "Interval.h"
#include "SharedProducts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Support/Complex.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

/// Holds the position of a reduction step's accumulator among its operands.
static constexpr StringLiteral kAccumulator = "reference.accumulator";
static constexpr unsigned kIntervalBits = 8 * sizeof(Interval);
static constexpr int kMaxOperands = 3;

//===----------------------------------------------------------------------===//
// What the rewritten code calls
//===----------------------------------------------------------------------===//

EndpointChoice &execution::getEndpointChoice() {
  thread_local EndpointChoice choice;
  return choice;
}

static void apply(Interval *frame, int32_t count, Rule rule, int32_t format,
                  WideFunction function, int32_t weight, int32_t carriers) {
  for (const Interval &operand : ArrayRef(frame, size_t(carriers)))
    weight = std::max<int32_t>(weight, llvm::to_underlying(operand.weight));
  frame[0] = applyRule(rule, function, FloatFormat(format),
                       ArrayRef(frame, size_t(count)));
  frame[0].weight = Weight(weight);
}

/// Adjacent operands take opposite endpoints, so the two runs test `a < b` at
/// both extremes: low with high, and high with low.
static double pickEndpoint(const Interval *frame, int32_t operandNumber) {
  FloatRange range = frame[0].resolve();
  EndpointChoice &choice = getEndpointChoice();
  choice.mattered |= !range.isPoint();
  return choice.upwards == (operandNumber % 2 == 0) ? range.high : range.low;
}

static void point(Interval *frame, double value, int32_t format) {
  frame[0] = Interval::get(FloatRange::getPoint(value), FloatFormat(format));
}

llvm::StringMap<void *> execution::getIntervalSymbols() {
  return {{"interval.apply", reinterpret_cast<void *>(apply)},
          {"interval.pickEndpoint", reinterpret_cast<void *>(pickEndpoint)},
          {"interval.point", reinterpret_cast<void *>(point)}};
}

//===----------------------------------------------------------------------===//
// Which rule an op follows
//===----------------------------------------------------------------------===//

static void markStepsFrom(Value accumulator) {
  for (OpOperand &use : accumulator.getUses()) {
    Operation *step = use.getOwner();
    unsigned position = use.getOperandNumber();
    if (isa<complex::ReOp, complex::ImOp>(step) && step->hasOneUse())
      markStepsFrom(step->getResult(0));
    // As in `j > 0 ? y[j - 1] : 0`.
    if (isa<scf::YieldOp>(step) && isa<scf::IfOp>(step->getParentOp()))
      markStepsFrom(step->getParentOp()->getResult(position));
    if (isa<arith::AddFOp, arith::MulFOp>(step) ||
        (isa<arith::SubFOp>(step) && position == 0)) {
      step->setAttr(kAccumulator, Builder(step).getIndexAttr(position));
      if (step->hasOneUse())
        markStepsFrom(step->getResult(0));
    }
  }
}

/// The rules for a multiply and an add already permit fusing them, so an FMA
/// needs no rule of its own.
static void splitFma(math::FmaOp fma) {
  IRRewriter rewriter(fma);
  Value product =
      arith::MulFOp::create(rewriter, fma.getLoc(), fma.getA(), fma.getB());
  rewriter.replaceOpWithNewOp<arith::AddFOp>(fma, product, fma.getC());
}

/// Marks the steps from each load of `buffer` in the iteration that runs
/// `store`. Of `y[j] + y[j - 1]`, the element that is not stored to is the
/// accumulator, so it is marked last.
template <typename Load = memref::LoadOp>
static void markLoadsBeside(Operation *store, Value buffer,
                            ValueRange indices) {
  auto getIteration = [](Operation *op) {
    while (isa<scf::IfOp>(op->getParentOp()))
      op = op->getParentOp();
    return op->getBlock();
  };
  for (bool isStored : {true, false})
    for (Operation *user : buffer.getUsers())
      if (auto load = dyn_cast<Load>(user);
          load && getIteration(load) == getIteration(store) &&
          llvm::equal(load.getIndices(), indices) == isStored)
        markStepsFrom(load);
}

void execution::markTensorSteps(ModuleOp module) {
  module.walk([](tensor::InsertOp insert) {
    markLoadsBeside<tensor::ExtractOp>(insert, insert.getDest(),
                                       insert.getIndices());
  });
}

void execution::markReductionSteps(ModuleOp module) {
  module.walk(splitFma);
  module.walk([](linalg::LinalgOp op) {
    if (op.getNumReductionLoops() > 0)
      llvm::for_each(op.getRegionOutputArgs(), markStepsFrom);
  });
  module.walk([](scf::ForOp loop) {
    llvm::for_each(loop.getRegionIterArgs(), markStepsFrom);
  });
  module.walk([](scf::ReduceOp reduce) {
    for (Region &combiner : reduce.getReductions())
      markStepsFrom(combiner.getArgument(0));
  });
  module.walk([](memref::StoreOp store) {
    markLoadsBeside(store, store.getMemRef(), store.getIndices());
  });
  module.walk([](linalg::GenericOp generic) {
    for (Value output : generic.getOutputs())
      markLoadsBeside(generic.getBody()->getTerminator(), output, {});
  });
}

/// How many operands of `op`, from the first, are factors of its result.
static int32_t countFactors(Operation *op) {
  if (isa<arith::MulFOp>(op))
    return 2;
  return isa<arith::DivFOp, arith::ExtFOp, arith::TruncFOp>(op) ? 1 : 0;
}

static Rule getRule(Operation *op, Liberties liberties) {
  bool fastMath = liberties.fastMath;
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op))
    if (arith::FastMathFlagsAttr flags = flagged.getFastMathFlagsAttr())
      fastMath |=
          bitEnumContainsAny(flags.getValue(), arith::FastMathFlags::afn |
                                                   arith::FastMathFlags::arcp);
  bool reduces = op->hasAttr(kAccumulator);
  Rule sumStep = liberties.tensorCores ? Rule::TensorSumStep : Rule::SumStep;
  if (liberties.tensorCores && liberties.inexactProducts)
    sumStep = Rule::RoughSumStep;
  if (isa<arith::AddFOp, arith::SubFOp>(op))
    return reduces ? sumStep : Rule::Add;
  if (op->hasAttr(kShared) && !reduces)
    return Rule::Rounded;
  if (isa<arith::MulFOp>(op))
    return reduces ? Rule::ProductStep : Rule::Multiply;
  if (isa<arith::DivFOp>(op))
    return fastMath ? Rule::FastDivide : Rule::Divide;
  if (isa<arith::ExtFOp>(op))
    return Rule::Extend;
  if (isa<arith::NegFOp>(op))
    return Rule::Negate;
  if (isa<arith::MaxNumFOp, arith::MinNumFOp>(op))
    return Rule::EitherZero;
  if (isa<arith::ArithDialect>(op->getDialect()) ||
      isa<math::AbsFOp, math::CeilOp, math::ClampFOp, math::CopySignOp,
          math::FloorOp, math::RoundOp, math::RoundEvenOp, math::TruncOp>(op))
    return Rule::Rounded;
  if (fastMath)
    return Rule::FastFunction;
  return isa<math::SqrtOp>(op) ? Rule::Rounded : Rule::Function;
}

//===----------------------------------------------------------------------===//
// The rewrite
//===----------------------------------------------------------------------===//

/// True of a float and of a vector of them, but not of a memref.
static bool isFloatValue(Type type) {
  return !isa<MemRefType>(type) && isa<FloatType>(getElementTypeOrSelf(type));
}

static bool computesOnFloats(Operation *op) {
  bool moves = isa<arith::SelectOp, vector::BroadcastOp, vector::ExtractOp,
                   vector::InsertOp, vector::ShuffleOp, vector::FromElementsOp,
                   vector::ToElementsOp>(op);
  return !moves &&
         isa<arith::ArithDialect, math::MathDialect, vector::VectorDialect>(
             op->getDialect()) &&
         (llvm::any_of(op->getOperandTypes(), isFloatValue) ||
          llvm::any_of(op->getResultTypes(), isFloatValue));
}

static Type convertType(Type type) {
  return type.replace([](FloatType real) -> std::optional<Type> {
    return IntegerType::get(real.getContext(), kIntervalBits);
  });
}

static void convertGlobal(memref::GlobalOp global) {
  Type element = global.getType().getElementType();
  auto real = dyn_cast<FloatType>(getPartType(element));
  global.setType(cast<MemRefType>(convertType(global.getType())));
  auto values =
      dyn_cast_or_null<DenseElementsAttr>(global.getInitialValueAttr());
  if (!real || !values)
    return;
  auto toInterval = [&](const APFloat &value) {
    Interval interval = Interval::get(
        FloatRange::getPoint(value.convertToDouble()), getFloatFormat(real));
    return APInt(kIntervalBits,
                 std::bit_cast<std::array<uint64_t, 4>>(interval));
  };
  if (!isComplex(element))
    return global.setInitialValueAttr(
        values.mapValues(convertType(real), toInterval));
  std::vector<std::complex<APInt>> pairs;
  for (const auto &number : values.getValues<std::complex<APFloat>>())
    pairs.emplace_back(toInterval(number.real()), toInterval(number.imag()));
  global.setInitialValueAttr(DenseElementsAttr::get(
      values.getType().clone(convertType(element)), ArrayRef(pairs)));
}

static void convertTypes(Operation *op) {
  auto convert = [](Value value) {
    value.setType(convertType(value.getType()));
  };
  llvm::for_each(op->getResults(), convert);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::for_each(block.getArguments(), convert);
  if (auto function = dyn_cast<func::FuncOp>(op))
    function.setType(
        cast<FunctionType>(convertType(function.getFunctionType())));
  if (auto global = dyn_cast<memref::GlobalOp>(op))
    convertGlobal(global);
}

namespace {
/// An op that computes on floats, with the types that it had.
struct FloatOp {
  Operation *op;
  SmallVector<Type> operandTypes, resultTypes;
};

class IntervalRewriter {
public:
  IntervalRewriter(ModuleOp module, Liberties liberties, Weight weight)
      : b(module.getLoc(), module.getContext()), symbols(module),
        liberties(liberties), weight(weight) {}

  void rewrite(const FloatOp &old);

private:
  Value rewriteByRule(const FloatOp &old);
  SmallVector<Value> rewriteAtEndpoint(const FloatOp &old);
  func::FuncOp createWideCopy(const FloatOp &old);

  Value mapLanes(ValueRange operands, function_ref<Value(ValueRange)> map);
  Value call(StringRef name, ValueRange intervals, ValueRange arguments,
             Type result);
  Value getFrame();
  Value createPoint(Value real);
  Value createInteger(int32_t value) {
    return arith::ConstantIntOp::create(b, value, 32);
  }
  Value createFormat(Type real) {
    return createInteger(int32_t(getFloatFormat(getElementTypeOrSelf(real))));
  }

  ImplicitLocOpBuilder b;
  SymbolTable symbols;
  DenseMap<Operation *, Value> frames;
  Liberties liberties;
  Weight weight;
};
} // namespace

/// Room for the operands of one call, made once in each function.
Value IntervalRewriter::getFrame() {
  auto function = b.getBlock()->getParent()->getParentOfType<func::FuncOp>();
  Value &frame = frames[function];
  if (!frame) {
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(&function.front());
    frame = LLVM::AllocaOp::create(b, b.getType<LLVM::LLVMPointerType>(),
                                   b.getIntegerType(kIntervalBits),
                                   createInteger(kMaxOperands));
  }
  return frame;
}

/// Calls `name` on a frame that holds `intervals`. Without a `result` type,
/// returns the interval that the call left in the frame.
Value IntervalRewriter::call(StringRef name, ValueRange intervals,
                             ValueRange arguments, Type result) {
  Value frame = getFrame();
  Type interval = b.getIntegerType(kIntervalBits);
  for (auto [index, value] : llvm::enumerate(intervals))
    LLVM::StoreOp::create(
        b, value,
        LLVM::GEPOp::create(b, frame.getType(), interval, frame,
                            ArrayRef<LLVM::GEPArg>{int32_t(index)}));

  SmallVector<Value> operands{frame};
  llvm::append_range(operands, arguments);
  TypeRange results = result ? TypeRange(ArrayRef(result)) : TypeRange();
  if (!symbols.lookup(name)) {
    auto declaration = func::FuncOp::create(
        b.getLoc(), name, b.getFunctionType(ValueRange(operands), results));
    declaration.setPrivate();
    symbols.insert(declaration);
  }
  auto callOp = func::CallOp::create(b, name, results, operands);
  if (result)
    return callOp.getResult(0);
  return LLVM::LoadOp::create(b, interval, frame);
}

Value IntervalRewriter::mapLanes(ValueRange operands,
                                 function_ref<Value(ValueRange)> map) {
  auto type = dyn_cast<VectorType>(operands.front().getType());
  if (!type)
    return map(operands);
  SmallVector<Value> lanes;
  for (int64_t lane : llvm::seq(type.getNumElements()))
    lanes.push_back(map(llvm::map_to_vector(operands, [&](Value all) -> Value {
      return vector::ExtractOp::create(b, all, lane);
    })));
  return vector::FromElementsOp::create(b, type.clone(lanes[0].getType()),
                                        lanes);
}

Value IntervalRewriter::createPoint(Value real) {
  Value format = createFormat(real.getType());
  if (!real.getType().isF64())
    real = arith::ExtFOp::create(b, b.getF64Type(), real);
  return call("interval.point", {}, {real, format}, Type());
}

func::FuncOp IntervalRewriter::createWideCopy(const FloatOp &old) {
  Type f64 = b.getF64Type();
  auto function = func::FuncOp::create(b.getLoc(), "interval.op",
                                       b.getFunctionType({f64, f64, f64}, f64));
  function.setPrivate();
  symbols.insert(function);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(function.addEntryBlock());

  ValueRange operands =
      function.getArguments().take_front(old.operandTypes.size());
  Value result = operands.front();
  // Upstream's repeated squaring would lose a digit for each of the exponent's.
  if (isa<math::FPowIOp>(old.op))
    result = math::PowFOp::create(b, operands[0], operands[1]);
  else if (!isa<arith::ExtFOp, arith::TruncFOp>(old.op))
    result =
        b.create(b.getLoc(), old.op->getName().getIdentifier(), operands, f64)
            ->getResult(0);
  func::ReturnOp::create(b, result);
  return function;
}

Value IntervalRewriter::rewriteByRule(const FloatOp &old) {
  func::FuncOp wide = createWideCopy(old);
  SmallVector<Value> arguments{
      createInteger(int32_t(old.operandTypes.size())),
      createInteger(int32_t(getRule(old.op, liberties))),
      createFormat(old.resultTypes.front()),
      func::ConstantOp::create(b, wide.getFunctionType(), wide.getName()),
      createInteger(int32_t(
          isa<math::ExpOp, math::Exp2Op>(old.op) ? weight : Weight::None)),
      createInteger(countFactors(old.op))};
  auto accumulator = old.op->getAttrOfType<IntegerAttr>(kAccumulator);
  return mapLanes(old.op->getOperands(), [&](ValueRange lanes) {
    SmallVector<Value> intervals(lanes);
    for (auto [type, lane] : llvm::zip_equal(old.operandTypes, intervals))
      if (!isFloatValue(type))
        lane = createPoint(arith::SIToFPOp::create(b, b.getF64Type(), lane));
    if (accumulator)
      std::swap(intervals[0], intervals[accumulator.getInt()]);
    return call("interval.apply", intervals, arguments, Type());
  });
}

SmallVector<Value> IntervalRewriter::rewriteAtEndpoint(const FloatOp &old) {
  SmallVector<Value> operands(old.op->getOperands());
  for (size_t number : llvm::seq(operands.size())) {
    if (!isFloatValue(old.operandTypes[number]))
      continue;
    Type real = getElementTypeOrSelf(old.operandTypes[number]);
    operands[number] = mapLanes(operands[number], [&](ValueRange lane) {
      Value end = call("interval.pickEndpoint", lane,
                       createInteger(int32_t(number)), b.getF64Type());
      return real.isF64() ? end : arith::TruncFOp::create(b, real, end);
    });
  }

  Operation *copy = b.clone(*old.op);
  copy->setOperands(operands);
  SmallVector<Value> results(copy->getResults());
  for (auto [type, result] : llvm::zip_equal(old.resultTypes, results)) {
    result.setType(type);
    if (isFloatValue(type))
      result = mapLanes(result,
                        [&](ValueRange lane) { return createPoint(lane[0]); });
  }
  return results;
}

void IntervalRewriter::rewrite(const FloatOp &old) {
  b.setInsertionPoint(old.op);
  auto narrow = dyn_cast<arith::TruncFOp>(old.op);
  bool hasRule = !(narrow && narrow.getRoundingmode()) &&
                 old.op->hasTrait<OpTrait::Elementwise>() &&
                 old.resultTypes.size() == 1 &&
                 isFloatValue(old.resultTypes.front()) &&
                 isFloatValue(old.operandTypes.front()) &&
                 !isa<arith::BitcastOp, vector::FMAOp>(old.op);
  old.op->replaceAllUsesWith(hasRule ? SmallVector<Value>{rewriteByRule(old)}
                                     : rewriteAtEndpoint(old));
  old.op->erase();
}

static Weight findWeight(ArrayRef<FloatOp> ops) {
  Weight weight = Weight::None;
  for (const FloatOp &op : ops)
    for (Type type : llvm::concat<const Type>(op.operandTypes, op.resultTypes))
      if (type.isF16() || type.isBF16())
        weight = std::max(weight, type.isF16() ? Weight::Half : Weight::Brain);
  return weight;
}

void execution::trackIntervals(ModuleOp module, Liberties liberties) {
  SmallVector<FloatOp> floatOps;
  module.walk([&](Operation *op) {
    if (computesOnFloats(op))
      floatOps.push_back({op, llvm::to_vector(op->getOperandTypes()),
                          llvm::to_vector(op->getResultTypes())});
  });
  module.walk(convertTypes);
  IntervalRewriter rewriter(module, liberties, findWeight(floatOps));
  for (const FloatOp &op : floatOps)
    rewriter.rewrite(op);
}
