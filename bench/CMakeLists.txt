find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)

add_executable(simdjson_monitor baselines/simdjson_monitor.cpp)
target_link_libraries(simdjson_monitor PRIVATE simdjson::simdjson)
# On Demand picks its vector code at compile time, so a portable build would slow the baseline.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native VIGIL_HAS_MARCH_NATIVE)
target_compile_options(simdjson_monitor PRIVATE -O3 $<$<BOOL:${VIGIL_HAS_MARCH_NATIVE}>:-march=native>)

add_executable(vigil_bench
  main.cpp
  benchmarks/bounds.cpp benchmarks/memory.cpp benchmarks/startup.cpp benchmarks/throughput.cpp
  harness/contest.cpp harness/files.cpp harness/process.cpp harness/table.cpp
  workloads/metrics.cpp)
target_link_libraries(vigil_bench PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(vigil_bench PRIVATE
  VIGIL_PROGRAM="${PROJECT_BINARY_DIR}/vigil"
  VIGIL_SIMDJSON_MONITOR="$<TARGET_FILE:simdjson_monitor>")
add_dependencies(vigil_bench simdjson_monitor)

foreach(target simdjson_monitor vigil_bench)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${VIGIL_WARNINGS})
endforeach()
