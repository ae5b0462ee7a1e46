find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)

add_executable(simdjson_monitor baselines/simdjson_monitor.cpp baselines/timescales_monitor.cpp)
target_link_libraries(simdjson_monitor PRIVATE simdjson::simdjson)
# On Demand picks its vector code at compile time, so a portable build would slow the baseline.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native VIGIL_HAS_MARCH_NATIVE)
target_compile_options(simdjson_monitor PRIVATE -O3 $<$<BOOL:${VIGIL_HAS_MARCH_NATIVE}>:-march=native>)

# Under generated/, which clang-tidy passes over.
set(monitors ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_executable(step_race step/race.cpp)
foreach(fields integers floats undeclared)
  set(spec ${CMAKE_CURRENT_SOURCE_DIR}/step/${fields}.vigil)
  set(headers ${monitors}/${fields}_count.h ${monitors}/${fields}_first.h)
  add_custom_command(
    OUTPUT ${headers}
    COMMAND vigil emit ${spec} --output ${monitors} --name ${fields}_count
    COMMAND vigil emit ${spec} --output ${monitors} --name ${fields}_first --static
    DEPENDS ${spec} vigil
    VERBATIM)
  target_sources(step_race PRIVATE ${headers})
endforeach()
target_include_directories(step_race PRIVATE ${monitors})
target_link_libraries(step_race PRIVATE vigil::monitor)

add_library(bench_common STATIC harness/files.cpp harness/table.cpp workloads/exchanges.cpp
                                workloads/timescales.cpp)
target_link_libraries(bench_common PUBLIC fmt::fmt)

set(untimed optimiser/cases.cpp optimiser/compile.cpp optimiser/handwritten.cpp optimiser/main.cpp
            optimiser/passes.cpp optimiser/ratios.cpp workloads/catalogue.cpp)
set(by_hand baselines/columns/branch_free.cpp baselines/columns/branching.cpp
            baselines/columns/replies.cpp)
add_executable(optimiser_bench ${untimed} ${by_hand} workloads/logs.cpp)
target_link_libraries(optimiser_bench PRIVATE bench_common vigil::check vigil::measure)
set_source_files_properties(${untimed} PROPERTIES COMPILE_OPTIONS -O0)
# The JIT compiles for this processor too.
set_source_files_properties(${by_hand} PROPERTIES
  COMPILE_OPTIONS "-O2;$<$<BOOL:${VIGIL_HAS_MARCH_NATIVE}>:-march=native>")

add_executable(compiled_first peers/compiled_first.cpp)
target_link_libraries(compiled_first PRIVATE fmt::fmt vigil::check vigil::measure)

add_executable(changes_bench changes/main.cpp)
target_link_libraries(changes_bench PRIVATE bench_common vigil::host)
target_include_directories(changes_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(changes_bench PRIVATE ${VIGIL_WARNINGS})

set(peers peers/awkward.cpp peers/chart.cpp peers/figures.cpp peers/keys.cpp peers/many.cpp
          peers/monitors.cpp peers/timescales.cpp peers/trial.cpp benchmarks/peers.cpp)
set_source_files_properties(${peers} peers/compiled_first.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_executable(vigil_bench
  main.cpp ${peers} baselines/timescales_monitor.cpp
  benchmarks/archive.cpp benchmarks/bounds.cpp benchmarks/compile.cpp benchmarks/explanations.cpp
  benchmarks/footprint.cpp benchmarks/inputs.cpp benchmarks/joins.cpp benchmarks/live.cpp
  benchmarks/memory.cpp benchmarks/optimiser.cpp benchmarks/population.cpp benchmarks/startup.cpp
  benchmarks/changes.cpp benchmarks/refine.cpp
  benchmarks/step.cpp benchmarks/turnover.cpp benchmarks/windows.cpp
  benchmarks/lint.cpp benchmarks/pages.cpp
  benchmarks/mine_temporal.cpp
  benchmarks/mine_rules.cpp
  benchmarks/mine_evidence.cpp benchmarks/paths.cpp
  benchmarks/saves.cpp benchmarks/studio.cpp
  benchmarks/solver.cpp workloads/catalogue.cpp
  harness/contest.cpp harness/follower.cpp harness/process.cpp
  workloads/disorder.cpp workloads/joins.cpp workloads/metrics.cpp workloads/operations.cpp
  workloads/awkward.cpp workloads/many.cpp workloads/parametric.cpp workloads/spellings.cpp
  workloads/traffic.cpp)
target_link_libraries(vigil_bench PRIVATE bench_common CLI11::CLI11 nlohmann_json::nlohmann_json
                                          Threads::Threads)
target_compile_definitions(vigil_bench PRIVATE
  VIGIL_PROGRAM="${PROJECT_BINARY_DIR}/vigil"
  VIGIL_PACKAGE="${PROJECT_BINARY_DIR}/cmake"
  VIGIL_SOURCE="${PROJECT_SOURCE_DIR}"
  VIGIL_FIRMWARE="${PROJECT_SOURCE_DIR}/examples/firmware"
  VIGIL_OPTIMISER_BENCH="$<TARGET_FILE:optimiser_bench>"
  VIGIL_CHANGES_BENCH="$<TARGET_FILE:changes_bench>"
  VIGIL_COMPILED_FIRST="$<TARGET_FILE:compiled_first>"
  VIGIL_TALKERS="$<TARGET_FILE:talkers>"
  VIGIL_STEP_RACE="$<TARGET_FILE:step_race>"
  VIGIL_SIMDJSON_MONITOR="$<TARGET_FILE:simdjson_monitor>")
add_dependencies(vigil_bench compiled_first optimiser_bench simdjson_monitor step_race)
add_dependencies(vigil_bench changes_bench)

vigil_add_feature(talkers SOURCES workloads/talkers.cpp)
add_dependencies(vigil_bench talkers)
vigil_add_feature(bench_views SOURCES workloads/views.cpp)
target_sources(vigil_bench PRIVATE benchmarks/choosing.cpp)
target_compile_definitions(vigil_bench PRIVATE VIGIL_VIEWS="$<TARGET_FILE:bench_views>")
add_dependencies(vigil_bench bench_views)

foreach(target bench_common compiled_first optimiser_bench simdjson_monitor step_race vigil_bench)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${VIGIL_WARNINGS})
endforeach()
