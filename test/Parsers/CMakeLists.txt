# libFuzzer's targets, which `tools/dev fuzz-parser` builds and runs. Any other
# build only sees that they compile.
if(NOT SELVAGE_SANITIZE)
  add_library(SelvageParserFuzzers OBJECT Npy.cpp Syntax.cpp)
  selvage_use_mlir(SelvageParserFuzzers)
  return()
endif()

add_link_options(-fsanitize=fuzzer)
selvage_executable(selvage-fuzz-syntax Syntax.cpp LINK SelvageSchedDialect)
# SelvageExecution would bring the whole compiler with it.
set(execution ${PROJECT_SOURCE_DIR}/lib/Execution)
selvage_executable(selvage-fuzz-npy Npy.cpp
  ${execution}/Array.cpp ${execution}/Layout.cpp ${execution}/Npy.cpp)
