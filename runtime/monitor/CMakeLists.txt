# `emit --standalone` copies these headers. So they include each other by file name, and have guards,
# which unlike `#pragma once` let two copies meet in one program.
vigil_component(monitor)

include(${PROJECT_SOURCE_DIR}/cmake/Regex.cmake)
vigil_find_regex(GLOBAL)
if(NOT TARGET vigil::regex)
  message(FATAL_ERROR "vigil needs PCRE2, which Debian has as libpcre2-dev")
endif()
