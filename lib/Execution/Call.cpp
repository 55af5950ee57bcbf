//===- Call.cpp - One call of the launcher --------------------------------===//
//
// The CPU and the emulator work on the host's buffers themselves. A GPU works
// on copies of them, canaries included, which are copied back before any look.
//
//===----------------------------------------------------------------------===//

#include "Call.h"

#include "GuardedBuffer.h"
#include "Timing.h"

#include "mlir/IR/Diagnostics.h"

#include <deque>

#include "selvage/Target/Jit.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using emulator::BufferState;

namespace {
struct PlacedBuffer {
  std::string name;
  GuardedBuffer host;
  DLTensor tensor = {};
  /// The allocation's copy on a GPU.
  void *copy = nullptr;
};

/// Each step reports its own failure, and records of which kind it was.
class Call {
public:
  Call(const Callee &callee, ArrayRef<Array> inputs, int64_t misalign,
       Repeats repeats)
      : callee(callee), driver(callee.table.driver), inputs(inputs),
        misalign(misalign), repeats(repeats) {}
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;
  ~Call();

  RunResult run();

private:
  LogicalResult placeArguments();
  LogicalResult placeResults();
  LogicalResult placeWorkspace();
  LogicalResult launch();
  LogicalResult copyBack();
  LogicalResult collectOutputs();
  LogicalResult time();
  LogicalResult checkCanaries();

  FailureOr<PlacedBuffer *> allocate(const Twine &name, Type element,
                                     Layout layout, int64_t offset);
  LogicalResult expose(PlacedBuffer &buffer, BufferState state);
  LogicalResult collect(PlacedBuffer &buffer, bool isArgument, size_t number);
  LogicalResult invoke(function_ref<runtime::Status()> entry);
  LogicalResult checkDriver(const char *error);
  InFlightDiagnostic fail(Outcome outcome, Location loc);
  InFlightDiagnostic fail(Outcome outcome) { return fail(outcome, callee.loc); }
  Location getLocation(const emulator::SourceLocation &place) const;
  bool isReplaced(size_t argument) const {
    return llvm::is_contained(llvm::make_second_range(callee.replaced),
                              static_cast<int64_t>(argument));
  }

  const Callee &callee;
  const runtime::Driver *driver;
  ArrayRef<Array> inputs;
  int64_t misalign;
  Repeats repeats;

  std::deque<PlacedBuffer> buffers;
  /// A scalar argument has a null entry.
  SmallVector<PlacedBuffer *> arguments, results;
  SmallVector<const void *> operands;
  void *workspace = nullptr;
  RunResult result;
};
} // namespace

//===----------------------------------------------------------------------===//
// Failures
//===----------------------------------------------------------------------===//

InFlightDiagnostic Call::fail(Outcome outcome, Location loc) {
  result = {outcome};
  return emitError(loc);
}

Location Call::getLocation(const emulator::SourceLocation &place) const {
  if (place.file.empty() || place.line == 0)
    return callee.loc;
  return FileLineColLoc::get(callee.loc.getContext(), place.file, place.line,
                             place.column);
}

/// Takes the `FILE:LINE:COL: ` off a launcher's message, where it has one.
static emulator::SourceLocation consumeLocation(StringRef &message) {
  for (size_t end = message.find(": "); end != StringRef::npos;
       end = message.find(": ", end + 1)) {
    auto [rest, column] = message.take_front(end).rsplit(':');
    auto [file, line] = rest.rsplit(':');
    emulator::SourceLocation place{file.str()};
    if (!line.getAsInteger(10, place.line) &&
        !column.getAsInteger(10, place.column)) {
      message = message.drop_front(end + 2);
      message.consume_front("error: ");
      return place;
    }
  }
  return {};
}

LogicalResult Call::checkDriver(const char *error) {
  if (error)
    return fail(Outcome::Faulted) << StringRef(error);
  return success();
}

LogicalResult Call::invoke(function_ref<runtime::Status()> entry) {
  runtime::Status status = runtime::kSuccess;
  if (llvm::Error signal = runCatchingSignals([&] { status = entry(); }))
    return fail(Outcome::Faulted)
           << "the function crashed: " << toString(std::move(signal));
  if (std::optional<emulator::Fault> fault =
          callee.emulator ? callee.emulator->takeFault() : std::nullopt) {
    InFlightDiagnostic diag =
        fail(Outcome::Faulted, getLocation(fault->location));
    for (const emulator::Fault::Note &note : fault->notes)
      diag.attachNote(getLocation(note.location)) << note.message;
    return diag << fault->message;
  }
  if (status == runtime::kSuccess)
    return success();
  StringRef message = runtime::selvageLastError();
  Location loc = getLocation(consumeLocation(message));
  return fail(status == runtime::kDriverError ? Outcome::Faulted
                                              : Outcome::Refused,
              loc)
         << message;
}

//===----------------------------------------------------------------------===//
// Before the launch
//===----------------------------------------------------------------------===//

FailureOr<PlacedBuffer *> Call::allocate(const Twine &name, Type element,
                                         Layout layout, int64_t offset) {
  auto host = GuardedBuffer::create(element, std::move(layout), offset);
  if (!host)
    return fail(Outcome::Refused)
           << "cannot allocate " << name << ": " << toString(host.takeError());
  buffers.push_back({name.str(), std::move(*host)});
  return &buffers.back();
}

/// Makes `buffer` the launcher's next operand.
LogicalResult Call::expose(PlacedBuffer &buffer, BufferState state) {
  MutableArrayRef<char> bytes = buffer.host.getAllocation();
  char *base = bytes.data();
  if (callee.target == Target::Cuda) {
    if (failed(checkDriver(driver->allocate(driver->self, bytes.size(), nullptr,
                                            &buffer.copy))) ||
        failed(checkDriver(driver->write(driver->self, buffer.copy, base,
                                         bytes.size(), nullptr))))
      return failure();
    base = static_cast<char *>(buffer.copy);
  }
  if (MutableArrayRef<char> own = buffer.host.getElements(); callee.emulator)
    callee.emulator->addBuffer(buffer.name, own.data(), own.size(), state);
  buffer.tensor = buffer.host.describe(base, driver ? kDLCUDA : kDLCPU);
  operands.push_back(&buffer.tensor);
  return success();
}

/// The type of an array's elements, given the memref of scalars that holds it.
static MemRefType joinLanes(const Parameter &parameter) {
  auto type = cast<MemRefType>(parameter.type);
  if (parameter.lanes == 0)
    return type;
  MemRefLayoutAttrInterface layout;
  if (!type.getLayout().isIdentity()) {
    Shape strides(type.getStridesAndOffset().first);
    strides.pop_back();
    for (int64_t &stride : strides)
      stride /= ShapedType::isDynamic(stride) ? 1 : parameter.lanes;
    layout = StridedLayoutAttr::get(type.getContext(), 0, strides);
  }
  return MemRefType::get(
      type.getShape().drop_back(),
      VectorType::get(parameter.lanes, type.getElementType()), layout);
}

LogicalResult Call::placeArguments() {
  for (auto [number, parameter, input] :
       llvm::enumerate(callee.signature.arguments, inputs)) {
    if (!isa<MemRefType>(parameter.type)) {
      arguments.push_back(nullptr);
      operands.push_back(input.data());
      continue;
    }
    // Loop IR may have been written with its lanes as a dimension already.
    Type type = isa<VectorType>(input.getElementType()) ? joinLanes(parameter)
                                                        : parameter.type;
    FailureOr<PlacedBuffer *> buffer =
        allocate("argument " + Twine(number), input.getElementType(),
                 Layout::get(type, input.getShape(), misalign), misalign);
    if (failed(buffer))
      return failure();
    arguments.push_back(*buffer);
    (*buffer)->host.store(input);
    if (failed(expose(**buffer, parameter.isWritten || isReplaced(number)
                                    ? BufferState::Initialized
                                    : BufferState::ReadOnly)))
      return failure();
  }
  return success();
}

LogicalResult Call::placeResults() {
  auto types = llvm::map_to_vector(callee.signature.results, joinLanes);
  auto shapes = llvm::map_to_vector(
      types, [](MemRefType type) { return Shape(type.getShape()); });
  SmallVector<const void *> query = operands;
  for (Shape &shape : shapes)
    query.push_back(shape.data());
  if (failed(invoke([&] {
        return runtime::selvageResultShapes(&callee.table, query.data());
      })))
    return failure();

  for (auto [number, type, shape] : llvm::enumerate(types, shapes)) {
    if (auto pair = callee.replaced.find(static_cast<int64_t>(number));
        pair != callee.replaced.end()) {
      results.push_back(arguments[pair->second]);
      operands.push_back(&results.back()->tensor);
      continue;
    }
    FailureOr<PlacedBuffer *> buffer =
        allocate("result " + Twine(number), type.getElementType(),
                 Layout::getContiguous(shape), misalign);
    if (failed(buffer) || failed(expose(**buffer, BufferState::Uninitialized)))
      return failure();
    results.push_back(*buffer);
  }
  return success();
}

/// The emulator allocates its own workspace, and watches each temporary in it.
LogicalResult Call::placeWorkspace() {
  if (callee.emulator || callee.table.temporaryCount == 0)
    return success();
  auto bytes =
      int64_t(runtime::selvageWorkspaceSize(&callee.table, operands.data()));
  FailureOr<PlacedBuffer *> buffer =
      allocate("the workspace", IntegerType::get(callee.loc.getContext(), 8),
               Layout::getContiguous(bytes), /*offset=*/0);
  if (failed(buffer) || failed(expose(**buffer, BufferState::Uninitialized)))
    return failure();
  operands.pop_back();
  workspace = (*buffer)->tensor.data;
  return success();
}

LogicalResult Call::launch() {
  return invoke([&] {
    runtime::Status status = runtime::selvageCall(
        &callee.table, operands.data(), workspace, /*stream=*/nullptr);
    return status == runtime::kSuccess
               ? runtime::selvageStatus(&callee.table, /*stream=*/nullptr)
               : status;
  });
}

//===----------------------------------------------------------------------===//
// After it
//===----------------------------------------------------------------------===//

LogicalResult Call::copyBack() {
  for (PlacedBuffer &buffer : buffers) {
    MutableArrayRef<char> bytes = buffer.host.getAllocation();
    if (buffer.copy &&
        failed(checkDriver(driver->read(driver->self, bytes.data(), buffer.copy,
                                        bytes.size(), nullptr))))
      return failure();
  }
  return success();
}

LogicalResult Call::collect(PlacedBuffer &buffer, bool isArgument,
                            size_t number) {
  llvm::Expected<Array> values = buffer.host.load();
  if (!values)
    return fail(Outcome::Refused) << "cannot copy " << buffer.name << ": "
                                  << toString(values.takeError());
  result.outputs.push_back({isArgument, unsigned(number), std::move(*values)});
  return success();
}

LogicalResult Call::collectOutputs() {
  for (auto [number, buffer] : llvm::enumerate(results))
    if (failed(collect(*buffer, /*isArgument=*/false, number)))
      return failure();
  for (auto [number, buffer, parameter, input] :
       llvm::enumerate(arguments, callee.signature.arguments, inputs)) {
    if (buffer && !parameter.isWritten && !isReplaced(number) &&
        !buffer->host.holds(input))
      return fail(Outcome::Faulted)
             << buffer->name << " is read-only, but was written";
    if (parameter.isWritten &&
        failed(collect(*buffer, /*isArgument=*/true, number)))
      return failure();
  }
  return success();
}

LogicalResult Call::time() {
  if (repeats == Repeats::None)
    return success();
  llvm::Expected<double> seconds = timeCall(callee.target, [&](void *stream) {
    return runtime::selvageCall(&callee.table, operands.data(), workspace,
                                stream);
  });
  if (!seconds)
    return fail(Outcome::Faulted) << toString(seconds.takeError());
  result.seconds = *seconds;
  return success();
}

LogicalResult Call::checkCanaries() {
  for (PlacedBuffer &buffer : buffers)
    if (std::optional<int64_t> offset = buffer.host.findStrayWrite())
      return fail(Outcome::Faulted)
             << "out-of-bounds write at byte " << *offset << " of "
             << buffer.name << ", which spans "
             << buffer.host.getElements().size() << " bytes";
  return success();
}

RunResult Call::run() {
  for (auto step : {&Call::placeArguments, &Call::placeResults,
                    &Call::placeWorkspace, &Call::launch, &Call::copyBack,
                    &Call::collectOutputs, &Call::time, &Call::checkCanaries})
    if (failed((this->*step)()))
      break;
  return std::move(result);
}

Call::~Call() {
  for (PlacedBuffer &buffer : buffers) {
    if (buffer.copy)
      driver->release(driver->self, buffer.copy, nullptr);
    if (callee.emulator)
      callee.emulator->removeBuffer(buffer.host.getElements().data());
  }
}

RunResult execution::call(const Callee &callee, ArrayRef<Array> inputs,
                          int64_t misalign, Repeats repeats) {
  return Call(callee, inputs, misalign, repeats).run();
}
