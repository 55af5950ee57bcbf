//===- CudaKernels.cpp - Loading and launching on any GPU -----------------===//
//
// Each device takes the first binary that suits it and that its driver accepts.
// For `--arch sm_80,sm_90`:
//
//   binary        capabilities   taken by
//   cubin sm_90   90 to 99       H100
//   cubin sm_80   80 to 89       A100, RTX 40
//   PTX   sm_80   from 80 on     RTX 50, and any whose driver refuses the cubin
//
// Binaries are loaded as CUDA 12's libraries, whose kernels belong to no
// context. So one handle serves every context and thread of a device.
//
//===----------------------------------------------------------------------===//

#include "Cuda.h"
#include "LibCuda.h"

#include <bit>
#include <cinttypes>
#include <cstdlib>
#include <new>
#include <pthread.h>
#include <span>

using namespace selvage::runtime;
using cuda::Entry;

static Entry<void **, const void *, int *, void **, unsigned, int *, void **,
             unsigned>
    loadLibrary{"cuLibraryLoadData"};
static Entry<void **, void *> getModule{"cuLibraryGetModule"};
static Entry<void **, void *, const char *> findKernel{"cuLibraryGetKernel"};
static Entry<void **, void *> getFunction{"cuKernelGetFunction"};
static Entry<int, int, void *, int> setKernelAttribute{"cuKernelSetAttribute"};
static Entry<void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
             unsigned, void *, void **, void **>
    launchKernel{"cuLaunchKernel"};
static Entry<TensorMap *, int, uint32_t, const void *, const uint64_t *,
             const uint64_t *, const uint32_t *, const uint32_t *, int, int,
             int, int>
    encodeTiled{"cuTensorMapEncodeTiled"};

namespace {
struct Kernel {
  const DeviceImage *image;
  const char *name;
  /// On each device where it is ready to launch.
  std::atomic<void *> handles[kMaxDevices] = {};
};
} // namespace

/// Loading is lazy, so only asking for the module tells whether the driver
/// takes the code.
static const char *loadBinary(const DeviceBinary &binary, void *&library) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&mutex);
  const char *error = nullptr;
  library = binary.loaded;
  if (!library)
    error = loadLibrary(&library, binary.data, nullptr, nullptr, 0, nullptr,
                        nullptr, 0);
  if (!error)
    binary.loaded = library;
  pthread_mutex_unlock(&mutex);
  void *module = nullptr;
  return error ? error : getModule(&module, library);
}

static const char *chooseLibrary(const DeviceImage &image, void *&library) {
  int capability = 0;
  if (const char *error = cuda::getCapability(capability))
    return error;
  std::span binaries(image.binaries, image.binaryCount);
  const char *error = cuda::say("the function was compiled for sm_%" PRId64
                                ", which does not run on "
                                "this GPU: compile it with sm_%d in --arch",
                                binaries.back().firstCapability, capability);
  for (const DeviceBinary &binary : binaries)
    if (error && binary.firstCapability <= capability &&
        capability <= binary.lastCapability)
      error = loadBinary(binary, library);
  return error;
}

const char *cuda::load(void *, const DeviceImage *image) {
  OutsideCapture relaxed;
  void *library = nullptr;
  if (const char *error = chooseLibrary(*image, library))
    return error;
  for (const char *name : std::span(image->kernels, image->kernelCount)) {
    void *kernel = nullptr, *function = nullptr;
    if (const char *error = findKernel(&kernel, library, name))
      return error;
    // A kernel that cannot be loaded fails only the calls that launch it.
    getFunction.quietly(&function, kernel);
  }
  return nullptr;
}

const char *cuda::getKernel(void *, const DeviceImage *image, const char *name,
                            void **kernel) {
  // It lives as long as the process, as the library does.
  *kernel = std::malloc(sizeof(Kernel));
  if (!*kernel)
    return "out of memory";
  new (*kernel) Kernel{image, name};
  return nullptr;
}

static const char *allowSharedBytes(void *kernel, int bytes, int device) {
  constexpr int kMaxDynamicSharedBytes = 8;
  if (!setKernelAttribute(kMaxDynamicSharedBytes, bytes, kernel, device))
    return nullptr;
  int limit = 0, capability = 0;
  const char *error = getAttribute(cuda::Attribute::MaxSharedBytes, limit);
  if (!error)
    error = cuda::getCapability(capability);
  return error ? error
               : cuda::say("a kernel was refused %d bytes of shared memory, "
                           "and this GPU has %d: compile it with sm_%d in "
                           "--arch",
                           bytes, limit, capability);
}

/// A kernel has dynamic shared memory only where it needs more than the default
/// limit. Raising that takes a lock of the whole device, so it is done once.
static const char *prepare(Kernel &kernel, uint32_t sharedBytes, int device) {
  cuda::OutsideCapture relaxed;
  void *library = nullptr, *handle = nullptr;
  const char *error = chooseLibrary(*kernel.image, library);
  if (!error)
    error = findKernel(&handle, library, kernel.name);
  if (!error && sharedBytes)
    error = allowSharedBytes(handle, static_cast<int>(sharedBytes), device);
  if (!error)
    kernel.handles[device] = handle;
  return error;
}

const char *cuda::launch(void *, void *found, const LaunchShape *shape,
                         void **parameters, void *stream) {
  Kernel &kernel = *static_cast<Kernel *>(found);
  uint32_t shared = shape->dynamicSharedBytes;
  int device = 0;
  const char *error = getDevice(device);
  if (!error && !kernel.handles[device])
    error = prepare(kernel, shared, device);
  if (error)
    return error;
  return launchKernel(kernel.handles[device], shape->grid[0], shape->grid[1],
                      shape->grid[2], shape->block[0], shape->block[1],
                      shape->block[2], shared, stream, parameters, nullptr);
}

const char *cuda::encodeTensorMap(void *, const TensorMapShape *shape,
                                  TensorMap *map) {
  constexpr int kNoInterleave = 0, kPromoteTo128Bytes = 2, kFillWithZeros = 0;
  uint64_t sizes[TensorMapShape::kMaxRank], strides[TensorMapShape::kMaxRank];
  uint32_t box[TensorMapShape::kMaxRank], steps[TensorMapShape::kMaxRank];
  for (int64_t i = 0; i < shape->rank; ++i) {
    sizes[i] = shape->dimensions[i].size;
    strides[i] = shape->dimensions[i].stride;
    box[i] = shape->dimensions[i].box;
    steps[i] = 1;
  }
  // CUDA numbers the unsigned types of 1, 2 and 4 bytes from 0, and the
  // swizzles of 32, 64 and 128 bytes from 1.
  int type = std::countr_zero(static_cast<uint64_t>(shape->elementBytes));
  int swizzle = std::bit_width(static_cast<uint64_t>(shape->swizzleBytes / 32));
  return encodeTiled(map, type, shape->rank, shape->base, sizes, strides + 1,
                     box, steps, kNoInterleave, swizzle, kPromoteTo128Bytes,
                     kFillWithZeros);
}
