//===- Reference.cpp - Calling the reference ------------------------------===//
//
// A memref descriptor is a row of 64-bit words: two pointers, an offset, the
// sizes and the strides. The lowered function takes each word as an argument,
// and returns its results' descriptors end to end.
//
//===----------------------------------------------------------------------===//

#include "Reference.h"

#include "ReferenceConversions.h"
#include "TrackIntervals.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Support/Complex.h"

#include <cstring>

using namespace mlir;
using namespace selvage::execution;

/// The two pointers and the offset.
static constexpr size_t kDescriptorHead = 3;

static Type getScalar(Type element) {
  return getElementTypeOrSelf(selvage::getPartType(element));
}

static bool holdsIntervals(Type element, Floats floats) {
  return floats != Floats::Native && isa<FloatType>(getScalar(element));
}

static int64_t getStoredScalarBytes(Type element, Floats floats) {
  return holdsIntervals(element, floats) ? int64_t(sizeof(Interval))
                                         : getScalarBytes(getScalar(element));
}

int64_t ReferenceBuffer::getElementBytes(Type element, Floats floats) {
  int64_t lanes = getLanes(element);
  int64_t bytes = getScalar(element).isInteger(1)
                      ? (lanes + 7) / 8
                      : lanes * getStoredScalarBytes(element, floats);
  return int64_t(llvm::PowerOf2Ceil(bytes));
}

ReferenceBuffer::ReferenceBuffer(Type element, Floats floats, Layout layout,
                                 char *data)
    : layout(std::move(layout)), data(data), lanes(getLanes(element)),
      scalarBytes(getStoredScalarBytes(element, floats)),
      elementBytes(getElementBytes(element, floats)),
      format(getFloatFormat(getScalar(element))),
      holdsBits(getScalar(element).isInteger(1)),
      holdsIntervals(::holdsIntervals(element, floats)),
      isContiguous(this->layout.strides ==
                   Layout::getContiguous(getShape()).strides) {}

char *ReferenceBuffer::getElementAddress(int64_t position) const {
  int64_t rest = position / lanes;
  if (isContiguous)
    return data + rest * elementBytes;
  int64_t offset = 0;
  for (size_t dim : llvm::reverse(llvm::seq(layout.shape.size()))) {
    offset += rest % layout.shape[dim] * layout.strides[dim];
    rest /= layout.shape[dim];
  }
  return data + offset * elementBytes;
}

char *ReferenceBuffer::getAddress(int64_t position) const {
  int64_t lane = position % lanes;
  return getElementAddress(position) +
         (holdsBits ? lane / 8 : lane * scalarBytes);
}

int64_t ReferenceBuffer::getInteger(int64_t position) const {
  uint64_t bits = 0;
  std::memcpy(&bits, getAddress(position), scalarBytes);
  if (holdsBits)
    return int64_t(bits >> position % lanes % 8 & 1);
  return llvm::SignExtend64(bits, 8 * scalarBytes);
}

FloatRange ReferenceBuffer::getRange(int64_t position) const {
  if (!holdsIntervals)
    return FloatRange::getPoint(decodeFloat(getInteger(position), format));
  Interval interval;
  std::memcpy(&interval, getAddress(position), sizeof(interval));
  return interval.resolve();
}

void ReferenceBuffer::copyFrom(const Array &array) {
  for (int64_t position : llvm::seq(array.getNumScalars())) {
    char *address = getAddress(position);
    int64_t bits = array.getInteger(position);
    if (holdsIntervals) {
      Interval interval = Interval::get(
          FloatRange::getPoint(decodeFloat(bits, format)), format);
      std::memcpy(address, &interval, sizeof(interval));
    } else if (holdsBits) {
      int64_t bit = position % lanes % 8;
      *address = char((*address & ~(1 << bit)) | bits << bit);
    } else {
      std::memcpy(address, &bits, scalarBytes);
    }
  }
}

namespace {
/// What stands in for the C library during one call. Bufferization frees
/// nothing, so all memory comes from an arena.
struct Host {
  llvm::BumpPtrAllocator *memory = nullptr;
  uint8_t fill = 0;
  const char *failedAssertion = nullptr;
};
} // namespace

static thread_local Host host;

static void *allocate(size_t bytes) {
  if (bytes > size_t(kMaxArrayBytes)) {
    host.failedAssertion = "a buffer is too large";
    std::abort();
  }
  // LLVM aligns a vector to its size, which is large for one of intervals.
  return std::memset(host.memory->Allocate(bytes, 256), host.fill, bytes);
}

static void release(void *) {}

/// A failed `cf.assert` prints its message, and then aborts.
static void keepMessage(const char *message) { host.failedAssertion = message; }

/// Code generation calls these to round to bf16, and libgcc 12 lacks them. A
/// kernel brings the runtime's own, so the reference shares nothing with it.
template <typename Wide>
static __bf16 truncateToBF16(Wide value) {
  return std::bit_cast<__bf16>(uint16_t(encodeFloat(value, FloatFormat::BF16)));
}

FailureOr<Reference> Reference::compile(func::FuncOp function, Floats floats,
                                        Liberties liberties) {
  FailureOr<llvm::orc::ThreadSafeModule> module =
      lowerReference(function, floats, liberties);
  if (failed(module))
    return function.emitError("upstream MLIR cannot lower this function, so "
                              "there is no reference to check against");
  llvm::StringMap<void *> symbols = getIntervalSymbols();
  addConversionSymbols(symbols);
  symbols["malloc"] = reinterpret_cast<void *>(allocate);
  symbols["free"] = reinterpret_cast<void *>(release);
  symbols["__truncsfbf2"] = reinterpret_cast<void *>(truncateToBF16<float>);
  symbols["__truncdfbf2"] = reinterpret_cast<void *>(truncateToBF16<double>);
  symbols["puts"] = reinterpret_cast<void *>(keepMessage);
  llvm::Expected<Jit> jit = Jit::create(
      std::move(*module), kReferenceEntry.str(), Effort::Quick, symbols);
  if (!jit)
    return function.emitError("cannot compile the reference: ")
           << toString(jit.takeError());
  return Reference(function.getFunctionType(), floats, std::move(*jit));
}

/// Lowered code takes an offset from the type where the type has one.
static int64_t getStaticOffset(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  int64_t offset = memref ? memref.getStridesAndOffset().second : 0;
  return ShapedType::isDynamic(offset) ? 0 : offset;
}

static ReferenceBuffer placeArgument(Type type, const Array &input,
                                     Floats floats,
                                     SmallVectorImpl<int64_t> &words) {
  Layout layout = Layout::get(type, input.getShape(), /*gap=*/0);
  int64_t bytes = ReferenceBuffer::getElementBytes(getElement(type), floats);
  auto *data = static_cast<char *>(allocate(layout.getSpanBytes(bytes)));
  int64_t offset = getStaticOffset(type);
  int64_t base = reinterpret_cast<intptr_t>(data) - offset * bytes;
  words.append({base, base, offset});
  words.append(layout.shape);
  words.append(layout.strides);

  ReferenceBuffer buffer(getElement(type), floats, std::move(layout), data);
  buffer.copyFrom(input);
  return buffer;
}

static ReferenceBuffer consumeResult(Type type, Floats floats,
                                     ArrayRef<int64_t> &words) {
  size_t rank = getShape(type).size();
  int64_t bytes = ReferenceBuffer::getElementBytes(getElement(type), floats);
  char *data = std::bit_cast<char *>(words[1]) + words[2] * bytes;
  Layout layout{Shape(words.slice(kDescriptorHead, rank)),
                Shape(words.slice(kDescriptorHead + rank, rank))};
  words = words.drop_front(kDescriptorHead + 2 * rank);
  return {getElement(type), floats, std::move(layout), data};
}

llvm::Expected<ReferenceRun> Reference::run(ArrayRef<Array> inputs,
                                            uint8_t fill) const {
  ReferenceRun run;
  host = {&run.memory, fill};
  SmallVector<int64_t> words, returned;
  for (Type result : type.getResults())
    returned.append(kDescriptorHead + 2 * getShape(result).size(), 0);

  auto call = [&] {
    for (auto [argument, input] : llvm::zip_equal(type.getInputs(), inputs))
      run.arguments.push_back(placeArgument(argument, input, floats, words));
    SmallVector<void *> arguments(llvm::make_pointer_range(words));
    jit.get(kReferenceEntry)(arguments.data(), returned.data());
  };
  llvm::Error fault = runCatchingSignals(call, /*mayAbort=*/true);
  const char *assertion = std::exchange(host, {}).failedAssertion;
  if (fault && assertion) {
    consumeError(std::move(fault));
    return llvm::createStringError(Twine(assertion));
  }
  if (fault)
    return fault;

  ArrayRef<int64_t> rest = returned;
  for (Type result : type.getResults())
    run.results.push_back(consumeResult(result, floats, rest));
  return run;
}
