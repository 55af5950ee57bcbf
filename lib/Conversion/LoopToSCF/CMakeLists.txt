selvage_library(SelvageLoopToSCF
  LoopToSCF.cpp
  MaskedLoop.cpp
  RareUpdate.cpp
  RowAhead.cpp
  Streams.cpp
  LINK SelvageLoopCommon)
