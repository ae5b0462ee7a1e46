find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

vigil_component(trace
  SOURCES duration.cpp names.cpp printable.cpp
  PUBLIC vigil::monitor
  PRIVATE fmt::fmt PkgConfig::utf8proc)
