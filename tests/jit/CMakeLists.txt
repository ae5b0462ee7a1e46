vigil_test(jit SOURCES cache_test.cpp LIBRARIES vigil::jit)
