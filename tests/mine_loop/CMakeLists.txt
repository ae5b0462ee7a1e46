file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(mine_loop SOURCES ${sources} LIBRARIES vigil::mine_loop)
