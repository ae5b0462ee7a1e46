find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vigil_component(features
  SOURCES ${sources}
  PUBLIC vigil::check
  PRIVATE vigil::syntax vigil::reference fmt::fmt nlohmann_json::nlohmann_json)
