vigil_component(step
  SOURCES lower.cpp lower/edges.cpp lower/predicates.cpp lower/scalars.cpp walk.cpp
  PUBLIC vigil::automata)
