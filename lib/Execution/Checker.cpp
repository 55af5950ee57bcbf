//===- Checker.cpp - Results against the reference ------------------------===//
//
// Most outputs equal the reference's bit for bit, and cost one run of it. Where
// one does not, further runs say whether the difference is permitted: one with
// other garbage in uninitialized memory finds the undefined values, and one on
// intervals finds the range of each float.
//
// Where the reference gives 100 and the interval is [99.999, 100.001], a
// kernel's 100 is identical, 100.0005 is within rounding, and 100.01 is wrong.
//
//===----------------------------------------------------------------------===//

#include "selvage/Execution/Checker.h"

#include "Reference.h"
#include "ReferenceLaunch.h"
#include "TrackIntervals.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

/// A byte that makes a large value of any type, so that a read of uninitialized
/// memory changes the result.
static constexpr uint8_t kGarbage = 0x55;
/// A check is inconclusive past these shares of an output. The first is larger,
/// since no better check could judge a value that the function does not define.
static constexpr double kMostUnconstrained = 0.5, kMostIllConditioned = 0.1;

bool execution::isReference(func::FuncOp function) {
  WalkResult walk = function.walk([](Operation *op) -> WalkResult {
    return success(op->getName().getDialectNamespace() != "loop" &&
                   !needsOtherThreads(op));
  });
  return !function.isExternal() && !walk.wasInterrupted();
}

LogicalResult execution::verifyReference(func::FuncOp reference,
                                         func::FuncOp function) {
  if (!isReference(reference))
    return emitError(reference.getLoc())
           << "@" << reference.getName()
           << " is not made of upstream ops that run one thread at a time, so "
              "it cannot be the reference; "
              "name a function that is with --reference";
  auto agree = [](Type a, Type b) {
    return getElement(a) == getElement(b) && getShape(a) == getShape(b);
  };
  if (std::ranges::equal(reference.getArgumentTypes(),
                         function.getArgumentTypes(), agree) &&
      std::ranges::equal(reference.getResultTypes(), function.getResultTypes(),
                         agree))
    return success();
  return emitError(reference.getLoc())
         << "the reference has type " << reference.getFunctionType()
         << ", which does not match " << function.getFunctionType();
}

namespace {
enum class Grounds : uint8_t { Bounded, Undefined, IllConditioned, Wrong };

/// One scalar of one output.
struct Place {
  const Output &output;
  int64_t position;

  bool isFloat() const { return isa<FloatType>(output.values.getScalarType()); }
};

/// The forms of the reference that were needed so far.
struct Code {
  std::optional<Reference> native, intervals, truncating;
};
} // namespace

class Checker::Impl {
public:
  Impl(func::FuncOp function, ArrayRef<Array> inputs, Liberties liberties)
      : function(function), inputs(inputs), liberties(liberties),
        code(std::make_shared<Code>()) {}
  Impl(const Impl &other, ArrayRef<Array> inputs)
      : function(other.function), inputs(inputs), liberties(other.liberties),
        code(other.code) {}

  Outcome check(ArrayRef<Output> outputs);

  Agreement agreement;

private:
  FailureOr<ReferenceRun> run(const Reference &reference, uint8_t fill);
  LogicalResult runSerial();
  LogicalResult runAtBothEndpoints(std::optional<Reference> &reference,
                                   Liberties taken,
                                   std::vector<ReferenceRun> &runs);
  LogicalResult runIntervals();
  Outcome checkOutput(const Output &output);
  FloatRange getPermittedRange(Place place) const;
  double getScale(const Output &output) const;
  Grounds judgeFloat(Place place, double scale) const;
  Grounds judgeDifference(Place place, double scale) const;
  void reportMismatch(Place place, int64_t count);

  func::FuncOp function;
  ArrayRef<Array> inputs;
  Liberties liberties;

  // A result may be a constant of the code that gave it, so the code is kept.
  std::shared_ptr<Code> code;
  std::optional<ReferenceRun> serial, onGarbage;
  /// One run, or two where the choice of endpoint mattered.
  std::vector<ReferenceRun> intervals;
  /// The same with tensor cores, once a value has needed their wider range.
  std::vector<ReferenceRun> truncated;
};

static const ReferenceBuffer &getBuffer(const ReferenceRun &run,
                                        const Output &output) {
  return (output.isArgument ? run.arguments : run.results)[output.number];
}

static int64_t getInteger(const ReferenceRun &run, Place place) {
  return getBuffer(run, place.output).getInteger(place.position);
}

static FloatRange getRange(const ReferenceRun &run, Place place) {
  return getBuffer(run, place.output).getRange(place.position);
}

/// Any NaN is the same as any other.
static bool isIdentical(const ReferenceRun &run, Place place) {
  const Array &values = place.output.values;
  return getInteger(run, place) == values.getInteger(place.position) ||
         (place.isFloat() &&
          getRange(run, place).contains(values.getFloat(place.position)));
}

FailureOr<ReferenceRun> Checker::Impl::run(const Reference &reference,
                                           uint8_t fill) {
  llvm::Expected<ReferenceRun> result = reference.run(inputs, fill);
  if (!result)
    return emitError(function.getLoc(),
                     "the reference stopped on these inputs: ")
           << toString(result.takeError());
  return std::move(*result);
}

LogicalResult Checker::Impl::runSerial() {
  if (!code->native)
    code->native = Reference::compile(function, Floats::Native, liberties);
  if (code->native && !serial)
    serial = run(*code->native, 0);
  return success(serial.has_value());
}

LogicalResult
Checker::Impl::runAtBothEndpoints(std::optional<Reference> &reference,
                                  Liberties taken,
                                  std::vector<ReferenceRun> &runs) {
  if (!reference)
    reference = Reference::compile(function, Floats::Intervals, taken);
  if (!reference)
    return failure();
  for (bool upwards : {false, true}) {
    getEndpointChoice() = {upwards};
    FailureOr<ReferenceRun> result = run(*reference, 0);
    if (failed(result))
      return failure();
    runs.push_back(std::move(*result));
    if (!getEndpointChoice().mattered)
      break;
  }
  return success();
}

LogicalResult Checker::Impl::runIntervals() {
  if (onGarbage)
    return success();
  if (failed(runAtBothEndpoints(code->intervals,
                                {.fastMath = liberties.fastMath}, intervals)))
    return failure();
  onGarbage = run(*code->native, kGarbage);
  return success(onGarbage.has_value());
}

FloatRange Checker::Impl::getPermittedRange(Place place) const {
  FloatRange range = getRange(intervals.front(), place)
                         .join(getRange(intervals.back(), place));
  // The bound on a sum supposes that its roundings are not biased. Where they
  // are, as in 4096 f16 ones, the serial order shows how far they can drift.
  double middle = range.low / 2 + range.high / 2;
  double drift = 2 * std::abs(getRange(*serial, place).low - middle);
  if (!range.isPoint() && std::isfinite(drift))
    range = range.join({middle - drift, middle + drift});
  for (const ReferenceRun &run : truncated)
    range = range.join(getRange(run, place));
  return range;
}

/// The largest finite magnitude that the reference gives `output`.
double Checker::Impl::getScale(const Output &output) const {
  double scale = 0;
  if (isa<FloatType>(output.values.getScalarType()))
    for (int64_t position : llvm::seq(output.values.getNumScalars()))
      if (double value = getRange(*serial, {output, position}).low;
          std::isfinite(value))
        scale = std::max(scale, std::abs(value));
  return scale;
}

Grounds Checker::Impl::judgeFloat(Place place, double scale) const {
  double value = place.output.values.getFloat(place.position);
  FloatRange range = getPermittedRange(place);
  if (!range.contains(value) ||
      (std::isnan(value) && std::isfinite(getRange(*serial, place).low)))
    return Grounds::Wrong;
  // A range that is wider than the whole output rules nothing out.
  bool isVacuous =
      range.isEverything() || (scale > 0 && range.high - range.low > 2 * scale);
  return isVacuous ? Grounds::IllConditioned : Grounds::Bounded;
}

Grounds Checker::Impl::judgeDifference(Place place, double scale) const {
  if (getInteger(*serial, place) != getInteger(*onGarbage, place))
    return Grounds::Undefined;
  if (place.isFloat())
    return judgeFloat(place, scale);
  // An integer has a range only where it was decided from an inexact float.
  int64_t low = getInteger(*serial, place), high = low;
  for (const ReferenceRun &run :
       llvm::concat<const ReferenceRun>(intervals, truncated)) {
    low = std::min(low, getInteger(run, place));
    high = std::max(high, getInteger(run, place));
  }
  int64_t value = place.output.values.getInteger(place.position);
  return low <= value && value <= high ? Grounds::Bounded : Grounds::Wrong;
}

void Checker::Impl::reportMismatch(Place place, int64_t count) {
  const Array &values = place.output.values;
  Location loc = place.output.isArgument
                     ? function.getArgument(place.output.number).getLoc()
                     : function.getBody().back().getTerminator()->getLoc();
  InFlightDiagnostic diag = emitError(loc);
  diag << place.output.getName() << " differs from the reference at ["
       << delinearize(place.position, computeStrides(values.getScalarShape()))
       << "]: got ";
  if (place.isFloat()) {
    Type type = values.getScalarType();
    diag << formatFloat(values.getFloat(place.position), type) << ", expected "
         << formatFloat(getRange(*serial, place).low, type);
    if (FloatRange range = getPermittedRange(place);
        !range.isPoint() && !std::isnan(values.getFloat(place.position)))
      diag << " (rounding permits " << formatFloat(range.low, type) << " to "
           << formatFloat(range.high, type) << ")";
  } else {
    diag << values.getInteger(place.position) << ", expected "
         << getInteger(*serial, place);
  }
  diag << "; " << count << " of " << values.getNumScalars() << " values differ";
}

Outcome Checker::Impl::checkOutput(const Output &output) {
  ArrayRef<int64_t> shape = getBuffer(*serial, output).getShape();
  if (shape != output.values.getShape()) {
    emitError(function.getLoc())
        << output.getName() << " has shape "
        << formatShape(output.values.getShape()) << ", but the reference's has "
        << formatShape(shape);
    return Outcome::Faulted;
  }

  int64_t wrong = 0, first = 0, unconstrained = 0, illConditioned = 0;
  double scale = getScale(output);
  for (int64_t position : llvm::seq(output.values.getNumScalars())) {
    if (isIdentical(*serial, {output, position})) {
      ++agreement.identical;
      continue;
    }
    if (failed(runIntervals()))
      return Outcome::Refused;
    Grounds grounds = judgeDifference({output, position}, scale);
    if (grounds == Grounds::Wrong && liberties.tensorCores &&
        truncated.empty()) {
      if (failed(runAtBothEndpoints(code->truncating, liberties, truncated)))
        return Outcome::Refused;
      grounds = judgeDifference({output, position}, scale);
    }
    agreement.bounded += grounds == Grounds::Bounded;
    illConditioned += grounds == Grounds::IllConditioned;
    unconstrained +=
        grounds == Grounds::IllConditioned || grounds == Grounds::Undefined;
    if (grounds == Grounds::Wrong && wrong++ == 0)
      first = position;
  }
  auto count = double(output.values.getNumScalars());
  agreement.unconstrained += unconstrained;
  agreement.isInconclusive |=
      double(unconstrained) > kMostUnconstrained * count ||
      double(illConditioned) > kMostIllConditioned * count;
  if (wrong == 0)
    return Outcome::Success;
  reportMismatch({output, first}, wrong);
  return Outcome::Faulted;
}

Outcome Checker::Impl::check(ArrayRef<Output> outputs) {
  agreement = {};
  if (failed(runSerial()))
    return Outcome::Refused;
  Outcome worst = Outcome::Success;
  for (const Output &output : outputs) {
    Outcome outcome = checkOutput(output);
    if (outcome == Outcome::Refused)
      return outcome;
    worst = std::max(worst, outcome);
  }
  return worst;
}

Checker::Checker(func::FuncOp function, ArrayRef<Array> inputs,
                 Liberties liberties)
    : impl(std::make_unique<Impl>(function, inputs, liberties)) {}

Checker::Checker(const Checker &other, ArrayRef<Array> inputs)
    : impl(std::make_unique<Impl>(*other.impl, inputs)) {}

Checker::~Checker() = default;

Outcome Checker::check(ArrayRef<Output> outputs) {
  return impl->check(outputs);
}

const Agreement &Checker::getAgreement() const { return impl->agreement; }
