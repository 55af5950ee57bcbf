//===- CudaDriver.h - The driver table over libcuda -------------*- C++ -*-===//

#ifndef SELVAGE_RUNTIME_CUDADRIVER_H
#define SELVAGE_RUNTIME_CUDADRIVER_H

#include "selvage/Runtime/Driver.h"

namespace selvage::runtime {

/// Opens `libcuda.so.1` on first use. Where that fails, each call says why.
extern "C" const Driver selvageCudaDriver;

/// Gives the current GPU's compute capability, such as 90, or says why there
/// is no GPU to use.
const char *getCudaCapability(int *capability);

} // namespace selvage::runtime

#endif // SELVAGE_RUNTIME_CUDADRIVER_H
