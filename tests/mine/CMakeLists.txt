file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(mine SOURCES ${sources} LIBRARIES vigil::mine_miner vigil::check vigil::pipeline)
