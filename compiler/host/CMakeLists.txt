find_package(fmt REQUIRED)
# Debian's static ANTLR cannot go into a shared library. Linked first, this one takes its place.
find_library(VIGIL_ANTLR_SHARED antlr4-runtime REQUIRED)

file(GLOB live CONFIGURE_DEPENDS live/*.cpp)
file(GLOB assure CONFIGURE_DEPENDS assure/*.cpp system/*.cpp)
vigil_component(host SHARED
  SOURCES monitor.cpp spec.cpp tally.cpp vet.cpp ${live} ${assure}
  PUBLIC vigil::monitor
  PRIVATE ${VIGIL_ANTLR_SHARED} vigil::change vigil::check vigil::pipeline vigil::syntax fmt::fmt
          vigil::checks vigil::evolve vigil::explore vigil::runner ${CMAKE_DL_LIBS})

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT APPLE)
  target_link_options(vigil_host PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections)
endif()
set_target_properties(vigil_host PROPERTIES
  LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
