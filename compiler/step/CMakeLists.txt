vigil_component(step
  SOURCES lower.cpp lower/edges.cpp lower/predicates.cpp
  PUBLIC vigil::automata)
