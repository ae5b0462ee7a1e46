vigil_test(run SOURCES run_test.cpp LIBRARIES vigil::run)
