vigil_test(mine_table
  SOURCES builder_test.cpp load_test.cpp roles_test.cpp spelling_test.cpp
  LIBRARIES vigil::check vigil::mine_table vigil::reference)
