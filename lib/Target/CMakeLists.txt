set(SELVAGE_CUDA_HOME "" CACHE PATH
  "Holds bin/ptxas and nvvm/libdevice; used where $CUDA_HOME is not set")

selvage_library(SelvageTarget
  Device.cpp
  OptimizeDevice.cpp
  Ptxas.cpp
  Toolkit.cpp
)
set_source_files_properties(Toolkit.cpp PROPERTIES
  COMPILE_DEFINITIONS SELVAGE_CUDA_HOME="${SELVAGE_CUDA_HOME}"
  SKIP_PRECOMPILE_HEADERS ON)
