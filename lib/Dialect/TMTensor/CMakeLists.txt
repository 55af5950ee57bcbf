selvage_library(SelvageTMTensorDialect Expand.cpp ExpandSort.cpp SortRecords.cpp TMTensorOps.cpp)
