selvage_executable(selvage
  Command.cpp
  Compile.cpp
  Fuzz.cpp
  Run.cpp
  selvage.cpp
  LINK SelvageExecution SelvageFuzz SelvagePipelines
)
target_compile_definitions(selvage PRIVATE SELVAGE_VERSION="${PROJECT_VERSION}")
