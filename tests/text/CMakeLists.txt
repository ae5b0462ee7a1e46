vigil_test(text
  SOURCES round_trip_test.cpp
  LIBRARIES vigil::text vigil::pipeline vigil::report vigil_test_random)
