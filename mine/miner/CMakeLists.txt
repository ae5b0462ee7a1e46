find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(mine_miner
  SOURCES ${sources}
  PUBLIC vigil::mine_rule vigil::mine_rules vigil::mine_table
  PRIVATE vigil::mine_temporal vigil::check vigil::pipeline vigil::report fmt::fmt)
