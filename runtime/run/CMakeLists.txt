find_package(fmt REQUIRED)

vigil_component(run
  SOURCES bind.cpp check_trace.cpp history.cpp origins.cpp
  PUBLIC vigil::trace
  PRIVATE fmt::fmt)
