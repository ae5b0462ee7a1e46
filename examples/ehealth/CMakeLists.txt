cmake_minimum_required(VERSION 3.20)
project(ehealth LANGUAGES C CXX)

if(NOT TARGET vigil::feature)
  find_package(vigil REQUIRED)
endif()

# A library is built beside a copy of the features that name it.
function(add_features name folder)
  add_library(ehealth_${name} MODULE ${ARGN})
  target_link_libraries(ehealth_${name} PRIVATE vigil::feature)
  target_compile_features(ehealth_${name} PRIVATE cxx_std_17)
  # So that a path names `src/graph.h`, wherever this folder is.
  target_compile_options(ehealth_${name} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  set_target_properties(ehealth_${name} PROPERTIES OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  configure_file(${folder}/${name}.vigil ${folder}/${name}.vigil COPYONLY)
endfunction()

add_features(oxygen features src/oximeter.c src/oxygen_text.c src/oxygen_graph.cpp)
add_features(respiratory repository
             src/respirometer.c src/respiratory_text.c src/respiratory_graph.cpp)
configure_file(device.json device.json COPYONLY)
configure_file(day.jsonl day.jsonl COPYONLY)
