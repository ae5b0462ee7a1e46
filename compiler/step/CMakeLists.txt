vigil_component(step
  SOURCES defer.cpp lower.cpp walk.cpp
          lower/edges.cpp lower/keys.cpp lower/memos.cpp lower/predicates.cpp lower/scalars.cpp
          lower/windows.cpp
  PUBLIC vigil::automata)
