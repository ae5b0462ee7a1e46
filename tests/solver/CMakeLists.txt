file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
vigil_test(solver
  SOURCES ${sources}
  LIBRARIES vigil::check vigil::reference vigil::solver vigil_test_random)
