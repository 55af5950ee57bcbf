# The wheel: one extension module, and the programs with all that they load.
# pip configures this folder alone, inside a whole checkout.

cmake_minimum_required(VERSION 3.25)
find_program(clang clang-22)
find_program(clangxx clang++-22)
find_program(llvm_config llvm-config-22)
if(NOT clang OR NOT clangxx OR NOT llvm_config)
  message(FATAL_ERROR "Building Selvage needs Clang 22 and MLIR 22. On Debian, install "
    "clang-22 lld-22 llvm-22-dev llvm-22-tools libmlir-22-dev mlir-22-tools "
    "libboost-context-dev libdlpack-dev libisl-dev python3-dev")
endif()
set(CMAKE_CXX_COMPILER ${clangxx})
project(SelvagePython LANGUAGES CXX)

set(SELVAGE_BUILD_DIR "" CACHE PATH "A finished build, whose programs the wheel takes")
get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind REQUIRED CONFIG)
nanobind_add_module(_launcher NB_SUPPRESS_WARNINGS
  launcher/Arrays.cpp launcher/Launcher.cpp)
target_include_directories(_launcher PRIVATE ${root}/include)
target_link_libraries(_launcher PRIVATE ${CMAKE_DL_LIBS})
install(TARGETS _launcher DESTINATION selvage)

# An editable package runs the programs of the checkout's build folder.
if(SKBUILD_STATE STREQUAL editable)
  return()
endif()

execute_process(COMMAND ${llvm_config} --prefix OUTPUT_VARIABLE llvm
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(programs selvage selvage-opt selvage-lsp-server)
set(build ${SELVAGE_BUILD_DIR})
if(NOT build)
  set(build ${PROJECT_BINARY_DIR}/compiler)
  include(ExternalProject)
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  ExternalProject_Add(compiler SOURCE_DIR ${root} BINARY_DIR ${build}
    CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2
      -DCMAKE_C_COMPILER=${clang} -DCMAKE_CXX_COMPILER=${clangxx}
      -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DMLIR_DIR=${llvm}/lib/cmake/mlir
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --parallel ${cores} --target ${programs}
    INSTALL_COMMAND "" USES_TERMINAL_BUILD ON)
endif()
list(TRANSFORM programs PREPEND ${build}/bin/)

# What `--emit shared` links, and only a machine with a C compiler has.
foreach(name crtbeginS.o crtendS.o libgcc.a libc_nonshared.a)
  execute_process(COMMAND ${clang} -print-file-name=${name} OUTPUT_VARIABLE path
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND start_files ${path})
endforeach()
get_filename_component(scripts ${Python_EXECUTABLE} DIRECTORY)
find_program(patchelf patchelf HINTS ${scripts} REQUIRED)
configure_file(Bundle.cmake.in Bundle.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/Bundle.cmake)
