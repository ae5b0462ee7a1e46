find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vigil_component(live
  SOURCES ${sources}
  PUBLIC vigil::report
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
