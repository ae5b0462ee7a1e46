find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(configure
  SOURCES ${sources}
  PUBLIC vigil::features
  PRIVATE fmt::fmt)
