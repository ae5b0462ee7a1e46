find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vigil_component(example
  SOURCES ${sources}
  PUBLIC vigil::solver vigil::logic
  PRIVATE vigil::view vigil::pipeline vigil::report fmt::fmt nlohmann_json::nlohmann_json
          PkgConfig::compression)
