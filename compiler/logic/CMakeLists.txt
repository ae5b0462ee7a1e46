vigil_component(logic
  SOURCES graph.cpp
  PUBLIC vigil::diagnostics vigil::trace)
