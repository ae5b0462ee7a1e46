find_package(fmt REQUIRED)

vigil_component(check
  SOURCES calls.cpp check.cpp constants.cpp declarations.cpp intervals.cpp kinds.cpp lowering.cpp
          names.cpp operands.cpp places.cpp properties.cpp symbols.cpp
  PUBLIC vigil::logic
  PRIVATE vigil::syntax fmt::fmt)
