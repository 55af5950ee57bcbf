//===- Launcher.cpp - Checks a call, and runs it --------------------------===//
//
//   read the arguments -> plan -> read the results -> place temporaries -> run
//
// All of a call's state is on its stack, so calls need no lock and no heap.
//
//===----------------------------------------------------------------------===//

#include "selvage/Runtime/Launcher.h"

#include "LastError.h"
#include "Temporaries.h"
#include "selvage/Runtime/Services.h"

#include <algorithm>
#include <cinttypes>
#include <cstdlib>
#include <span>

using namespace selvage::runtime;

/// Reports a status word that generated code has set.
static Status report(const Function &function, int32_t word) {
  if (word == 0)
    return kSuccess;
  if (word == kLaunchFailed)
    return kDriverError;
  if (word == kOutOfMemory)
    return fail(kDriverError, "out of memory");
  if (word < 0 || word > function.failureCount)
    return fail(kDriverError, "the status word was overwritten");
  return fail(kFailedPrecondition, "%s", function.failures[word - 1]);
}

/// The launcher itself is built for the baseline, so it runs anywhere.
static Status checkProcessor(int64_t features) {
#define SELVAGE_CPU_FEATURE(feature)                                           \
  if ((features & 1) && !__builtin_cpu_supports(feature))                      \
    return fail(kDriverError, "the function was compiled for a processor "     \
                              "with " feature ", which this one lacks");       \
  features >>= 1;
#include "selvage/Runtime/CpuFeatures.def"
  return kSuccess;
}

namespace {
/// One call of one function.
class Invocation {
public:
  /// Runs `steps` on an invocation whose arguments passed their checks.
  template <typename Steps>
  static Status plan(const Function &function, const void *const *operands,
                     Steps steps);

  Status run(void *workspace, void *stream);
  Status writeResultShapes() const;
  size_t getWorkspaceBytes() const { return workspaceBytes; }

private:
  Invocation(const Function &function, const void *const *operands)
      : function(function), operands(operands), call{0, &function, nullptr} {}

  std::span<View> getResults() const {
    return views.subspan(function.argumentCount, function.resultCount);
  }
  Temporaries getTemporaries() const {
    return {views.last(function.temporaryCount), function.driver};
  }
  /// The arguments and the results.
  std::span<View> getCallers() const {
    return views.first(function.argumentCount + function.resultCount);
  }
  const void *getOperand(const View &view) const {
    return operands[&view - views.data()];
  }
  const DLTensor *getTensor(const View &view) const {
    return static_cast<const DLTensor *>(getOperand(view));
  }
  void pass(const void *parameter) { parameters[parameterCount++] = parameter; }

  Status readArgument(View &view);
  Status runPlan();
  Status readResults();
  Status checkDevices() const;
  Status runPlaced();

  const Function &function;
  const void *const *operands;
  Call call;
  Call *callAddress = &call;
  std::span<View> views;
  /// The sizes of the results, then of the temporaries, as planned.
  int64_t *planned = nullptr;
  const void **parameters = nullptr;
  size_t parameterCount = 0;
  size_t workspaceBytes = 0;
};
} // namespace

template <typename Steps>
Status Invocation::plan(const Function &function, const void *const *operands,
                        Steps steps) {
  if (Status status = checkProcessor(function.cpuFeatures))
    return status;
  std::span all(function.operands, function.argumentCount +
                                       function.resultCount +
                                       function.temporaryCount);
  size_t dimensions = 0;
  for (const Operand &operand : all)
    dimensions += std::max<int64_t>(operand.rank, 0);

  Invocation self(function, operands);
  self.views = {static_cast<View *>(alloca(all.size() * sizeof(View))),
                all.size()};
  self.parameters = static_cast<const void **>(
      alloca((2 + all.size() + 2 * dimensions) * sizeof(void *)));
  self.planned =
      static_cast<int64_t *>(alloca(3 * dimensions * sizeof(int64_t)));
  int64_t *next = self.planned + dimensions;
  for (size_t i = 0; i < all.size(); ++i) {
    int64_t rank = std::max<int64_t>(all[i].rank, 0);
    self.views[i] = {&all[i], 0, 0, next, next + rank};
    next += 2 * rank;
  }

  self.pass(static_cast<const void *>(&self.callAddress));
  for (View &argument : self.views.first(function.argumentCount))
    if (Status status = self.readArgument(argument))
      return status;
  if (Status status = self.runPlan())
    return status;
  return steps(self);
}

Status Invocation::readArgument(View &view) {
  const Operand &operand = *view.operand;
  if (operand.rank < 0) {
    pass(getOperand(view));
    return kSuccess;
  }
  if (Status status = readTensor(getTensor(view), view))
    return status;
  pass(&view.address);
  for (int64_t d = 0; d < operand.rank; ++d)
    if (operand.sizes[d] == kDynamic)
      pass(&view.sizes[d]);
  for (int64_t d = 0; operand.strides && d < operand.rank; ++d)
    if (operand.strides[d] == kDynamic)
      pass(&view.strides[d]);
  return kSuccess;
}

Status Invocation::runPlan() {
  parameters[parameterCount] = static_cast<const void *>(&planned);
  function.plan(parameters);
  if (Status status = report(function, call.status))
    return status;

  const int64_t *size = planned;
  for (View &view : views.subspan(function.argumentCount)) {
    view.bytes = view.getScalarBytes();
    for (int64_t d = 0; d < view.operand->rank; ++d, ++size)
      if (*size < 0 || __builtin_mul_overflow(view.bytes, *size, &view.bytes))
        return fail(kFailedPrecondition,
                    "%s cannot have size %" PRId64 " in dimension %" PRId64,
                    view.operand->label, *size, d);
  }
  return getTemporaries().measure(workspaceBytes);
}

Status Invocation::writeResultShapes() const {
  const int64_t *sizes = planned;
  for (const View &result : getResults()) {
    const Operand &operand = *result.operand;
    int64_t rank = operand.rank - (operand.lanes ? 1 : 0);
    auto *shape =
        static_cast<int64_t *>(const_cast<void *>(getOperand(result)));
    if (rank > 0 && !shape)
      return fail(kBadArgument, "the shape of %s is NULL", operand.label);
    std::copy_n(sizes, rank, shape);
    sizes += operand.rank;
  }
  return kSuccess;
}

Status Invocation::readResults() {
  const int64_t *size = planned;
  for (View &result : getResults()) {
    if (Status status = readTensor(getTensor(result), result))
      return status;
    for (int64_t d = 0; d < result.operand->rank; ++d, ++size)
      if (result.sizes[d] != *size)
        return fail(kBadArgument,
                    "%s has size %" PRId64 " in dimension %" PRId64
                    ", but must have %" PRId64,
                    result.operand->label, result.sizes[d], d, *size);
  }
  return kSuccess;
}

Status Invocation::checkDevices() const {
  const Driver *driver = function.driver;
  const View *first = nullptr;
  for (const View &view : getCallers()) {
    if (view.operand->rank < 0)
      continue;
    const DLTensor &tensor = *getTensor(view);
    if (Status status = checkMemory(tensor, view, driver != nullptr))
      return status;
    if (tensor.device.device_type != kDLCUDA)
      continue;
    first = first ? first : &view;
    int expected = getTensor(*first)->device.device_id;
    if (tensor.device.device_id != expected)
      return fail(kBadArgument, "%s is on device %d, but %s is on device %d",
                  view.operand->label, tensor.device.device_id,
                  first->operand->label, expected);
  }
  if (!driver || !driver->useDevice)
    return kSuccess;
  return checkDriver(driver->useDevice(
      driver->self, first ? getTensor(*first)->device.device_id : kAnyDevice));
}

Status Invocation::runPlaced() {
  for (const View &provided : views.subspan(function.argumentCount))
    pass(&provided.address);
  function.run(parameters);
  return report(function, call.status);
}

Status Invocation::run(void *workspace, void *stream) {
  call.stream = stream;
  if (Status status = readResults())
    return status;
  if (Status status = checkOverlap(getCallers(), workspace, workspaceBytes))
    return status;
  if (Status status = checkDevices())
    return status;

  if (workspace) {
    getTemporaries().placeIn(workspace);
    return runPlaced();
  }
  Status status = getTemporaries().allocate(stream);
  if (status == kSuccess)
    status = runPlaced();
  Status released = getTemporaries().release(stream);
  return released ? released : status;
}

Status selvage::runtime::selvageCall(const Function *function,
                                     const void *const *operands,
                                     void *workspace, void *stream) {
  return Invocation::plan(*function, operands, [&](Invocation &invocation) {
    return invocation.run(workspace, stream);
  });
}

size_t selvage::runtime::selvageWorkspaceSize(const Function *function,
                                              const void *const *operands) {
  size_t bytes = 0;
  Invocation::plan(*function, operands, [&](const Invocation &invocation) {
    bytes = invocation.getWorkspaceBytes();
    return kSuccess;
  });
  return bytes;
}

Status selvage::runtime::selvageResultShapes(const Function *function,
                                             const void *const *operands) {
  return Invocation::plan(*function, operands,
                          [](const Invocation &invocation) {
                            return invocation.writeResultShapes();
                          });
}

Status selvage::runtime::selvageStatus(const Function *function, void *stream) {
  const Driver *driver = function->driver;
  if (!driver)
    return kSuccess;
  void *address = nullptr;
  int32_t word = 0;
  constexpr int32_t kCleared = 0;
  const char *error =
      driver->useDevice ? driver->useDevice(driver->self, kAnyDevice) : nullptr;
  if (!error)
    error = driver->getGlobal(driver->self, function->image, kStatusVariable,
                              &address);
  if (!error)
    error = driver->read(driver->self, &word, address, sizeof(word), stream);
  if (!error && word != 0)
    error =
        driver->write(driver->self, address, &kCleared, sizeof(word), stream);
  return error ? checkDriver(error) : report(*function, word);
}
