file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(mine_rules
  SOURCES ${sources}
  LIBRARIES vigil::mine_rules vigil::check vigil::pipeline vigil::reference)
