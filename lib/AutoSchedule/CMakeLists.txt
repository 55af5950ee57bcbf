selvage_library(SelvageAutoSchedule
  AutoSchedule.cpp
  GenericRule.cpp
  ScheduleWriter.cpp
  LINK SelvageAnalysis SelvageSchedDialect)
