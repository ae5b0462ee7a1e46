vigil_test(automata
  SOURCES construct_test.cpp guards_test.cpp
  LIBRARIES vigil::automata vigil::check)
