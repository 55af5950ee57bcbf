selvage_library(SelvageSchedFinish
  Blame.cpp
  Cleanup.cpp
  FinishSchedule.cpp
  Launch.cpp
  Layout.cpp
  Races.cpp
  Rolling.cpp
  Scopes.cpp
  Storage.cpp
  StoragePlan.cpp
  Temporary.cpp
  VirtualThreads.cpp
  Window.cpp
  LINK SelvageAnalysis SelvageSchedDialect)
