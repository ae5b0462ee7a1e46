vigil_component(reference
  SOURCES arithmetic.cpp claims.cpp comparison.cpp expressions.cpp formulas.cpp judge.cpp keys.cpp
          matches.cpp obligations.cpp sequences.cpp stretches.cpp texts.cpp windows.cpp
  PUBLIC vigil::logic vigil::monitor
  PRIVATE vigil::regex PkgConfig::utf8proc)
