selvage_executable(selvage
  Bench.cpp
  Command.cpp
  Compile.cpp
  Explain.cpp
  Fuzz.cpp
  Mutate.cpp
  Request.cpp
  Run.cpp
  Trials.cpp
  selvage.cpp
  LINK SelvageExecution SelvageExplain SelvageFuzz SelvageMutate SelvagePipelines
)
target_compile_definitions(selvage PRIVATE SELVAGE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(Bench.cpp PROPERTIES COMPILE_OPTIONS -Wno-c23-extensions)
