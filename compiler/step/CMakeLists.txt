vigil_component(step
  SOURCES defer.cpp lower.cpp lower/edges.cpp lower/predicates.cpp lower/scalars.cpp walk.cpp
  PUBLIC vigil::automata)
