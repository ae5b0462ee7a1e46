add_library(vigil_test_random STATIC
  claim_writer.cpp random_claims.cpp random_events.cpp random_grammar.cpp random_spec.cpp
  random_sharing.cpp random_trace.cpp temporal_grammar.cpp timing_grammar.cpp value_grammar.cpp)
target_include_directories(vigil_test_random PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(vigil_test_random PRIVATE ${VIGIL_WARNINGS} -O1)

vigil_test(generators
  SOURCES random_test.cpp
  LIBRARIES vigil_test_random vigil::check vigil::pipeline)
