vigil_test(reference
  SOURCES claims_test.cpp counting_test.cpp judge_test.cpp keys_test.cpp texts_test.cpp
          values_test.cpp
  LIBRARIES vigil::check vigil::pipeline vigil::reference vigil_test_random)
