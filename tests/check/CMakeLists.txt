find_package(fmt REQUIRED)

vigil_test(check
  SOURCES cases.cpp check_test.cpp sentences_test.cpp
  LIBRARIES vigil::check fmt::fmt)
