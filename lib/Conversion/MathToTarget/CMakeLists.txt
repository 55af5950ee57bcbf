selvage_library(SelvageMathToTarget
  FastMath.cpp
  MathToTarget.cpp
  PackedBytes.cpp
)
