file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
vigil_component(solver
  SOURCES ${sources}
  PUBLIC vigil::pipeline
  PRIVATE vigil::reference vigil::report)
