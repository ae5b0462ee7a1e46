find_package(fmt REQUIRED)
find_library(VIGIL_BDD bdd REQUIRED)

vigil_component(automata
  SOURCES capacity.cpp
          condition_names.cpp
          construct.cpp
          deadlines.cpp
          guards.cpp
          bulk_registers.cpp latches.cpp motion.cpp recall.cpp
          moves.cpp
          obligations.cpp
          print.cpp
          print_obligations.cpp
          stirs.cpp
          ranges.cpp
          term.cpp
          verify.cpp
          walk.cpp
          claims/conditions.cpp claims/keys.cpp claims/streams.cpp claims/tables.cpp
          construct/channels.cpp construct/clues.cpp construct/demands.cpp construct/escrow.cpp
          construct/common.cpp construct/excess.cpp construct/obligation.cpp
          construct/causes.cpp construct/deterministic.cpp construct/manner.cpp
          construct/progression.cpp construct/promptness.cpp construct/subsets.cpp
          construct/signals.cpp construct/since.cpp construct/until.cpp
          export/acceptor.cpp export/dot.cpp export/hoa.cpp export/slice.cpp export/symbolic_run.cpp
          print/inquiry.cpp print/terms.cpp
          verify/assume.cpp verify/inquiry.cpp verify/progress.cpp verify/terms.cpp
  PUBLIC vigil::logic vigil::monitor
  PRIVATE fmt::fmt ${VIGIL_BDD})
