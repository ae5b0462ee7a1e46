vigil_component(pipeline
  SOURCES pipeline.cpp phrases.cpp plan.cpp reference_engine.cpp
  PUBLIC vigil::automata vigil::run
  PRIVATE vigil::jit vigil::reference vigil::step)
