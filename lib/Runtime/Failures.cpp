//===- Failures.cpp - How a failed check reaches the caller ---------------===//
//
// A kernel writes a failure to its stream's status word. For a caller who never
// asks for the status, each call records a mark, a CUDA event, after its
// launches, and the next call waits only for that. So the host still runs one
// call ahead of the device:
//
//   host     call 1, mark   other work   call 2: wait ...... report
//   stream                  call 1 fails ............ mark   other work
//
//===----------------------------------------------------------------------===//

#include "Failures.h"

#include "DeviceScope.h"
#include "Memory.h"
#include "selvage/Runtime/Services.h"

#include <atomic>
#include <bit>

using namespace selvage;
using namespace selvage::runtime;

/// For each default stream handle, a bit mask of the devices that this thread
/// has launched on while another was current. Asking for the status clears it.
static thread_local uint64_t visitedDevices[3];
static_assert(kMaxDevices <= 64);

static uint64_t &getVisitedDevices(void *stream) {
  return visitedDevices[reinterpret_cast<uintptr_t>(stream)];
}

static Status describe(const Function &function, int32_t word,
                       int64_t earlierFailures, const char *when) {
  if (word == 0)
    return kSuccess;
  if (word == kLaunchFailed)
    return kDriverError;
  if (word == kOutOfMemory)
    return fail(kDriverError, "out of memory");
  if (word < 0 || earlierFailures + word > function.failureCount)
    return fail(kDriverError, "the status word was overwritten");
  return fail(kFailedPrecondition, "%s%s",
              function.failures[earlierFailures + word - 1], when);
}

Status runtime::report(const Function &function, int32_t word,
                       int64_t earlierFailures) {
  return describe(function, word, earlierFailures, "");
}

static int32_t takeWord(const StreamState &state) {
  return std::atomic_ref(*state.word).exchange(0);
}

Status runtime::beginReporting(Reporting reporting, const Function &function,
                               void *stream, int32_t *&word) {
  if (!function.failsOnDevice)
    return kSuccess;
  StreamState *state = nullptr;
  if (Status status = findStreamState(function, stream, state))
    return status;
  word = state->word;
  if (reporting == Reporting::OnRequest)
    return kSuccess;
  const Driver &driver = *function.driver;
  if (const char *error = driver.waitForMark(driver.self, &state->mark, stream))
    return checkDriver(error);
  return describe(function, takeWord(*state), 0,
                  " (in an earlier call on this stream)");
}

Status runtime::endReporting(Reporting reporting, const Function &function,
                             void *stream, const DeviceVisit &visit) {
  if (reporting == Reporting::AtOnce)
    return waitAndReport(function, visit.device, stream);
  if (visit.hasSwitched && isDefaultStream(stream))
    getVisitedDevices(stream) |= uint64_t{1} << visit.device;
  if (reporting == Reporting::OnRequest || !function.failsOnDevice)
    return kSuccess;
  StreamState *state = nullptr;
  if (Status status = findStreamState(function, stream, state))
    return status;
  const Driver &driver = *function.driver;
  return checkDriver(driver.setMark(driver.self, &state->mark, stream));
}

Status runtime::waitAndReport(const Function &function, int32_t device,
                              void *stream) {
  const Driver *driver = function.driver;
  if (!driver)
    return kSuccess;
  DeviceScope scope(driver);
  if (Status status = scope.enter(device, stream))
    return status;
  if (device != kAnyDevice && isDefaultStream(stream))
    getVisitedDevices(stream) &= ~(uint64_t{1} << device);
  if (const char *error = driver->wait(driver->self, stream))
    return checkDriver(error);
  if (!function.failsOnDevice)
    return kSuccess;
  StreamState *state = nullptr;
  if (Status status = findStreamState(function, stream, state))
    return status;
  return report(function, takeWord(*state), 0);
}

Status runtime::selvageStatus(const Function *function, void *stream) {
  Status status = waitAndReport(*function, kAnyDevice, stream);
  if (!isDefaultStream(stream))
    return status;
  for (uint64_t left = getVisitedDevices(stream); left && status == kSuccess;
       left &= left - 1)
    status = waitAndReport(*function, std::countr_zero(left), stream);
  return status;
}
