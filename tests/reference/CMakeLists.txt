vigil_test(reference
  SOURCES judge_test.cpp values_test.cpp
  LIBRARIES vigil::reference)
