# Defines vigil::regex, which is vigil::monitor with PCRE2, if that is installed. The search runs in
# the project that uses the package, since a monitor without a regular expression needs no PCRE2.
function(vigil_find_regex)
  if(TARGET vigil::regex OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  find_path(VIGIL_PCRE2_INCLUDE pcre2.h)
  find_library(VIGIL_PCRE2_LIBRARY NAMES pcre2-8 pcre2-8-static)
  mark_as_advanced(VIGIL_PCRE2_INCLUDE VIGIL_PCRE2_LIBRARY)
  if(NOT VIGIL_PCRE2_INCLUDE OR NOT VIGIL_PCRE2_LIBRARY)
    return()
  endif()

  # A build for another architecture may have found this machine's library.
  include(CheckCXXSymbolExists)
  set(CMAKE_REQUIRED_DEFINITIONS -DPCRE2_CODE_UNIT_WIDTH=8)
  set(CMAKE_REQUIRED_INCLUDES ${VIGIL_PCRE2_INCLUDE})
  set(CMAKE_REQUIRED_LIBRARIES ${VIGIL_PCRE2_LIBRARY})
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_symbol_exists(pcre2_set_heap_limit_8 pcre2.h VIGIL_PCRE2_LINKS)
  if(NOT VIGIL_PCRE2_LINKS)
    unset(VIGIL_PCRE2_LINKS CACHE)
    return()
  endif()

  add_library(vigil::regex INTERFACE IMPORTED ${ARGN})
  target_include_directories(vigil::regex INTERFACE ${VIGIL_PCRE2_INCLUDE})
  target_link_libraries(vigil::regex INTERFACE vigil::monitor ${VIGIL_PCRE2_LIBRARY})
endfunction()
