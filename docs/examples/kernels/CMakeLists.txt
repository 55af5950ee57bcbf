cmake_minimum_required(VERSION 3.25)
project(Kernels LANGUAGES C)

find_package(Selvage REQUIRED COMPONENTS Tools)

add_executable(row-sums main.c)
selvage_add_kernels(row-sums row_sums.mlir TARGET cpu)
