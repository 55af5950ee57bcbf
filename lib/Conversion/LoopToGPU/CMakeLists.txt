selvage_library(SelvageLoopToGPU
  KernelLowering.cpp
  LoopToGPU.cpp
  SharedMemory.cpp
  TensorCores.cpp
  LINK
  SelvageLoopCommon SelvageLoopTransforms
)
