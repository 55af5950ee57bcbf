selvage_library(SelvageAutoSchedule
  AutoSchedule.cpp
  GenericRule.cpp
  Inlining.cpp
  MatmulKernel.cpp
  MatmulRule.cpp
  MatmulTiling.cpp
  Reduce/AcrossRows.cpp
  Reduce/AlongRows.cpp
  Reduce/Group.cpp
  Reduce/GroupWriter.cpp
  Reduce/ReductionRule.cpp
  Reduce/StagedRows.cpp
  ScheduleWriter.cpp
  StageGraph.cpp
  Trial.cpp
  LINK SelvageAnalysis SelvageSchedDialect SelvageSchedFinish
       SelvageSchedPrimitives)
