cmake_minimum_required(VERSION 3.25)
project(Embed LANGUAGES CXX)

find_package(Selvage REQUIRED)

add_executable(run-pipeline main.cpp)
target_link_libraries(run-pipeline PRIVATE Selvage::Pipelines)
