find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(mine_table SOURCES ${sources} PUBLIC vigil::trace PRIVATE vigil::check vigil::inspect vigil::report fmt::fmt)
