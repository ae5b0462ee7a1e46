find_package(hwy REQUIRED)

vigil_test(pipeline
  SOURCES part_test.cpp passes_test.cpp random_test.cpp share_test.cpp verdicts_test.cpp
          held_test.cpp keys_test.cpp spread_test.cpp time_test.cpp tuning_test.cpp words_test.cpp
          deadline_test.cpp session_test.cpp state_test.cpp stored_state_test.cpp
  LIBRARIES vigil::check vigil::jit vigil::pipeline vigil::reference vigil::report vigil::validate
            vigil::text hwy::hwy vigil_test_random)
