set(SELVAGE_CUDA_HOME "" CACHE PATH
  "Holds bin/ptxas and nvvm/libdevice; used where $CUDA_HOME is not set")

selvage_library(SelvageTarget
  ArchLimits.cpp
  Assemble.cpp
  Cache.cpp
  CompileGroup.cpp
  Compiler.cpp
  ConstantPool.cpp
  Device.cpp
  DeviceCode.cpp
  ExactLoads.cpp
  Exports.cpp
  Fallback.cpp
  FunctionTable.cpp
  Header.cpp
  Host.cpp
  InPlacePlan.cpp
  Jit.cpp
  Jobs.cpp
  Linker.cpp
  MiddleEnd.cpp
  OptimizeDevice.cpp
  Parts.cpp
  Ptxas.cpp
  RuntimeBitcode.cpp
  Subprocess.cpp
  Symbol.cpp
  Toolkit.cpp
  Workers.cpp
  LINK
  SelvageLoopCommon
  SelvagePipelines
  SelvageRuntime
)
set_source_files_properties(Toolkit.cpp PROPERTIES
  COMPILE_DEFINITIONS SELVAGE_CUDA_HOME="${SELVAGE_CUDA_HOME}"
  SKIP_PRECOMPILE_HEADERS ON)

set(bitcode ${PROJECT_BINARY_DIR}/lib/Runtime.bc)
add_dependencies(SelvageTarget SelvageRuntimeBitcode)
set_source_files_properties(RuntimeBitcode.cpp PROPERTIES
  COMPILE_DEFINITIONS SELVAGE_RUNTIME_BITCODE="${bitcode}"
  OBJECT_DEPENDS ${bitcode}
  SKIP_PRECOMPILE_HEADERS ON)

list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES REPLACE "(.+)" "\"-L\\1\""
  OUTPUT_VARIABLE flags)
list(JOIN flags "," flags)
set_source_files_properties(Linker.cpp PROPERTIES
  COMPILE_DEFINITIONS
    "SELVAGE_LINKER=\"${LLVM_TOOLS_BINARY_DIR}/ld.lld\";SELVAGE_LIBRARY_FLAGS=${flags}"
  SKIP_PRECOMPILE_HEADERS ON)
