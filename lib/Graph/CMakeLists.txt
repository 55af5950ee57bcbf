selvage_library(SelvageGraph
  Constants.cpp
  Dataflow.cpp
  Fingerprint.cpp
  Grouping.cpp
  Join.cpp
  Outline.cpp
  Patches.cpp
  Shell.cpp
  SizeSymbols.cpp
  LINK SelvageAnalysis SelvageSchedPrimitives)
