selvage_library(SelvageSchedDialect HandleNames.cpp SchedOps.cpp WhenOp.cpp LINK SelvageLoopDialect)
