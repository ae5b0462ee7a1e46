vigil_test(measure
  SOURCES compare_test.cpp
  LIBRARIES vigil::check vigil::measure)
