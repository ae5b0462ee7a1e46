vigil_component(validate
  SOURCES cells.cpp cone.cpp contrast.cpp generalise.cpp guesses.cpp interpreter.cpp outcome.cpp
          product.cpp sheet.cpp traces.cpp validator.cpp
  PUBLIC vigil::pipeline
  PRIVATE vigil::report)
