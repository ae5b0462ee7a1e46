find_package(fmt REQUIRED)

vigil_component(syntax
  SOURCES bracing.cpp build.cpp continuations.cpp encoding.cpp explain.cpp explain_claims.cpp
          explain_features.cpp features.cpp intents.cpp lexicon.cpp near_miss.cpp parse.cpp
          pieces.cpp python.cpp quotes.cpp repair.cpp scan.cpp scan_claims.cpp scan_features.cpp
          sentence_automaton.cpp slips.cpp spellings.cpp
          predictions.cpp
  PUBLIC vigil::diagnostics vigil::trace
  PRIVATE vigil::grammar fmt::fmt PkgConfig::utf8proc)
