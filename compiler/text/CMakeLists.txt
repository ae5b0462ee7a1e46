find_package(fmt REQUIRED)

vigil_component(text
  SOURCES by_hand.cpp cursor.cpp edges.cpp lexer.cpp network.cpp preamble.cpp read.cpp resolver.cpp
          slips.cpp terms.cpp
  PUBLIC vigil::automata vigil::check
  PRIVATE vigil::passes vigil::syntax fmt::fmt)
