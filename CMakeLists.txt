cmake_minimum_required(VERSION 3.25)
project(vigil VERSION 0.1.0 DESCRIPTION "A specification compiler and trace checker" LANGUAGES C CXX)

option(VIGIL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(VIGIL_BENCH "Build the benchmarks" OFF)
option(VIGIL_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Toolchain.cmake)
include(cmake/Component.cmake)

# In the order of the pipeline: a folder may use only those above it.
add_subdirectory(runtime/monitor)
add_subdirectory(runtime/trace)
add_subdirectory(compiler/diagnostics)
add_subdirectory(grammars)
add_subdirectory(compiler/syntax)
add_subdirectory(compiler/logic)
add_subdirectory(compiler/reference)
add_subdirectory(compiler/check)

if(VIGIL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(VIGIL_BENCH)
  add_subdirectory(bench)
endif()
