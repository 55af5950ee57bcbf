set(SELVAGE_INSTALL OFF)

selvage_executable(selvage-emulate Emulator/Inputs/selvage-emulate.cpp
  LINK SelvageEmulator)
selvage_executable(selvage-brute-force Analysis/BruteForce.cpp LINK SelvageAnalysis)
add_executable(selvage-c-api CAPI/Inputs/api.c)
target_link_libraries(selvage-c-api PRIVATE SelvageCAPI)
add_subdirectory(Parsers)
