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

/// The device code of one fusion group.
struct DeviceImage {
  const void *cubin; ///< Null where it was not assembled.
  size_t cubinSize;
  const char *ptx; ///< Ends in a zero byte.
  /// The driver's own handle, once it has loaded the image.
  mutable void *loaded = nullptr;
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

/// Stands for a device's number where no tensor gives one.
constexpr int32_t kAnyDevice = -1;

/// Each call returns null on success, and otherwise a message that lives until
/// the calling thread's next call. `self` is passed back as the first argument.
struct Driver {
  void *self;

  /// Finds a kernel, loading `image` on first use. The handle is valid on every
  /// device and thread until the process ends.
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

  /// Null in a driver of one device. Makes sure that this thread's next calls
  /// reach the device that holds the tensors.
  const char *(*useDevice)(void *self, int32_t device) = nullptr;
};

} // namespace selvage::runtime

#endif // SELVAGE_RUNTIME_DRIVER_H
