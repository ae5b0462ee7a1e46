find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(evolve
  SOURCES ${sources}
  PUBLIC vigil::checks
  PRIVATE vigil::change vigil::configure fmt::fmt nlohmann_json::nlohmann_json)
