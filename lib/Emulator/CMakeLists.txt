set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED CONFIG COMPONENTS context)

selvage_library(SelvageEmulator
  AccessHistory.cpp
  Accesses.cpp
  AccessWidths.cpp
  Collectives.cpp
  Counters.cpp
  Emulator.cpp
  Fault.cpp
  Intrinsics.cpp
  Kernel.cpp
  Lanes.cpp
  Launch.cpp
  Memory.cpp
  Numbers.cpp
  Traffic.cpp
  Translate.cpp
  UndefinedValues.cpp
  WarpAccess.cpp
  LINK SelvageTarget Boost::context
)
