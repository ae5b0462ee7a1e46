find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vigil_component(example
  SOURCES ${sources}
  PUBLIC vigil::solver vigil::logic
  PRIVATE vigil::view vigil::pipeline vigil::report fmt::fmt)
