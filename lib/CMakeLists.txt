file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(SelvagePrecompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Precompiled.cpp)
target_precompile_headers(SelvagePrecompiled PRIVATE Precompiled.h)

# Each library depends only on those above it.
