find_package(nlohmann_json REQUIRED)

vigil_test(view
  SOURCES page_test.cpp
  LIBRARIES vigil::view vigil::check vigil::reference nlohmann_json::nlohmann_json vigil_test_random)
