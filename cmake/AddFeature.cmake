# vigil_add_feature(<target> SOURCES <file>... [FEATURES <path>...] [DIRECTORY <folder>])
#
# Defines <target>, which builds the implementations of features as lib<target>.so. The files and
# folders that declare them are copied beside it, since they name it relative to themselves.
function(vigil_add_feature target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY" "SOURCES;FEATURES")
  set(call "vigil_add_feature(${target})")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${call}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}\n"
                        "Source files go after SOURCES.")
  elseif(arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "${call}: no value after ${arg_KEYWORDS_MISSING_VALUES}")
  elseif(NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "${call}: name the implementation with SOURCES <file>...")
  elseif(NOT DEFINED arg_DIRECTORY)
    set(arg_DIRECTORY features)
  endif()
  cmake_path(ABSOLUTE_PATH arg_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE
             OUTPUT_VARIABLE folder)

  set(copies "")
  foreach(given IN LISTS arg_FEATURES)
    get_filename_component(path ${given} ABSOLUTE)
    cmake_path(GET path PARENT_PATH base)
    set(originals ${path})
    if(IS_DIRECTORY ${path})
      file(GLOB_RECURSE originals CONFIGURE_DEPENDS ${path}/*.vigil)
    endif()
    foreach(original IN LISTS originals)
      cmake_path(RELATIVE_PATH original BASE_DIRECTORY ${base} OUTPUT_VARIABLE name)
      cmake_path(APPEND folder ${name} OUTPUT_VARIABLE copy)
      if(copy IN_LIST copies)
        message(FATAL_ERROR "${call}: two of the FEATURES are named ${name}")
      elseif(NOT copy STREQUAL original)
        add_custom_command(OUTPUT ${copy} COMMAND ${CMAKE_COMMAND} -E copy ${original} ${copy}
                           DEPENDS ${original} COMMENT "Copying the features of ${name}" VERBATIM)
        list(APPEND copies ${copy})
      endif()
    endforeach()
  endforeach()

  add_library(${target} MODULE ${arg_SOURCES} ${copies})
  target_link_libraries(${target} PRIVATE vigil::feature)
  # A generator expression keeps a folder for each configuration from being added.
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${folder}>)
  # The process that explores its paths has no sanitizer.
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/feature_symbols.map)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
endfunction()
