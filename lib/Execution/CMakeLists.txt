selvage_library(SelvageExecution
  Array.cpp
  Call.cpp
  Checker.cpp
  Executable.cpp
  GuardedBuffer.cpp
  InputHints.cpp
  Inputs.cpp
  Interval.cpp
  Jit.cpp
  Layout.cpp
  Npy.cpp
  Reference.cpp
  ReferenceLowering.cpp
  TrackIntervals.cpp
  LINK SelvageEmulator SelvageRuntime SelvageTarget
)
