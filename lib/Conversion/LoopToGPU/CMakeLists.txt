selvage_library(SelvageLoopToGPU
  KernelLowering.cpp
  LoopToGPU.cpp
  Ring.cpp
  Roles.cpp
  SharedMemory.cpp
  TensorCores.cpp
  LINK
  SelvageLoopCommon SelvageLoopTransforms
)
