find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

vigil_component(info
  SOURCES claims.cpp conditions.cpp flow.cpp formula.cpp info.cpp memory.cpp paraphrase.cpp
          patterns.cpp render.cpp retention.cpp strategy.cpp structure.cpp traps.cpp words.cpp
  PUBLIC vigil::passes
  PRIVATE vigil::report vigil::step fmt::fmt nlohmann_json::nlohmann_json)
