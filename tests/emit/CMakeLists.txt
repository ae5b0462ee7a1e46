find_package(fmt REQUIRED)

set(VIGIL_EMITTED_CASES 40 CACHE STRING "How many random specifications the tests emit")
set(strict -std=c++17 -Wall -Wextra -Wconversion -Werror -fno-exceptions -fno-rtti)
set(sanitize -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

add_executable(write_cases write_cases.cpp)
target_link_libraries(write_cases PRIVATE vigil::check vigil::emit vigil::step vigil_test_random fmt::fmt)
target_compile_options(write_cases PRIVATE ${VIGIL_WARNINGS} -O0)

set(emitted ${generated}/subjects.cpp)
math(EXPR last "${VIGIL_EMITTED_CASES} - 1")
foreach(number RANGE ${last})
  list(APPEND emitted ${generated}/case${number}.cpp)
  list(APPEND headers ${generated}/case${number}.h)
endforeach()
add_custom_command(OUTPUT ${emitted} ${headers}
                   COMMAND write_cases ${generated} ${VIGIL_EMITTED_CASES} DEPENDS write_cases)

# emit_spec(<name> <spec> <flag>...)
macro(emit_spec name spec)
  add_custom_command(
    OUTPUT ${generated}/${name}.h ${generated}/${name}_c.h ${generated}/${name}_c.cpp
    COMMAND vigil emit ${CMAKE_CURRENT_SOURCE_DIR}/specs/${spec}.vigil --output ${generated}
            --name ${name} --c-api ${ARGN}
    DEPENDS vigil specs/${spec}.vigil)
  list(APPEND emitted ${generated}/${name}_c.cpp)
endmacro()
emit_spec(awkward awkward)
# The states in saved/ are those of automata that only this pass has seen.
set(as_saved --passes share-keys)
emit_spec(calls calls ${as_saved})
emit_spec(apart_calls calls -O0)
emit_spec(few_calls calls --static --capacity 2 --max-keys 2 --key-bytes 4)
emit_spec(few_levels levels --static --capacity 3)
emit_spec(patterns patterns)
emit_spec(notes notes ${as_saved})
emit_spec(paths paths)
emit_spec(relay boot --static)
emit_spec(pump pump ${as_saved} --static)
emit_spec(slow_pump pump ${as_saved} --static --tick 2ms --namespace plant::slow)

# Built as the manual promises that emitted code builds.
add_library(emitted STATIC ${emitted})
set_target_properties(emitted PROPERTIES CXX_STANDARD 17)
target_link_libraries(emitted PUBLIC vigil::regex)
target_include_directories(emitted PUBLIC ${generated} ${PROJECT_SOURCE_DIR}/tests
                                          ${PROJECT_BINARY_DIR}/include/program)
target_compile_options(emitted PRIVATE ${strict} -O0 PUBLIC ${sanitize})
target_link_options(emitted PUBLIC ${sanitize})

vigil_test(emit
  SOURCES c_client.c common_test.cpp keys_test.cpp monitor_test.cpp random_test.cpp
  LIBRARIES emitted vigil::check vigil::pipeline vigil::reference vigil::emit vigil_test_random)
target_compile_definitions(test_emit PRIVATE VIGIL_EMITTED_CASES=${VIGIL_EMITTED_CASES})

find_program(VIGIL_CLANG NAMES clang++-19 clang++ REQUIRED)
add_test(NAME emit_under_clang
         COMMAND ${VIGIL_CLANG} ${strict} -fsyntax-only ${emitted}
                 "-I$<JOIN:$<TARGET_PROPERTY:emitted,INCLUDE_DIRECTORIES>,;-I>"
         COMMAND_EXPAND_LISTS)

add_test(NAME emit_program COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/program.sh ${PROJECT_BINARY_DIR})
