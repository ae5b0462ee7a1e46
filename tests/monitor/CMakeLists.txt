find_package(Threads REQUIRED)

vigil_test(monitor
  SOURCES event_table_test.cpp exact_sum_test.cpp key_table_test.cpp key_text_test.cpp
          lowercase_test.cpp queue_test.cpp regex_test.cpp verdict_test.cpp
  LIBRARIES vigil::regex PkgConfig::utf8proc Threads::Threads)
