cmake_minimum_required(VERSION 3.25)
# The libraries behind the C API are C++.
project(CApi LANGUAGES C CXX)

find_package(Selvage REQUIRED)

add_executable(print-ptx main.c)
target_link_libraries(print-ptx PRIVATE Selvage::CAPI)
