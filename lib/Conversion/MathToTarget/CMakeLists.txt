selvage_library(SelvageMathToTarget
  FastMath.cpp
  Float8.cpp
  HostMath.cpp
  MathToTarget.cpp
  PackedBytes.cpp
  Rounding.cpp
)
