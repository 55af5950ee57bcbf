//===- CudaDriver.cpp - The driver table over libcuda ---------------------===//

#include "selvage/Runtime/CudaDriver.h"

#include "Cuda.h"
#include "LibCuda.h"
#include "MemoryPlan.h"

#include <algorithm>
#include <new>

using namespace selvage::runtime;
using cuda::Entry;
using cuda::OutsideCapture;

// Values from cuda.h.
constexpr unsigned kNonBlockingStream = 1;
constexpr unsigned kEventWithoutTiming = 2;
constexpr unsigned kPortableAndMapped = 3;

static Entry<void **, size_t, void *> allocateAsync{"cuMemAllocAsync"};
static Entry<void *, void *> freeAsync{"cuMemFreeAsync"};
static Entry<void *, const void *, size_t, void *> copyToHost{
    "cuMemcpyDtoHAsync_v2"};
static Entry<void *, const void *, size_t, void *> copyToDevice{
    "cuMemcpyHtoDAsync_v2"};
static Entry<void *> synchronize{"cuStreamSynchronize"};
static Entry<void *, unsigned long long *> getContextId{"cuCtxGetId"};
static Entry<void **, size_t> allocateForGood{"cuMemAlloc_v2"};
static Entry<void *> freeForGood{"cuMemFree_v2"};
static Entry<void **, size_t, unsigned> allocateOnHost{"cuMemHostAlloc"};
static Entry<void **, unsigned> createStream{"cuStreamCreate"};
static Entry<void *> destroyStream{"cuStreamDestroy_v2"};
static Entry<void *, int *> getCaptureStatus{"cuStreamIsCapturing"};
static Entry<void **, unsigned> createEvent{"cuEventCreate"};
static Entry<void *> destroyEvent{"cuEventDestroy_v2"};
static Entry<void *, void *> recordEvent{"cuEventRecord"};
static Entry<void *> waitForEvent{"cuEventSynchronize"};

static bool hasPools() {
  int answer = 0;
  return !getAttribute(cuda::Attribute::HasMemoryPools, answer) && answer;
}

static bool isCapturing(void *stream) {
  int status = 0;
  return getCaptureStatus(stream, &status) || status != 0;
}

static const char *allocate(void *, size_t bytes, void *stream,
                            void **address) {
  if (hasPools())
    return allocateAsync(address, bytes, stream);
  if (isCapturing(stream))
    return "this GPU has no memory pools, so a captured call needs a workspace";
  OutsideCapture relaxed;
  return allocateForGood(address, bytes);
}

static const char *release(void *, void *address, void *stream) {
  if (hasPools())
    return freeAsync(address, stream);
  OutsideCapture relaxed;
  const char *error = synchronize(stream);
  freeForGood.quietly(address);
  return error;
}

static const char *read(void *, void *host, const void *device, size_t bytes,
                        void *stream) {
  const char *error = copyToHost(host, device, bytes, stream);
  return error ? error : synchronize(stream);
}

static const char *write(void *, void *device, const void *host, size_t bytes,
                         void *stream) {
  const char *error = copyToDevice(device, host, bytes, stream);
  return error ? error : synchronize(stream);
}

static const char *getContext(void *, uint64_t *context) {
  unsigned long long id = 0;
  const char *error = getContextId(nullptr, &id);
  *context = id;
  return error;
}

/// The copies take a stream of their own: the caller's may be capturing, and
/// the default one would wait for it.
static const char *upload(void *, const Constant *constants, int64_t count,
                          void **addresses) {
  OutsideCapture relaxed;
  size_t bytes = 0;
  for (int64_t i = 0; i < count; ++i)
    bytes += alignUp(constants[i].bytes);
  void *block = nullptr, *stream = nullptr;
  if (const char *error = allocateForGood(&block, std::max<size_t>(bytes, 1)))
    return error;
  const char *error = createStream(&stream, kNonBlockingStream);
  char *next = static_cast<char *>(block);
  for (int64_t i = 0; i < count && !error; ++i) {
    addresses[i] = next;
    error = copyToDevice(next, constants[i].data, constants[i].bytes, stream);
    next += alignUp(constants[i].bytes);
  }
  if (!error)
    error = synchronize(stream);
  if (stream)
    destroyStream.quietly(stream);
  if (error)
    freeForGood.quietly(block);
  return error;
}

/// With unified addressing, a kernel reaches it by the host's address.
static const char *allocateWord(void *, int32_t **word) {
  OutsideCapture relaxed;
  void *address = nullptr;
  if (const char *error =
          allocateOnHost(&address, sizeof(int32_t), kPortableAndMapped))
    return error;
  *word = new (address) int32_t(0);
  return nullptr;
}

static const char *wait(void *, void *stream) { return synchronize(stream); }

static const char *setMark(void *, void **mark, void *stream) {
  if (isCapturing(stream))
    return nullptr;
  std::atomic_ref<void *> event(*mark);
  if (void *none = nullptr, *fresh = nullptr; !event.load()) {
    if (const char *error = createEvent(&fresh, kEventWithoutTiming))
      return error;
    if (!event.compare_exchange_strong(none, fresh))
      destroyEvent.quietly(fresh);
  }
  return recordEvent(event, stream);
}

static const char *waitForMark(void *, void **mark, void *stream) {
  void *event = std::atomic_ref(*mark);
  if (!event || isCapturing(stream))
    return nullptr;
  OutsideCapture relaxed;
  return waitForEvent(event);
}

const Driver selvage::runtime::selvageCudaDriver = {
    .self = nullptr,
    .getKernel = cuda::getKernel,
    .launch = cuda::launch,
    .allocate = allocate,
    .release = release,
    .read = read,
    .write = write,
    .getContext = getContext,
    .upload = upload,
    .allocateWord = allocateWord,
    .wait = wait,
    .declareTemporary = nullptr,
    .encodeTensorMap = cuda::encodeTensorMap,
    .enter = cuda::enter,
    .leave = cuda::leave,
    .load = cuda::load,
    .setMark = setMark,
    .waitForMark = waitForMark,
    .getCapability =
        [](void *, int *capability) {
          return cuda::getCapability(*capability);
        },
};
