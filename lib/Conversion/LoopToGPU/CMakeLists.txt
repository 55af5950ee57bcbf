selvage_library(SelvageLoopToGPU
  KernelLowering.cpp
  LoopToGPU.cpp
  TensorCores.cpp
  LINK
  SelvageLoopCommon
)
