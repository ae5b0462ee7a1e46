file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(mine_temporal
  SOURCES ${sources}
  LIBRARIES vigil::mine_temporal vigil::check vigil::pipeline vigil::reference)
