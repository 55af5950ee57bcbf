selvage_library(SelvageLinalgToLoop
  FunctionBuilder.cpp
  Generics.cpp
  ImportFunction.cpp
  ImportPatches.cpp
  ImportScalars.cpp
  ImportSizes.cpp
  ImportStructured.cpp
  ImportViews.cpp
  LinalgToLoop.cpp
  Prepare.cpp
  Segments.cpp
  SplitComplex.cpp
  State.cpp
  Tidy.cpp
  LINK SelvageAnalysis SelvageTMTensorDialect)
