find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(mine_rules SOURCES ${sources} PUBLIC vigil::mine_rule vigil::mine_table
  PRIVATE Threads::Threads)
# Their loops are meant for vector instructions.
set_source_files_properties(bits.cpp tally.cpp PROPERTIES COMPILE_OPTIONS -O3)
