vigil_test(run
  SOURCES check_all_test.cpp derivations_test.cpp findings_test.cpp first_few_test.cpp in_order_test.cpp
          keeper_test.cpp run_test.cpp workers_test.cpp
  LIBRARIES vigil::check vigil::pipeline vigil::report vigil_test_random)
