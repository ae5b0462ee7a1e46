find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

vigil_component(run
  SOURCES backlog.cpp bind.cpp check_trace.cpp driver.cpp endings.cpp held_failures.cpp history.cpp
          journal.cpp keeper.cpp origins.cpp pace.cpp result.cpp retrace.cpp row_store.cpp
          session.cpp tally.cpp warm_up.cpp workers.cpp
          stored/archive.cpp stored/checksum.cpp stored/findings.cpp stored/packing.cpp
          stored/rows.cpp
  PUBLIC vigil::trace
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::compression Threads::Threads)
