selvage_library(SelvageMathToTarget
  FastMath.cpp
  HostMath.cpp
  MathToTarget.cpp
  PackedBytes.cpp
  Rounding.cpp
)
