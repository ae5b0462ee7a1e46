cmake_minimum_required(VERSION 3.20)
project(thresholds LANGUAGES CXX)

find_package(vigil REQUIRED)

add_library(thresholds MODULE thresholds.cpp)
target_link_libraries(thresholds PRIVATE vigil::plugin)
