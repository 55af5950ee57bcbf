//===- CudaDriver.cpp - The driver table over libcuda ---------------------===//
//
// Images are loaded as CUDA 12's libraries, whose kernels belong to no context.
// So one handle serves every device and thread, and a launch looks nothing up.
//
//===----------------------------------------------------------------------===//

#include "selvage/Runtime/CudaDriver.h"

#include <cstdio>
#include <dlfcn.h>
#include <pthread.h>

using namespace selvage::runtime;

// Values from cuda.h, which the build does not need.
constexpr int kInvalidContext = 201;
constexpr int kMaxDynamicSharedBytes = 8;
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;

static void *library;
static char whyUnusable[256];
static thread_local char message[256];

namespace {
/// One function of libcuda. Handles and device addresses are all pointers.
template <typename... Parameters>
struct Entry {
  const char *name;
  int (*function)(Parameters...) = nullptr;

  void resolve() {
    function = reinterpret_cast<decltype(function)>(dlsym(library, name));
    if (!function)
      (void)std::snprintf(whyUnusable, sizeof(whyUnusable),
                          "the CUDA driver is too old: it lacks %s", name);
  }
  /// Null, or what went wrong.
  const char *operator()(Parameters... values) const;
};
} // namespace

static Entry<unsigned> init{"cuInit"};
static Entry<int, const char **> getErrorString{"cuGetErrorString"};
static Entry<int *, int> getDevice{"cuDeviceGet"};
static Entry<int *, int, int> getAttribute{"cuDeviceGetAttribute"};
static Entry<int *> getCurrentDevice{"cuCtxGetDevice"};
static Entry<void **, int> retainContext{"cuDevicePrimaryCtxRetain"};
static Entry<void *> setContext{"cuCtxSetCurrent"};
static Entry<void **, const void *, int *, void **, unsigned, int *, void **,
             unsigned>
    loadLibrary{"cuLibraryLoadData"};
static Entry<void *> unloadLibrary{"cuLibraryUnload"};
static Entry<void **, void *> getModule{"cuLibraryGetModule"};
static Entry<void **, void *, const char *> findKernel{"cuLibraryGetKernel"};
static Entry<void **, size_t *, void *, const char *> findGlobal{
    "cuLibraryGetGlobal"};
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

[[gnu::cold]] static const char *describe(const char *name, int code) {
  const char *text = nullptr;
  getErrorString.function(code, &text);
  (void)std::snprintf(message, sizeof(message), "%s failed with error %d: %s",
                      name, code, text ? text : "unknown");
  return message;
}

template <typename... Parameters>
const char *Entry<Parameters...>::operator()(Parameters... values) const {
  int code = function(values...);
  return code == 0 ? nullptr : describe(name, code);
}

static void openOnce() {
  library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!library) {
    (void)std::snprintf(whyUnusable, sizeof(whyUnusable),
                        "cannot open the CUDA driver: %s", dlerror());
    return;
  }
  [](auto &...entries) {
    (entries.resolve(), ...);
  }(init, getErrorString, getDevice, getAttribute, getCurrentDevice,
    retainContext, setContext, loadLibrary, unloadLibrary, getModule,
    findKernel, findGlobal, setKernelAttribute, launchKernel, allocateAsync,
    freeAsync, copyToHost, copyToDevice, synchronize);
  if (const char *error = whyUnusable[0] ? nullptr : init(0))
    (void)std::snprintf(whyUnusable, sizeof(whyUnusable), "%s", error);
}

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
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, openOnce);
  if (whyUnusable[0])
    return whyUnusable;

  int current = 0;
  int code = getCurrentDevice.function(&current);
  if (code == kInvalidContext)
    return makeCurrent(wanted == kAnyDevice ? 0 : wanted);
  if (code != 0)
    return describe(getCurrentDevice.name, code);
  if (wanted == kAnyDevice || wanted == current)
    return nullptr;
  (void)std::snprintf(message, sizeof(message),
                      "the tensors are on device %d, but this thread's current "
                      "device is %d",
                      wanted, current);
  return message;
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
    unloadLibrary.function(handle);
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
  void *handle = nullptr;
  const char *error = load(*image, &handle);
  return error ? error : findKernel(kernel, handle, name);
}

static const char *getGlobal(void *, const DeviceImage *image, const char *name,
                             void **address) {
  void *handle = nullptr;
  size_t bytes = 0;
  const char *error = load(*image, &handle);
  return error ? error : findGlobal(address, &bytes, handle, name);
}

/// A kernel has dynamic shared memory only where it needs more than the
/// default limit, which is raised device by device.
static const char *allowSharedBytes(void *kernel, uint32_t bytes) {
  int device = 0;
  const char *error = getCurrentDevice(&device);
  return error ? error
               : setKernelAttribute(kMaxDynamicSharedBytes,
                                    static_cast<int>(bytes), kernel, device);
}

static const char *launch(void *, void *kernel, const LaunchShape *shape,
                          void **parameters, void *stream) {
  uint32_t shared = shape->dynamicSharedBytes;
  if (const char *error = shared ? allowSharedBytes(kernel, shared) : nullptr)
    return error;
  return launchKernel(kernel, shape->grid[0], shape->grid[1], shape->grid[2],
                      shape->block[0], shape->block[1], shape->block[2], shared,
                      stream, parameters, nullptr);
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

const Driver selvage::runtime::selvageCudaDriver = {.self = nullptr,
                                                    .getKernel = getKernel,
                                                    .getGlobal = getGlobal,
                                                    .launch = launch,
                                                    .allocate = allocate,
                                                    .release = release,
                                                    .read = read,
                                                    .write = write,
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
