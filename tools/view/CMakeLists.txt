find_package(fmt REQUIRED)

vigil_component(view
  SOURCES bands.cpp draw.cpp excerpts.cpp html.cpp inputs.cpp json_writer.cpp predicates.cpp probes.cpp
          room.cpp sheet.cpp thresholds.cpp view.cpp write_properties.cpp write_trace.cpp
  PUBLIC vigil::pipeline vigil::report
  PRIVATE vigil::info vigil::reference vigil::web fmt::fmt)
