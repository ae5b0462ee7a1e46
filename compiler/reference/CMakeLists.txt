vigil_component(reference
  SOURCES arithmetic.cpp comparison.cpp expressions.cpp formulas.cpp judge.cpp sequences.cpp
          stretches.cpp
  PUBLIC vigil::logic vigil::monitor)
