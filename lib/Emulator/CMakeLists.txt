set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED CONFIG COMPONENTS context)

selvage_library(SelvageEmulator
  AccessHistory.cpp
  Accesses.cpp
  AccessWidths.cpp
  AsyncCopies.cpp
  Collectives.cpp
  Counters.cpp
  Emulator.cpp
  Fault.cpp
  Intrinsics.cpp
  IntrinsicTable.cpp
  Kernel.cpp
  Lanes.cpp
  Launch.cpp
  Matrices.cpp
  Memory.cpp
  Numbers.cpp
  Traffic.cpp
  Translate.cpp
  TranslateHooks.cpp
  TranslateValues.cpp
  UndefinedValues.cpp
  WarpAccess.cpp
  LINK SelvageTarget Boost::context
)
