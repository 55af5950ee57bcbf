selvage_library(SelvageTMTensorDialect Expand.cpp TMTensorOps.cpp)
