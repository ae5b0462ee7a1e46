file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(live SOURCES ${sources} LIBRARIES vigil::live vigil_test_random)
