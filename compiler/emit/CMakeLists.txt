find_package(fmt REQUIRED)
find_path(VIGIL_MUSTACHE_INCLUDE mustache.hpp PATH_SUFFIXES kainjow REQUIRED)

file(GLOB embedded CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/codegen_templates/*.mustache ${PROJECT_SOURCE_DIR}/runtime/monitor/*.h)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${embedded}
  VERBATIM)

vigil_component(emit
  SOURCES budget.cpp emit.cpp expressions.cpp files.cpp fingerprint.cpp functions.cpp group.cpp
          interface.cpp key_room.cpp members.cpp statements.cpp summary.cpp text.cpp timing.cpp
          common.cpp structure.cpp unit.cpp ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  PUBLIC vigil::passes
  PRIVATE vigil::pipeline vigil::program vigil::regex vigil::step fmt::fmt)
target_include_directories(vigil_emit SYSTEM PRIVATE ${VIGIL_MUSTACHE_INCLUDE})
target_compile_definitions(vigil_emit PRIVATE VIGIL_VERSION="${PROJECT_VERSION}")
# Printing a monitor takes milliseconds, and optimising the printer takes minutes.
target_compile_options(vigil_emit PRIVATE -O0)
