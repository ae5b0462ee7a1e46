vigil_test(text
  SOURCES damage_test.cpp stored_test.cpp round_trip_test.cpp
  LIBRARIES vigil::text vigil::pipeline vigil::report vigil_test_random)
