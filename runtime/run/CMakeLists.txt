find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

vigil_component(run
  SOURCES backlog.cpp bind.cpp check_trace.cpp held_failures.cpp history.cpp journal.cpp keeper.cpp
          origins.cpp pace.cpp result.cpp retrace.cpp row_store.cpp tally.cpp warm_up.cpp
          workers.cpp
  PUBLIC vigil::trace
  PRIVATE fmt::fmt Threads::Threads)
