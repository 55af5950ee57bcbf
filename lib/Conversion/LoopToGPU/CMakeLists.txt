selvage_library(SelvageLoopToGPU
  KernelLowering.cpp
  LoopToGPU.cpp
  LINK
  SelvageLoopCommon
)
