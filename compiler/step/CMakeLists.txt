vigil_component(step
  SOURCES defer.cpp lower.cpp walk.cpp
          claims/inquiry.cpp claims/judge.cpp claims/search.cpp claims/waiting.cpp
          lower/edges.cpp lower/keys.cpp lower/memos.cpp lower/predicates.cpp lower/scalars.cpp
          common.cpp lower/exports.cpp lower/stirring.cpp
          lower/names.cpp lower/silence.cpp lower/tables.cpp lower/windows.cpp
          print.cpp print/expressions.cpp print/statements.cpp
          lower/row.cpp words/masks.cpp words/outlook.cpp words/since.cpp words/rows.cpp words/words.cpp
  PUBLIC vigil::automata)
