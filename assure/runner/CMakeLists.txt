find_package(Boost REQUIRED CONFIG)
# Only the two routines that switch stacks are taken from it.
find_library(VIGIL_BOOST_CONTEXT libboost_context.a REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB tasks CONFIGURE_DEPENDS tasks/*.cpp)
file(GLOB child CONFIGURE_DEPENDS child/*.cpp)

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/child_program.cpp)
vigil_component(runner
  SOURCES ${sources} ${tasks} ${embedded}
  PUBLIC vigil::feature
  PRIVATE vigil::trace Boost::headers ${VIGIL_BOOST_CONTEXT} ${CMAKE_DL_LIBS})

# The library carries the child within it, so there is no second file to install or to find.
add_executable(vigil_paths ${child} ${tasks})
target_include_directories(vigil_paths PRIVATE ${PROJECT_BINARY_DIR}/include/runner)
target_link_libraries(vigil_paths
  PRIVATE vigil::feature Boost::headers ${VIGIL_BOOST_CONTEXT} ${CMAKE_DL_LIBS})
# A sanitizer would bring its own malloc, and memory that cannot be restored. The libraries that the
# child loads must see its malloc, exit and pthread_create.
target_compile_options(vigil_paths PRIVATE ${VIGIL_WARNINGS} -fno-sanitize=all -fvisibility=hidden)
target_link_options(vigil_paths PRIVATE -fno-sanitize=all -rdynamic -s)

add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:vigil_paths> -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS vigil_paths embed.cmake
  VERBATIM)
