find_package(fmt REQUIRED)

vigil_component(diagnostics
  SOURCES diagnostic.cpp source.cpp
  PRIVATE vigil::trace fmt::fmt PkgConfig::utf8proc)
