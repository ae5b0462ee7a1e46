find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

vigil_component(report
  SOURCES check_all.cpp explain.cpp json.cpp text.cpp wording.cpp
  PUBLIC vigil::run
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
