vigil_component(automata
  SOURCES capacity.cpp construct.cpp term.cpp verify.cpp
          construct/channels.cpp construct/demands.cpp construct/obligation.cpp
          construct/signals.cpp construct/since.cpp construct/until.cpp
  PUBLIC vigil::logic vigil::monitor)
