cmake_minimum_required(VERSION 3.25)
project(Library LANGUAGES C)

find_package(Selvage 0.1 REQUIRED COMPONENTS Tools)

add_library(sums SHARED)
selvage_add_kernels(sums "${EXAMPLES}/kernels/row_sums.mlir"
  TARGET cpu SYMBOL on_cpu SCHEDULE none)
selvage_add_kernels(sums "${EXAMPLES}/kernels/row_sums.mlir"
  ARCH sm_80 FUNCTION row_sums SYMBOL on_gpu OPTIONS --require-proof)
