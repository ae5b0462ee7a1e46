file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_test(lint SOURCES ${sources} LIBRARIES vigil::lint vigil::check vigil_test_random)
