//===- Services.h - What generated code asks of the runtime -----*- C++ -*-===//

#ifndef SELVAGE_RUNTIME_SERVICES_H
#define SELVAGE_RUNTIME_SERVICES_H

#include "selvage/Runtime/Launcher.h"

namespace selvage::runtime {

/// Status words beside 0, and beside the positive ones that number a failure.
constexpr int32_t kOutOfMemory = -1;
constexpr int32_t kLaunchFailed = -2;

/// The first parameter of a plan and of a run.
struct Call {
  /// Generated code knows only these three fields. A kernel that fails adds
  /// `earlierFailures` to its number, and writes that to `deviceStatus`.
  int32_t status;
  int32_t earlierFailures;
  int32_t *deviceStatus;

  const Driver *driver;
  const DeviceImage *image;
  void *stream;
};

/// Runs the iterations from `begin` up to `end` of a parallel loop.
using LoopBody = void (*)(int64_t begin, int64_t end, void **captures);

extern "C" {

/// Queues the kernel `name`, unless the call has failed. `kernel` starts null,
/// and keeps the driver's handle from call to call.
void selvageLaunch(Call *call, const char *name, void **kernel,
                   void **parameters, uint32_t gridX, uint32_t gridY,
                   uint32_t gridZ, uint32_t blockX, uint32_t blockY,
                   uint32_t blockZ, uint32_t sharedBytes);

/// Does nothing for a tensor with no elements, from which no kernel copies.
void selvageEncodeTensorMap(Call *call, const TensorMapShape *shape,
                            TensorMap *map);

/// Gives each thread of an OpenMP team an equal, contiguous chunk of the
/// iterations.
void selvageParallel(LoopBody body, int64_t begin, int64_t end,
                     void **captures);

/// LLVM calls these to convert narrow floats. libgcc has those of `f16` only
/// from GCC 12, and those of `bf16` from GCC 13.
float __extendhfsf2(_Float16 value);
_Float16 __truncsfhf2(float value);
_Float16 __truncdfhf2(double value);
__bf16 __truncsfbf2(float value);
__bf16 __truncdfbf2(double value);
}

} // namespace selvage::runtime

#endif // SELVAGE_RUNTIME_SERVICES_H
