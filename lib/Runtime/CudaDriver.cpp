//===- CudaDriver.cpp - The driver table over libcuda ---------------------===//
//
// Images are loaded as CUDA 12's libraries, whose kernels belong to no context.
// So one handle serves every device and thread, and a launch looks nothing up.
//
//===----------------------------------------------------------------------===//

#include "selvage/Runtime/CudaDriver.h"

#include "LibCuda.h"
#include "MemoryPlan.h"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <pthread.h>

using namespace selvage::runtime;
using cuda::Entry;

// Values from cuda.h.
constexpr int kMaxDynamicSharedBytes = 8;
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;
constexpr int kRelaxedCapture = 2;
constexpr unsigned kNonBlockingStream = 1;
constexpr unsigned kPortableAndMapped = 3;

static Entry<int *, int> getDevice{"cuDeviceGet"};
static Entry<int *, int, int> getAttribute{"cuDeviceGetAttribute"};
static Entry<int *> getCurrentDevice{"cuCtxGetDevice"};
static Entry<void **, int> retainContext{"cuDevicePrimaryCtxRetain"};
static Entry<void *> setContext{"cuCtxSetCurrent"};
static Entry<int *> exchangeCaptureMode{"cuThreadExchangeStreamCaptureMode"};
static Entry<void **, const void *, int *, void **, unsigned, int *, void **,
             unsigned>
    loadLibrary{"cuLibraryLoadData"};
static Entry<void *> unloadLibrary{"cuLibraryUnload"};
static Entry<void **, void *> getModule{"cuLibraryGetModule"};
static Entry<void **, void *, const char *> findKernel{"cuLibraryGetKernel"};
static Entry<int, int, void *, int> setKernelAttribute{"cuKernelSetAttribute"};
static Entry<void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
             unsigned, void *, void **, void **>
    launchKernel{"cuLaunchKernel"};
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

namespace {
struct Kernel {
  void *handle;
  /// A bit for each device on which its shared memory has been asked for.
  std::atomic<uint64_t> prepared = 0;
};

/// While any thread captures a graph, CUDA refuses calls that a replay would
/// not repeat. Loading code needs no repeat, and a first call may be captured.
class OutsideCapture {
public:
  OutsideCapture() { exchangeCaptureMode.quietly(&mode); }
  OutsideCapture(const OutsideCapture &) = delete;
  OutsideCapture &operator=(const OutsideCapture &) = delete;
  ~OutsideCapture() { exchangeCaptureMode.quietly(&mode); }

private:
  int mode = kRelaxedCapture;
};
} // namespace

static const char *makeCurrent(int32_t ordinal) {
  int device = 0;
  void *context = nullptr;
  if (const char *error = getDevice(&device, ordinal))
    return error;
  if (const char *error = retainContext(&context, device))
    return error;
  return setContext(context);
}

/// A thread without a context gets the device's primary one, as it would from
/// CUDA's runtime. A context that the caller has chosen is never changed.
static const char *useDevice(void *, int32_t wanted) {
  int current = 0;
  if (getCurrentDevice(&current))
    return makeCurrent(wanted == kAnyDevice ? 0 : wanted);
  if (wanted == kAnyDevice || wanted == current)
    return nullptr;
  return cuda::say("the tensors are on device %d, but this thread's current "
                   "device is %d",
                   wanted, current);
}

/// Loading is lazy, so only asking for the module tells whether the code suits
/// this device.
static const char *loadCode(const void *code, void **loaded) {
  void *handle = nullptr;
  void *module = nullptr;
  if (const char *error =
          loadLibrary(&handle, code, nullptr, nullptr, 0, nullptr, nullptr, 0))
    return error;
  const char *error = getModule(&module, handle);
  if (error)
    unloadLibrary.quietly(handle);
  else
    *loaded = handle;
  return error;
}

static const char *load(const DeviceImage &image, void **handle) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  const char *error = useDevice(nullptr, kAnyDevice);
  if (error)
    return error;
  pthread_mutex_lock(&mutex);
  // On another generation of GPU, the driver compiles the PTX.
  if (!image.loaded && (!image.cubin || loadCode(image.cubin, &image.loaded)))
    error = loadCode(image.ptx, &image.loaded);
  *handle = image.loaded;
  pthread_mutex_unlock(&mutex);
  return error;
}

static const char *getKernel(void *, const DeviceImage *image, const char *name,
                             void **kernel) {
  OutsideCapture relaxed;
  void *library = nullptr;
  void *handle = nullptr;
  if (const char *error = load(*image, &library))
    return error;
  if (const char *error = findKernel(&handle, library, name))
    return error;
  // It lives as long as the process, as the library does.
  *kernel = std::malloc(sizeof(Kernel));
  if (!*kernel)
    return "out of memory";
  new (*kernel) Kernel{handle};
  return nullptr;
}

/// A kernel has dynamic shared memory only where it needs more than the
/// default limit. Raising that takes a lock of the whole device, so it is done
/// once for each.
static const char *allowSharedBytes(Kernel &kernel, uint32_t bytes) {
  int device = 0;
  if (const char *error = getCurrentDevice(&device))
    return error;
  uint64_t bit = device < 64 ? uint64_t{1} << device : 0;
  if (kernel.prepared & bit)
    return nullptr;
  OutsideCapture relaxed;
  const char *error = setKernelAttribute(
      kMaxDynamicSharedBytes, static_cast<int>(bytes), kernel.handle, device);
  if (!error)
    kernel.prepared |= bit;
  return error;
}

static const char *launch(void *, void *found, const LaunchShape *shape,
                          void **parameters, void *stream) {
  Kernel &kernel = *static_cast<Kernel *>(found);
  uint32_t shared = shape->dynamicSharedBytes;
  if (const char *error = shared ? allowSharedBytes(kernel, shared) : nullptr)
    return error;
  return launchKernel(kernel.handle, shape->grid[0], shape->grid[1],
                      shape->grid[2], shape->block[0], shape->block[1],
                      shape->block[2], shared, stream, parameters, nullptr);
}

static const char *allocate(void *, size_t bytes, void *stream,
                            void **address) {
  const char *error = useDevice(nullptr, kAnyDevice);
  return error ? error : allocateAsync(address, bytes, stream);
}

static const char *release(void *, void *address, void *stream) {
  return freeAsync(address, stream);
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

const Driver selvage::runtime::selvageCudaDriver = {.self = nullptr,
                                                    .getKernel = getKernel,
                                                    .launch = launch,
                                                    .allocate = allocate,
                                                    .release = release,
                                                    .read = read,
                                                    .write = write,
                                                    .getContext = getContext,
                                                    .upload = upload,
                                                    .allocateWord =
                                                        allocateWord,
                                                    .wait = wait,
                                                    .declareTemporary = nullptr,
                                                    .useDevice = useDevice};

const char *selvage::runtime::getCudaCapability(int *capability) {
  int device = 0;
  int major = 0;
  int minor = 0;
  const char *error = useDevice(nullptr, kAnyDevice);
  if (!error)
    error = getCurrentDevice(&device);
  if (!error)
    error = getAttribute(&major, kCapabilityMajor, device);
  if (!error)
    error = getAttribute(&minor, kCapabilityMinor, device);
  *capability = major * 10 + minor;
  return error;
}
