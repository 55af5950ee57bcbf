cmake_minimum_required(VERSION 3.25)
if(NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER clang++-22)
endif()
project(Selvage VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A schedule compiler from linalg to PTX and host code")

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "Selvage's runtime is LLVM bitcode, so configure a new "
                      "build folder with -DCMAKE_CXX_COMPILER=clang++-22")
endif()
option(SELVAGE_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
option(SELVAGE_SANITIZE "Build for libFuzzer, with ASan and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "Selvage needs MLIR 22, but found ${LLVM_PACKAGE_VERSION}")
endif()
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# Generated code is upstream's to keep free of warnings, so it is a system
# header too.
include_directories(${PROJECT_SOURCE_DIR}/include)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include ${LLVM_INCLUDE_DIRS}
                    ${MLIR_INCLUDE_DIRS})
add_compile_options(-Wall -Wextra -Wno-unused-parameter)
add_link_options(-fuse-ld=lld)
if(SELVAGE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(${sanitizers})
endif()
# The layout of some MLIR classes depends on NDEBUG, so follow the libraries.
if(NOT LLVM_ENABLE_ASSERTIONS)
  set(SELVAGE_DEFINITIONS NDEBUG)
endif()
add_compile_definitions(${SELVAGE_DEFINITIONS})

include(GNUInstallDirs)
include(tools/cmake/Targets.cmake)
include(tools/cmake/SelvageAddKernels.cmake)

add_subdirectory(include/selvage)
add_subdirectory(lib)
add_subdirectory(tools)
if(SELVAGE_INSTALL)
  include(tools/cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/Package.cmake)
  add_subdirectory(test)
endif()
