find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vigil_component(refine
  SOURCES ${sources}
  PUBLIC vigil::check vigil::trace
  PRIVATE vigil::pipeline vigil::jit vigil::syntax vigil::report fmt::fmt nlohmann_json::nlohmann_json)
# Their loops are meant for vector instructions.
set_source_files_properties(search/packed.cpp search/tape.cpp PROPERTIES
  COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON)
