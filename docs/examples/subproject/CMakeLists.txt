# The program of ../kernels, with Selvage built as part of the project.
cmake_minimum_required(VERSION 3.25)
project(Subproject LANGUAGES C)

set(SELVAGE_URL "" CACHE STRING "A git URL to fetch Selvage from")
if(SELVAGE_URL)
  include(FetchContent)
  FetchContent_Declare(Selvage GIT_REPOSITORY "${SELVAGE_URL}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(Selvage)
else()
  add_subdirectory(../../.. selvage EXCLUDE_FROM_ALL)
endif()

add_executable(row-sums ../kernels/main.c)
selvage_add_kernels(row-sums ../kernels/row_sums.mlir TARGET cpu)
