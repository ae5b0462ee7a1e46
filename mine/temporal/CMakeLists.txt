file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(mine_temporal SOURCES ${sources} PUBLIC vigil::mine_rule)
