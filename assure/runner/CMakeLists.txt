file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(runner SOURCES ${sources} PUBLIC vigil::feature)
