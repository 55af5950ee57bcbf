selvage_library(SelvageTargetInfo
  Cpu.cpp
  Gpu.cpp
)
