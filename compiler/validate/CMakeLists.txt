vigil_component(validate)
