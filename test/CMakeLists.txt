selvage_executable(selvage-emulate Emulator/Inputs/selvage-emulate.cpp
  LINK SelvageEmulator)
selvage_executable(selvage-brute-force Analysis/BruteForce.cpp LINK SelvageAnalysis)
