find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

vigil_test(trace
  SOURCES agreement_test.cpp clock_test.cpp dates_test.cpp events_test.cpp fields_test.cpp
          formats_test.cpp input_test.cpp json_lines_test.cpp random_trace.cpp reading.cpp
          order_test.cpp chunks_test.cpp
          text_log_test.cpp
          dialects_test.cpp dressed_table.cpp csv_lane_checks.cpp csv_lane_test.cpp
          csv_lines_test.cpp
  LIBRARIES vigil::trace fmt::fmt hwy::hwy vigil::program PkgConfig::compression)
