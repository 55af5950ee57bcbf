//===- Launcher.cpp - One call of a compiled function ---------------------===//
//
//   read the arguments -> plan each step -> read the results
//                      -> place the temporaries -> run each step
//
// Every plan comes before every run, so a call that breaks a precondition
// changes nothing.
//
//===----------------------------------------------------------------------===//

#include "selvage/Runtime/Launcher.h"

#include "DeviceScope.h"
#include "Failures.h"
#include "LastError.h"
#include "Memory.h"
#include "MemoryPlan.h"
#include "View.h"
#include "selvage/Runtime/Services.h"

#include <algorithm>
#include <cinttypes>
#include <cstdlib>
#include <cstring>
#include <span>

using namespace selvage::runtime;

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

  Status run(void *workspace, void *stream, Reporting reporting);
  Status writeResultShapes() const;
  size_t getWorkspaceBytes() const { return workspaceBytes; }

  Invocation(const Invocation &) = delete;
  Invocation &operator=(const Invocation &) = delete;
  ~Invocation() { std::free(slots); }

private:
  Invocation(const Function &function, const void *const *operands)
      : function(function), operands(operands) {}

  std::span<View> getResults() const {
    return views.subspan(function.argumentCount);
  }
  const int64_t *getResultSizes() const {
    return slots + function.steps[0].firstSizeSlot;
  }
  const void *getOperand(const View &view) const {
    return operands[&view - views.data()];
  }
  const DLTensor *getTensor(const View &view) const {
    return static_cast<const DLTensor *>(getOperand(view));
  }
  void pass(int64_t value) { slots[nextSlot++] = value; }
  void pass(const void *address) { pass(reinterpret_cast<intptr_t>(address)); }

  Status readArgument(View &view);
  Status callStep(const Step &step, bool isPlan);
  Status planSteps();
  Status placeTemporaries();
  Status readResults();
  Status findDevice(int32_t &device) const;
  Status passConstants();
  Status runSteps(void *workspace);
  Status runInWorkspace(void *workspace);

  const Function &function;
  const void *const *operands;
  Call call = {};
  /// The arguments and the results.
  std::span<View> views;
  int64_t *slots = nullptr;
  int64_t nextSlot = kFirstArgumentSlot;
  /// Of each temporary. They follow the slots, in the same allocation.
  int64_t *bytes = nullptr, *offsets = nullptr;
  size_t workspaceBytes = 0;
};
} // namespace

template <typename Steps>
Status Invocation::plan(const Function &function, const void *const *operands,
                        Steps steps) {
  if (Status status = checkProcessor(function.cpuFeatures))
    return status;
  std::span all(function.operands,
                function.argumentCount + function.resultCount);
  size_t dimensions = 0;
  for (const Operand &operand : all)
    dimensions += std::max<int64_t>(operand.rank, 0);

  Invocation self(function, operands);
  self.views = {static_cast<View *>(alloca(all.size() * sizeof(View))),
                all.size()};
  auto *next = static_cast<int64_t *>(alloca(2 * dimensions * sizeof(int64_t)));
  for (size_t i = 0; i < all.size(); ++i) {
    int64_t rank = std::max<int64_t>(all[i].rank, 0);
    self.views[i] = {&all[i], 0, 0, next, next + rank};
    next += 2 * rank;
  }
  // A plan sees a temporary's address as 0, which is aligned as it will be.
  self.slots = static_cast<int64_t *>(std::calloc(
      function.slotCount + 4 * function.temporaryCount, sizeof(int64_t)));
  if (!self.slots)
    return fail(kDriverError, "out of memory");
  self.slots[kCallSlot] = reinterpret_cast<intptr_t>(&self.call);
  self.bytes = self.slots + function.slotCount;
  self.offsets = self.bytes + function.temporaryCount;

  for (View &argument : self.views.first(function.argumentCount))
    if (Status status = self.readArgument(argument))
      return status;
  if (Status status = self.planSteps())
    return status;
  if (Status status = self.placeTemporaries())
    return status;
  return steps(self);
}

Status Invocation::readArgument(View &view) {
  const Operand &operand = *view.operand;
  if (operand.rank < 0) {
    std::memcpy(&slots[nextSlot++], getOperand(view), view.getScalarBytes());
    return kSuccess;
  }
  if (Status status = readTensor(getTensor(view), view))
    return status;
  pass(static_cast<int64_t>(view.address));
  for (int64_t d = 0; d < operand.rank; ++d)
    if (operand.sizes[d] == kDynamic)
      pass(view.sizes[d]);
  for (int64_t d = 0; operand.strides && d < operand.rank; ++d)
    if (operand.strides[d] == kDynamic)
      pass(view.strides[d]);
  return kSuccess;
}

Status Invocation::callStep(const Step &step, bool isPlan) {
  auto *parameters =
      static_cast<const void **>(alloca((step.slotCount + 1) * sizeof(void *)));
  for (int64_t i = 0; i < step.slotCount; ++i)
    parameters[i] = &slots[step.slots[i]];
  int64_t *sizes = slots + step.firstSizeSlot;
  if (isPlan)
    parameters[step.sharedCount] = static_cast<const void *>(&sizes);
  call.earlierFailures = static_cast<int32_t>(step.earlierFailures);
  call.image = step.code->image;
  (isPlan ? step.code->plan : step.code->run)(parameters);
  return report(function, call.status, step.earlierFailures);
}

/// Multiplies `bytes` by one size of the buffer that `label` names.
static Status scale(int64_t &bytes, int64_t size, const char *label,
                    int64_t dimension) {
  if (size >= 0 && !__builtin_mul_overflow(bytes, size, &bytes))
    return kSuccess;
  return fail(kFailedPrecondition,
              "%s cannot have size %" PRId64 " in dimension %" PRId64, label,
              size, dimension);
}

/// The sizes that a plan writes after a result's own. To generated code, the
/// parts of a complex number are one more dimension.
static int64_t countHiddenSizes(const Operand &result) {
  return result.code == kDLComplex ? 1 : 0;
}

Status Invocation::planSteps() {
  for (const Step &step : std::span(function.steps, function.stepCount))
    if (Status status = callStep(step, /*isPlan=*/true))
      return status;
  const int64_t *size = getResultSizes();
  for (const View &result : getResults()) {
    int64_t total = result.getScalarBytes();
    for (int64_t d = 0; d < result.operand->rank; ++d)
      if (Status status = scale(total, *size++, result.operand->label, d))
        return status;
    size += countHiddenSizes(*result.operand);
  }
  return kSuccess;
}

Status Invocation::placeTemporaries() {
  int64_t count = function.temporaryCount;
  uint64_t sum = 0;
  for (int64_t i = 0; i < count; ++i) {
    const Temporary &temporary = function.temporaries[i];
    bytes[i] = temporary.bytes;
    for (int64_t d = 0; d < temporary.rank; ++d)
      if (Status status = scale(bytes[i], slots[temporary.sizeSlots[d]],
                                temporary.label, d))
        return status;
    if (__builtin_add_overflow(sum, alignUp(bytes[i]), &sum) || sum > INT64_MAX)
      return fail(kFailedPrecondition, "the temporaries are too large");
  }
  if (sum == 0)
    return kSuccess;
  if (Status status = findOffsets(function, bytes, offsets, offsets + count))
    return status;
  for (int64_t i = 0; i < count; ++i)
    workspaceBytes = std::max<size_t>(
        workspaceBytes, offsets[i] + alignUp(bytes[i]) + kTemporaryAlignment);
  return kSuccess;
}

Status Invocation::writeResultShapes() const {
  const int64_t *sizes = getResultSizes();
  for (const View &result : getResults()) {
    const Operand &operand = *result.operand;
    int64_t rank = operand.rank - (operand.lanes ? 1 : 0);
    auto *shape =
        static_cast<int64_t *>(const_cast<void *>(getOperand(result)));
    if (rank > 0 && !shape)
      return fail(kBadArgument, "the shape of %s is NULL", operand.label);
    std::copy_n(sizes, rank, shape);
    sizes += operand.rank + countHiddenSizes(operand);
  }
  return kSuccess;
}

Status Invocation::readResults() {
  const int64_t *size = getResultSizes();
  for (View &result : getResults()) {
    if (Status status = readTensor(getTensor(result), result))
      return status;
    for (int64_t d = 0; d < result.operand->rank; ++d, ++size)
      if (result.sizes[d] != *size)
        return fail(kBadArgument,
                    "%s has size %" PRId64 " in dimension %" PRId64
                    ", but must have %" PRId64,
                    result.operand->label, result.sizes[d], d, *size);
    size += countHiddenSizes(*result.operand);
  }
  return kSuccess;
}

Status Invocation::findDevice(int32_t &device) const {
  const Driver *driver = function.driver;
  const View *first = nullptr;
  for (const View &view : views) {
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
  device = first ? getTensor(*first)->device.device_id : kAnyDevice;
  return kSuccess;
}

Status Invocation::passConstants() {
  void *const *onDevice = nullptr;
  if (function.driver)
    if (Status status = prepareContext(function, onDevice))
      return status;
  for (int64_t i = 0; i < function.constantCount; ++i)
    pass(onDevice ? onDevice[i] : function.constants[i].data);
  return kSuccess;
}

Status Invocation::runSteps(void *workspace) {
  const Driver *driver = function.driver;
  uintptr_t base = alignUp(reinterpret_cast<uintptr_t>(workspace));
  int64_t placed = 0;
  for (int64_t number = 0; number < function.stepCount; ++number) {
    for (; placed < function.temporaryCount &&
           function.temporaries[placed].firstStep == number;
         ++placed) {
      void *address = bytes[placed] == 0
                          ? nullptr
                          : reinterpret_cast<void *>(base + offsets[placed]);
      pass(address);
      if (address && driver && driver->declareTemporary)
        driver->declareTemporary(driver->self, address, bytes[placed]);
    }
    const Step &step = function.steps[number];
    bool isInPlace = false;
    for (int64_t i = 0; i < 2 * step.pairCount; i += 2)
      isInPlace |= slots[step.pairSlots[i]] == slots[step.pairSlots[i + 1]];
    if (isInPlace != (step.runsInPlace != 0))
      continue;
    bool runs = true;
    Status status = checkDriver(step.code->isForDevice(driver, runs));
    if (!status && runs)
      status = callStep(step, /*isPlan=*/false);
    if (status)
      return status;
  }
  return kSuccess;
}

Status Invocation::runInWorkspace(void *workspace) {
  const Driver *driver = function.driver;
  void *stream = call.stream;
  if (workspace || workspaceBytes == 0)
    return runSteps(workspace);

  if (!driver)
    workspace = std::malloc(workspaceBytes);
  else if (const char *error = driver->allocate(driver->self, workspaceBytes,
                                                stream, &workspace))
    return checkDriver(error);
  if (!workspace)
    return fail(kDriverError,
                "out of memory for the %zu bytes of the workspace",
                workspaceBytes);
  Status status = runSteps(workspace);
  if (!driver)
    std::free(workspace);
  else if (const char *error = driver->release(driver->self, workspace, stream))
    return checkDriver(error);
  return status;
}

Status Invocation::run(void *workspace, void *stream, Reporting reporting) {
  call.driver = function.driver;
  call.stream = stream;
  if (Status status = readResults())
    return status;
  if (Status status = checkOverlap(function, views, workspace, workspaceBytes))
    return status;
  int32_t device = kAnyDevice;
  if (Status status = findDevice(device))
    return status;
  DeviceScope scope(function.driver);
  if (Status status = scope.enter(device, stream))
    return status;
  for (const View &result : getResults())
    pass(static_cast<int64_t>(result.address));
  if (Status status = passConstants())
    return status;
  if (Status status =
          beginReporting(reporting, function, stream, call.deviceStatus))
    return status;
  if (Status status = runInWorkspace(workspace))
    return status;
  return endReporting(reporting, function, stream, scope.getVisit());
}

Status selvage::runtime::callReporting(Reporting reporting,
                                       const Function &function,
                                       const void *const *operands,
                                       void *workspace, void *stream) {
  return Invocation::plan(function, operands, [&](Invocation &invocation) {
    return invocation.run(workspace, stream, reporting);
  });
}

Status selvage::runtime::selvageCall(const Function *function,
                                     const void *const *operands,
                                     void *workspace, void *stream) {
  return callReporting(Reporting::OnRequest, *function, operands, workspace,
                       stream);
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
