find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(explore
  SOURCES ${sources}
  PUBLIC vigil::logic vigil::runner
  PRIVATE vigil::pipeline vigil::report fmt::fmt)
