selvage_library(SelvageLoopToSCF
  LoopToSCF.cpp
  MaskedLoop.cpp
  Streams.cpp
  LINK SelvageLoopCommon)
