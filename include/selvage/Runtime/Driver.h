//===- Driver.h - What a launcher asks of a device --------------*- C++ -*-===//
//
// The launcher reaches the device only through this table. CUDA implements it
// for compiled libraries and the emulator for tests, so both run one launcher.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_RUNTIME_DRIVER_H
#define SELVAGE_RUNTIME_DRIVER_H

#include <cstddef>
#include <cstdint>

namespace selvage::runtime {

/// A cubin, or PTX.
struct DeviceBinary {
  /// The compute capabilities that it runs on, such as 80 to 89.
  int64_t firstCapability;
  int64_t lastCapability;
  const void *data; ///< Ends in a zero byte.
  /// The driver's own handle, once it has loaded this.
  mutable void *loaded;
};

/// The device code of one fusion group.
struct DeviceImage {
  /// Each holds every kernel, and an earlier one is preferred.
  int64_t binaryCount;
  const DeviceBinary *binaries;
  int64_t kernelCount;
  const char *const *kernels;
};

/// Data that is the same in every call.
struct Constant {
  const void *data;
  int64_t bytes;
};

struct LaunchShape {
  uint32_t grid[3];
  uint32_t block[3];
  uint32_t dynamicSharedBytes;
};

/// A matrix, or a batch of them, of which TMA copies boxes to shared memory.
/// Dimensions come innermost first.
struct TensorMapShape {
  static constexpr int64_t kMaxRank = 5;

  const void *base;
  int64_t elementBytes;
  /// 0, or the 32, 64 or 128 bytes within which a row's vectors are permuted.
  int64_t swizzleBytes;
  int64_t rank;
  struct Dimension {
    /// The stride is in bytes, and the others are in elements.
    int64_t size, stride, box;
  } dimensions[kMaxRank];
};

/// The driver's encoding of that, which a kernel takes by value.
struct alignas(64) TensorMap {
  uint8_t bytes[128];
};

/// Stands for a device's number where no tensor gives one.
constexpr int32_t kAnyDevice = -1;

/// Devices are numbered below this.
constexpr int32_t kMaxDevices = 64;

/// Whether `stream` is null or another of CUDA's names that mean a different
/// stream on each device.
inline bool isDefaultStream(const void *stream) {
  return reinterpret_cast<uintptr_t>(stream) <= 2;
}

/// What it took to reach a device.
struct DeviceVisit {
  int32_t device = kAnyDevice;
  /// The thread had another context, which it must get back.
  bool hasSwitched = false;
};

/// Each call returns null on success, and otherwise a message that lives until
/// the calling thread's next call. `self` is passed back as the first argument.
struct Driver {
  void *self;

  /// Finds a kernel. The handle is valid on every device and thread until the
  /// process ends.
  const char *(*getKernel)(void *self, const DeviceImage *image,
                           const char *name, void **kernel);

  /// Queues a kernel. `parameters` holds a pointer to each of its arguments.
  const char *(*launch)(void *self, void *kernel, const LaunchShape *shape,
                        void **parameters, void *stream);

  /// Allocates in stream order, on a 256-byte boundary.
  const char *(*allocate)(void *self, size_t bytes, void *stream,
                          void **address);
  const char *(*release)(void *self, void *address, void *stream);

  /// Copy after the stream's earlier work, and wait until done.
  const char *(*read)(void *self, void *host, const void *device, size_t bytes,
                      void *stream);
  const char *(*write)(void *self, void *device, const void *host, size_t bytes,
                       void *stream);

  /// Gives a number that no other context of this process has, or had.
  const char *(*getContext)(void *self, uint64_t *context);
  /// Copies constants to the current context, for good, and gives their
  /// addresses. It touches none of the caller's streams.
  const char *(*upload)(void *self, const Constant *constants, int64_t count,
                        void **addresses);
  /// Gives a word of the host's, set to zero, that any kernel can write.
  const char *(*allocateWord)(void *self, int32_t **word);
  const char *(*wait)(void *self, void *stream);

  /// Null except in a driver that checks accesses. Says, before the first
  /// launch that uses it, that these bytes of the workspace now hold one
  /// temporary.
  void (*declareTemporary)(void *self, void *address, size_t bytes);

  const char *(*encodeTensorMap)(void *self, const TensorMapShape *shape,
                                 TensorMap *map);

  // The rest is null in a driver of one device, whose work is done on return.

  /// Makes this thread's next calls reach `device`, to which `stream` must
  /// belong. Where that switched contexts, `leave` must follow, even an error.
  const char *(*enter)(void *self, int32_t device, void *stream,
                       DeviceVisit *visit) = nullptr;
  void (*leave)(void *self) = nullptr;
  /// Loads every kernel of `image` into the current context.
  const char *(*load)(void *self, const DeviceImage *image) = nullptr;
  /// Moves `*mark`, which starts null, to the end of the stream's work so far.
  /// This and the next do nothing on a stream that a graph is capturing.
  const char *(*setMark)(void *self, void **mark, void *stream) = nullptr;
  const char *(*waitForMark)(void *self, void **mark, void *stream) = nullptr;
  /// The current device's compute capability, such as 90.
  const char *(*getCapability)(void *self, int *capability) = nullptr;
};

} // namespace selvage::runtime

#endif // SELVAGE_RUNTIME_DRIVER_H
