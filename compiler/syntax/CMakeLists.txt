find_package(fmt REQUIRED)

vigil_component(syntax
  SOURCES build.cpp continuations.cpp encoding.cpp explain.cpp parse.cpp quotes.cpp scan.cpp
          slips.cpp spellings.cpp
  PUBLIC vigil::diagnostics vigil::trace
  PRIVATE vigil::grammar fmt::fmt PkgConfig::utf8proc)
