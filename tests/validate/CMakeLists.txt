vigil_test(validate
  SOURCES product_test.cpp validator_test.cpp
  LIBRARIES vigil::check vigil::validate vigil_test_random)
