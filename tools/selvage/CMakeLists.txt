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
  Tune.cpp
  selvage.cpp
  LINK SelvageExecution SelvageExplain SelvageFuzz SelvageMutate SelvagePipelines
)
target_compile_definitions(selvage PRIVATE SELVAGE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(Bench.cpp PROPERTIES COMPILE_OPTIONS -Wno-c23-extensions)

# `selvage tune` finds its Python package beside the program's folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/selvage)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tools/python
  ${PROJECT_BINARY_DIR}/share/selvage/python SYMBOLIC)
if(SELVAGE_INSTALL)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/tools/python/selvage
    DESTINATION share/selvage/python PATTERN __pycache__ EXCLUDE PATTERN *.so EXCLUDE)
endif()
