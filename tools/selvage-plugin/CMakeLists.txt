add_library(SelvagePlugin MODULE Plugin.cpp)
target_link_libraries(SelvagePlugin PRIVATE SelvagePipelines)
selvage_use_mlir(SelvagePlugin)
set_target_properties(SelvagePlugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set_source_files_properties(Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS SELVAGE_VERSION="${PROJECT_VERSION}")
# CMake would define SelvagePlugin_EXPORTS, which the precompiled header lacks.
set_target_properties(SelvagePlugin PROPERTIES DEFINE_SYMBOL "")
selvage_export(SelvagePlugin)
