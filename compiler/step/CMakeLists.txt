vigil_component(step
  SOURCES lower.cpp lower/edges.cpp lower/predicates.cpp lower/scalars.cpp
  PUBLIC vigil::automata)
