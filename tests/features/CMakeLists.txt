file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(features SOURCES ${sources} LIBRARIES vigil::features)
