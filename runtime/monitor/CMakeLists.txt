vigil_component(monitor)
