find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vigil_component(mine_loop
  SOURCES ${sources}
  PUBLIC vigil::mine_miner
  PRIVATE vigil::mine_rules fmt::fmt nlohmann_json::nlohmann_json)
# Only the one needs the JSON library, and only the other the compiler.
set_source_files_properties(rig/protocol.cpp loop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
