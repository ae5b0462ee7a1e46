vigil_test(mine_against SOURCES compare_test.cpp LIBRARIES vigil::against)
