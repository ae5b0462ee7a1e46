find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

vigil_component(report
  SOURCES check_all.cpp circumstances.cpp evidence.cpp explain.cpp json.cpp junit.cpp keys.cpp
          sentences.cpp shares.cpp text.cpp verdicts.cpp wording.cpp
  PUBLIC vigil::run
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)
