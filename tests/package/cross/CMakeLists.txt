cmake_minimum_required(VERSION 3.20)
project(cross LANGUAGES CXX)

# As a 32-bit compiler would say, so that the test needs none.
set(CMAKE_SIZEOF_VOID_P 4)
find_package(vigil 0.1 REQUIRED)
if(TARGET vigil::host OR TARGET vigil::program)
  message(FATAL_ERROR "the package offers the host's libraries to another target")
endif()

vigil_add_monitor(heat SPEC ../consumer/heat.vigil STATIC C_API)
