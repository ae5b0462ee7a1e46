file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(change
  SOURCES ${sources}
  LIBRARIES vigil::change vigil::check vigil::report vigil_test_random)
