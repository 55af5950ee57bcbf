selvage_library(SelvageLinalgToLoop
  FunctionBuilder.cpp
  ImportFunction.cpp
  ImportPatches.cpp
  ImportScalars.cpp
  ImportSizes.cpp
  ImportStructured.cpp
  ImportViews.cpp
  LinalgToLoop.cpp
  Prepare.cpp
  Tidy.cpp
  LINK SelvageAnalysis SelvageTMTensorDialect)
