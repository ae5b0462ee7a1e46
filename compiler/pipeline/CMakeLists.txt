find_package(fmt REQUIRED)

vigil_component(pipeline
  SOURCES functions.cpp listing.cpp pipeline.cpp phrases.cpp plan.cpp plan_claims.cpp
          read_back.cpp reference_engine.cpp row.cpp sample.cpp unknown_past.cpp warm_up.cpp where.cpp
  PUBLIC vigil::passes vigil::python vigil::run
  PRIVATE vigil::jit vigil::reference vigil::step vigil::text fmt::fmt)
