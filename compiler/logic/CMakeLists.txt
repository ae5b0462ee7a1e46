find_package(fmt REQUIRED)

vigil_component(logic
  SOURCES abbreviations.cpp graph.cpp print.cpp readings.cpp traits.cpp variables.cpp
  PUBLIC vigil::diagnostics vigil::trace
  PRIVATE fmt::fmt)
