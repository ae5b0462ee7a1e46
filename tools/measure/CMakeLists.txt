find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

vigil_component(measure
  SOURCES candidate.cpp compare.cpp outcome.cpp pipelines.cpp recording.cpp render.cpp replay.cpp
          stopwatch.cpp
  PUBLIC vigil::pipeline
  PRIVATE vigil::diagnostics vigil::jit vigil::report fmt::fmt nlohmann_json::nlohmann_json)
# It is all templates, and runs for microseconds.
set_source_files_properties(render.cpp PROPERTIES COMPILE_OPTIONS -O0)
# Its loop is timed along with the monitor, however the rest is built.
set_source_files_properties(replay.cpp PROPERTIES COMPILE_OPTIONS -O3)
