find_package(CLI11 REQUIRED)

vigil_component(program
  SOURCES program.cpp terminal.cpp
  PUBLIC vigil::report
  PRIVATE CLI11::CLI11)
# CLI11 is all templates, and runs for microseconds.
set_source_files_properties(program.cpp PROPERTIES COMPILE_OPTIONS -O0)
