selvage_library(SelvageLoopToSCF
  LoopToSCF.cpp
  MaskedLoop.cpp
  RareUpdate.cpp
  Streams.cpp
  LINK SelvageLoopCommon)
