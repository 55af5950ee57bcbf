# The functions that declare Selvage's own libraries and programs.

add_custom_target(SelvageGenerated)

# Runs mlir-tblgen on `definition` once for each pair of output and flags.
function(selvage_tablegen target definition)
  set(LLVM_TARGET_DEFINITIONS ${definition})
  while(ARGN)
    list(POP_FRONT ARGN output flags)
    separate_arguments(flags)
    mlir_tablegen(${output} ${flags})
  endwhile()
  add_public_tablegen_target(${target})
  add_dependencies(SelvageGenerated ${target})
endfunction()

# Offers `target` to other projects, installed or not: SelvageAnalysis as
# Selvage::Analysis, and selvage-opt as Selvage::selvage-opt.
function(selvage_export target)
  string(REGEX REPLACE "^Selvage" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(Selvage::${name} ALIAS ${target})
  else()
    add_library(Selvage::${name} ALIAS ${target})
    target_include_directories(${target} INTERFACE
      "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
      "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  endif()
  if(SELVAGE_INSTALL)
    install(TARGETS ${target} EXPORT SelvageTargets
      LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  endif()
endfunction()

# What any code that includes MLIR's headers beside Selvage's must agree on.
add_library(SelvageUpstream INTERFACE)
target_link_libraries(SelvageUpstream INTERFACE MLIR LLVM)
target_include_directories(SelvageUpstream SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_definitions(SelvageUpstream INTERFACE ${SELVAGE_DEFINITIONS})
target_compile_features(SelvageUpstream INTERFACE cxx_std_20)
selvage_export(SelvageUpstream)

# Gives `target` MLIR, the generated headers and the precompiled header.
function(selvage_use_mlir target)
  target_link_libraries(${target} PUBLIC SelvageUpstream)
  target_precompile_headers(${target} REUSE_FROM SelvagePrecompiled)
  add_dependencies(${target} SelvageGenerated)
endfunction()

# selvage_library(NAME SOURCE... [LINK LIBRARY...])
function(selvage_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  selvage_use_mlir(${name})
  selvage_export(${name})
endfunction()

# selvage_executable(NAME SOURCE... [LINK LIBRARY...])
function(selvage_executable name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  # The precompiled header is built as library code, and -fPIE would not match.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  selvage_use_mlir(${name})
  selvage_export(${name})
endfunction()
