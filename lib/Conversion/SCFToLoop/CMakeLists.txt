selvage_library(SelvageSCFToLoop
  FormStages.cpp
  ImportAccesses.cpp
  ImportIndices.cpp
  ImportLaunch.cpp
  ImportLoops.cpp
  ImportNest.cpp
  InferSizes.cpp
  JaggedLoops.cpp
  Normalize.cpp
  SCFToLoop.cpp
  Statements.cpp
  LINK SelvageLinalgToLoop)
