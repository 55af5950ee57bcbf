# selvage_add_kernels(<target> <file.mlir>...
#                     [TARGET cuda|cpu] [ARCH <sm_90>] [FUNCTION <name>]
#                     [SCHEDULE <name>] [SYMBOL <name>] [OPTIONS <flag>...])
#
# Compiles one function of each file into <target>, which may then include a
# header named after SYMBOL, or else FUNCTION, or else the file.
function(selvage_add_kernels target)
  set(keywords TARGET ARCH FUNCTION SCHEDULE SYMBOL)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "${keywords}" OPTIONS)
  if(NOT ARG_UNPARSED_ARGUMENTS OR ARG_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "selvage_add_kernels needs a target, one or more "
                        "files, and a value after each keyword")
  endif()
  set(flags ${ARG_OPTIONS})
  foreach(keyword IN LISTS keywords)
    if(DEFINED ARG_${keyword})
      string(TOLOWER ${keyword} flag)
      list(APPEND flags "--${flag}=${ARG_${keyword}}")
    endif()
  endforeach()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels")
  file(MAKE_DIRECTORY "${folder}")
  foreach(source IN LISTS ARG_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    foreach(keyword FUNCTION SYMBOL)
      if(DEFINED ARG_${keyword})
        set(name "${ARG_${keyword}}")
      endif()
    endforeach()
    set(outputs "${folder}/${name}.o" "${folder}/${name}.h")
    add_custom_command(OUTPUT ${outputs}
      COMMAND Selvage::selvage compile "${source}" ${flags} --emit object
              -o "${folder}/${name}.o"
      DEPENDS Selvage::selvage "${source}"
      VERBATIM)
    target_sources(${target} PRIVATE ${outputs})
  endforeach()

  # An object has no language of its own, should the target hold nothing else.
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "\\.[oh]$")
  if(NOT sources)
    list(FILTER languages INCLUDE REGEX "^(C|CXX)$")
    list(GET languages -1 language)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE ${language})
  endif()

  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # Not target_link_libraries, whose two signatures a target may not mix.
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    set_property(TARGET ${target} APPEND PROPERTY ${property}
      m ${CMAKE_DL_LIBS} -l:libgomp.so.1)
  endforeach()
endfunction()
