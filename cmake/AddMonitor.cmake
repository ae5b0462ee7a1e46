# vigil_add_monitor(<target> SPEC <file> [NAME <name>] [NAMESPACE <namespace>] [STATIC] [C_API]
#                   [OPTIONS <flag>...])
#
# Defines the library <target>, which holds what `vigil emit` writes for the specification.
function(vigil_add_monitor target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC;C_API" "SPEC;NAME;NAMESPACE" "OPTIONS")
  set(call "vigil_add_monitor(${target})")
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES OPTIONS)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${call}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}\n"
                        "Flags for `vigil emit` go after OPTIONS.")
  elseif(arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "${call}: no value after ${arg_KEYWORDS_MISSING_VALUES}")
  elseif(NOT DEFINED arg_SPEC)
    message(FATAL_ERROR "${call}: name the specification with SPEC <file>")
  elseif(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "${call}: a monitor is C++, so add CXX to the project's languages")
  elseif(NOT DEFINED arg_NAME)
    string(MAKE_C_IDENTIFIER ${target} arg_NAME)
  elseif(NOT arg_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    message(FATAL_ERROR "${call}: the NAME '${arg_NAME}' is not a C identifier")
  endif()

  cmake_path(ABSOLUTE_PATH arg_SPEC NORMALIZE OUTPUT_VARIABLE spec)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/vigil_monitors/${target})
  set(files ${folder}/${arg_NAME}.h)
  set(flags --name ${arg_NAME})
  if(DEFINED arg_NAMESPACE)
    list(APPEND flags --namespace ${arg_NAMESPACE})
  endif()
  if(arg_STATIC)
    list(APPEND flags --static)
  endif()
  if(arg_C_API)
    list(APPEND flags --c-api)
    list(APPEND files ${folder}/${arg_NAME}_c.h ${folder}/${arg_NAME}_c.cpp)
  endif()

  add_custom_command(
    OUTPUT ${files}
    COMMAND vigil::vigil emit ${spec} --output ${folder} ${flags} ${arg_OPTIONS}
    DEPENDS ${spec} $<TARGET_FILE:vigil::vigil>
    COMMENT "Generating the monitor ${arg_NAME} from ${arg_SPEC}"
    VERBATIM)

  if(arg_C_API)
    add_library(${target} STATIC ${files})
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE ${files})
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${folder}>)
  target_link_libraries(${target} ${scope} vigil::monitor)
  # A monitor without a heap has no regular expressions.
  if(TARGET vigil::regex AND NOT arg_STATIC)
    target_link_libraries(${target} ${scope} vigil::regex)
  endif()
  # A fused multiply-add would round differently from `vigil check`, and could change a verdict.
  target_compile_options(${target} ${scope}
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)
endfunction()
