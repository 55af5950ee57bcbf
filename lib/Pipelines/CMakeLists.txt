selvage_library(SelvagePipelines
  Pipelines.cpp
  Registration.cpp
  Select.cpp
  Upstream.cpp
  LINK
  SelvageLoopTransforms
)
