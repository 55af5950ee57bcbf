set(sources CudaDevice.cpp CudaDriver.cpp CudaKernels.cpp Failures.cpp
  LastError.cpp Launcher.cpp LibCuda.cpp Memory.cpp MemoryPlan.cpp
  NarrowFloats.cpp Overlap.cpp Parallel.cpp PlanCheck.cpp Services.cpp TvmFfi.cpp
  View.cpp)

# For the tools, which run a function in their own process.
add_library(SelvageRuntime STATIC ${sources} CudaGraph.cpp)
target_link_libraries(SelvageRuntime PUBLIC -l:libgomp.so.1 ${CMAKE_DL_LIBS})
selvage_export(SelvageRuntime)

# For compiled kernels. As bitcode, it can be made private to each of them, even
# in a plain object file. It must need nothing of the C++ library.
add_library(SelvageRuntimeParts OBJECT ${sources})
target_compile_options(SelvageRuntimeParts PRIVATE -emit-llvm -O2 -g0
  -fno-exceptions -fno-rtti -fno-sanitize=all)
set(bitcode ${PROJECT_BINARY_DIR}/lib/Runtime.bc)
add_custom_command(OUTPUT ${bitcode}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link -o ${bitcode}
          $<TARGET_OBJECTS:SelvageRuntimeParts>
  DEPENDS SelvageRuntimeParts $<TARGET_OBJECTS:SelvageRuntimeParts>
  COMMAND_EXPAND_LISTS)
add_custom_target(SelvageRuntimeBitcode DEPENDS ${bitcode})
