vigil_test(reference
  SOURCES counting_test.cpp judge_test.cpp keys_test.cpp texts_test.cpp values_test.cpp
  LIBRARIES vigil::reference)
