find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(mine_rule SOURCES ${sources} PUBLIC vigil::mine_table PRIVATE fmt::fmt)
