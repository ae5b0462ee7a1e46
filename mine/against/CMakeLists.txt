find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(against
  SOURCES ${sources}
  PUBLIC vigil::check vigil::mine_miner vigil::report vigil::solver
  PRIVATE vigil::change vigil::lint vigil::pipeline vigil::syntax fmt::fmt
          nlohmann_json::nlohmann_json)
