selvage_executable(selvage
  Command.cpp
  Compile.cpp
  Run.cpp
  selvage.cpp
  LINK SelvageExecution SelvagePipelines
)
target_compile_definitions(selvage PRIVATE SELVAGE_VERSION="${PROJECT_VERSION}")
