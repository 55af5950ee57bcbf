selvage_library(SelvageLoopTransforms
  InlineStages.cpp
  LINK
  SelvageAnalysis
)
