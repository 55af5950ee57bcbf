selvage_library(SelvageSCFToLoop
  Flatten.cpp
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
  Sequences.cpp
  Statements.cpp
  LINK SelvageLinalgToLoop)
