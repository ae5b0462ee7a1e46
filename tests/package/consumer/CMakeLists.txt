cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES C CXX)

if(DEFINED GIT_URL)
  include(FetchContent)
  FetchContent_Declare(vigil GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_COMMIT} OVERRIDE_FIND_PACKAGE)
endif()
find_package(vigil REQUIRED)
file(GENERATE OUTPUT vigil_path.txt CONTENT $<TARGET_FILE:vigil::vigil>)

vigil_add_monitor(heat-rules SPEC heat.vigil)
add_executable(in_cpp in_cpp.cpp)
target_link_libraries(in_cpp PRIVATE heat-rules)

vigil_add_monitor(lenient SPEC heat.vigil NAME oven NAMESPACE plant STATIC C_API
                  OPTIONS --set limit=200)
add_executable(in_c in_c.c)
target_link_libraries(in_c PRIVATE lenient)

add_executable(with_regex with_regex.cpp)
target_link_libraries(with_regex PRIVATE vigil::regex)

vigil_add_feature(lamp SOURCES lamp.c FEATURES lamp.vigil)
add_executable(with_features with_features.cpp)
target_link_libraries(with_features PRIVATE vigil::host)
target_compile_definitions(with_features PRIVATE FEATURES="${PROJECT_BINARY_DIR}/features")

add_subdirectory(embed)
