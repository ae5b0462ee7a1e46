file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(refine SOURCES ${sources} LIBRARIES vigil::refine vigil::pipeline vigil::syntax vigil_test_random)
