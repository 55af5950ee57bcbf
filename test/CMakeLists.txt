selvage_executable(selvage-emulate Emulator/Inputs/selvage-emulate.cpp
  LINK SelvageEmulator)
