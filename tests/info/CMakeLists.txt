vigil_test(info
  SOURCES formula_test.cpp memory_test.cpp traps_test.cpp
  LIBRARIES vigil::check vigil::info vigil::pipeline vigil_test_random)
