//===- Temporaries.cpp - The memory of a call's own buffers ---------------===//

#include "Temporaries.h"

#include "LastError.h"

#include <cinttypes>
#include <cstdlib>

using namespace selvage::runtime;

/// Each temporary starts on such a boundary, wherever the workspace does.
constexpr uintptr_t kAlignment = 256;

static uintptr_t alignUp(uintptr_t bytes) {
  return (bytes + kAlignment - 1) & ~(kAlignment - 1);
}

static void *getPointer(const View &view) {
  return reinterpret_cast<void *>(view.address);
}

Status Temporaries::measure(size_t &bytes) const {
  bytes = 0;
  for (const View &view : views)
    if (__builtin_add_overflow(bytes, alignUp(view.bytes), &bytes) ||
        bytes > INT64_MAX)
      return fail(kFailedPrecondition, "the temporaries are too large");
  if (bytes > 0)
    bytes += kAlignment;
  return kSuccess;
}

void Temporaries::placeIn(void *workspace) const {
  uintptr_t next = alignUp(reinterpret_cast<uintptr_t>(workspace));
  for (View &view : views) {
    view.address = next;
    if (driver && driver->declareTemporary && view.bytes > 0)
      driver->declareTemporary(driver->self, getPointer(view), view.bytes);
    next += alignUp(view.bytes);
  }
}

Status Temporaries::allocate(void *stream) const {
  for (View &view : views) {
    if (view.bytes == 0)
      continue;
    void *address = nullptr;
    if (!driver)
      address = std::aligned_alloc(kAlignment, alignUp(view.bytes));
    else if (const char *error =
                 driver->allocate(driver->self, view.bytes, stream, &address))
      return checkDriver(error);
    if (!address)
      return fail(kDriverError, "out of memory for the %" PRId64 " bytes of %s",
                  view.bytes, view.operand->label);
    view.address = reinterpret_cast<uintptr_t>(address);
  }
  return kSuccess;
}

Status Temporaries::release(void *stream) const {
  Status status = kSuccess;
  for (const View &view : views) {
    if (!driver || !view.address)
      std::free(getPointer(view));
    else if (const char *error =
                 driver->release(driver->self, getPointer(view), stream))
      status = checkDriver(error);
  }
  return status;
}
