find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(mine_rule SOURCES ${sources} PRIVATE fmt::fmt)
