vigil_test(configure SOURCES choosing_test.cpp permitted_test.cpp LIBRARIES vigil::configure)
