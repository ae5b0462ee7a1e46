find_package(fmt REQUIRED)

vigil_component(logic
  SOURCES graph.cpp print.cpp readings.cpp
  PUBLIC vigil::diagnostics vigil::trace
  PRIVATE fmt::fmt)
