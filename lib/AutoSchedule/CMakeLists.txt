selvage_library(SelvageAutoSchedule
  AutoSchedule.cpp
  GenericRule.cpp
  Inlining.cpp
  MatmulKernel.cpp
  MatmulRule.cpp
  MatmulTiling.cpp
  ScheduleWriter.cpp
  StageGraph.cpp
  Trial.cpp
  LINK SelvageAnalysis SelvageSchedDialect SelvageSchedFinish
       SelvageSchedPrimitives)
