# Upstream's C API is not in libMLIR. Its archive is named as a file, since its
# target would link a second, static copy of all that is.
selvage_library(SelvageCAPI
  Selvage.cpp
  LINK $<TARGET_FILE:MLIRCAPIIR> SelvageTarget
)
