//===- Cuda.h - The parts of the driver table over libcuda ------*- C++ -*-===//

#ifndef SELVAGE_LIB_RUNTIME_CUDA_H
#define SELVAGE_LIB_RUNTIME_CUDA_H

#include "selvage/Runtime/Driver.h"

namespace selvage::runtime::cuda {

/// While any thread captures a graph, CUDA refuses calls that a replay would
/// not repeat. Loading code needs no repeat, and a first call may be captured.
class OutsideCapture {
public:
  OutsideCapture();
  OutsideCapture(const OutsideCapture &) = delete;
  OutsideCapture &operator=(const OutsideCapture &) = delete;
  ~OutsideCapture();

private:
  int mode;
};

/// Values of `CUdevice_attribute`.
enum class Attribute : uint8_t {
  CapabilityMajor = 75,
  CapabilityMinor = 76,
  MaxSharedBytes = 97,
  HasMemoryPools = 115,
};

// CudaDevice.cpp. These three are about the current context's device.
const char *getDevice(int &device);
const char *getAttribute(Attribute attribute, int &value);
const char *getCapability(int &capability);
const char *enter(void *, int32_t device, void *stream, DeviceVisit *visit);
void leave(void *);

// CudaKernels.cpp.
const char *load(void *, const DeviceImage *image);
const char *getKernel(void *, const DeviceImage *image, const char *name,
                      void **kernel);
const char *launch(void *, void *kernel, const LaunchShape *shape,
                   void **parameters, void *stream);
const char *encodeTensorMap(void *, const TensorMapShape *shape,
                            TensorMap *map);

} // namespace selvage::runtime::cuda

#endif // SELVAGE_LIB_RUNTIME_CUDA_H
