vigil_component(check
  PUBLIC vigil::logic)
