vigil_component(automata
  SOURCES capacity.cpp construct.cpp deadlines.cpp term.cpp verify.cpp
          construct/channels.cpp construct/clues.cpp construct/demands.cpp construct/escrow.cpp
          construct/excess.cpp construct/obligation.cpp
          construct/signals.cpp construct/since.cpp construct/until.cpp
  PUBLIC vigil::logic vigil::monitor)
