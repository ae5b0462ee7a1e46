vigil_component(trace
  SOURCES duration.cpp
  PUBLIC vigil::monitor)
