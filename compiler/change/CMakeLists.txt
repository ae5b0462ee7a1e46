file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(change
  SOURCES ${sources}
  PUBLIC vigil::solver
  PRIVATE vigil::lint)
