file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(live SOURCES ${sources} LIBRARIES vigil::live PkgConfig::compression vigil_test_random)
