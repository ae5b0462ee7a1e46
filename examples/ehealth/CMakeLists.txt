cmake_minimum_required(VERSION 3.20)
project(ehealth LANGUAGES C CXX)

if(NOT COMMAND vigil_add_feature)
  find_package(vigil REQUIRED)
endif()

set(CMAKE_CXX_STANDARD 17)
# So that a path names `src/graph.h`, wherever this folder is.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

vigil_add_feature(oxygen
  SOURCES src/oximeter.c src/oxygen_text.c src/oxygen_graph.cpp
  FEATURES features/oxygen.vigil DIRECTORY features)
vigil_add_feature(respiratory
  SOURCES src/respirometer.c src/respiratory_text.c src/respiratory_graph.cpp
  FEATURES repository/respiratory.vigil DIRECTORY repository)
configure_file(device.json device.json COPYONLY)
configure_file(day.jsonl day.jsonl COPYONLY)

add_executable(device system/main.cpp)
target_link_libraries(device PRIVATE vigil::host)
