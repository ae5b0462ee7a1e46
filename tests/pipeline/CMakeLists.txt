vigil_test(pipeline
  SOURCES random_test.cpp
  LIBRARIES vigil::check vigil::pipeline vigil_test_random)
