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
  InlinePtx.cpp
  Intrinsics.cpp
  IntrinsicTable.cpp
  Kernel.cpp
  Lanes.cpp
  Launch.cpp
  Matrices.cpp
  Mbarriers.cpp
  Memory.cpp
  Numbers.cpp
  ProductForm.cpp
  TensorCopies.cpp
  Traffic.cpp
  Translate.cpp
  TranslateHooks.cpp
  TranslateValues.cpp
  UndefinedValues.cpp
  WarpAccess.cpp
  WarpGroups.cpp
  LINK SelvageTarget Boost::context
)
