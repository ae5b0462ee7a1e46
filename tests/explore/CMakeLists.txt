vigil_add_feature(explored SOURCES toy.cpp subjects.cpp DIRECTORY .)
target_compile_options(explored PRIVATE ${VIGIL_WARNINGS} -O0 -fno-sanitize=all)
target_link_options(explored PRIVATE -fno-sanitize=all)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
vigil_test(explore SOURCES ${sources} LIBRARIES vigil::check vigil::explore vigil::pipeline)
target_compile_definitions(test_explore PRIVATE EXPLORED="$<TARGET_FILE:explored>")
add_dependencies(test_explore explored)
