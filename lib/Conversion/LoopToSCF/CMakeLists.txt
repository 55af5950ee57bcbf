selvage_library(SelvageLoopToSCF
  LoopToSCF.cpp
  MaskedLoop.cpp
  LINK SelvageLoopCommon)
