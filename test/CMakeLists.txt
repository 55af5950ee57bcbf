set(SELVAGE_INSTALL OFF)

selvage_executable(selvage-emulate Emulator/Inputs/selvage-emulate.cpp
  LINK SelvageEmulator)
selvage_executable(selvage-brute-force Analysis/BruteForce.cpp LINK SelvageAnalysis)
add_executable(selvage-plans Runtime/Inputs/plans.cpp)
target_include_directories(selvage-plans PRIVATE ${PROJECT_SOURCE_DIR}/lib/Runtime)
target_link_libraries(selvage-plans PRIVATE SelvageRuntime)
add_executable(selvage-c-api CAPI/Inputs/api.c)
target_link_libraries(selvage-c-api PRIVATE SelvageCAPI)
add_subdirectory(Parsers)
