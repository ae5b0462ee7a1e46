find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(lint
  SOURCES ${sources}
  PUBLIC vigil::solver
  PRIVATE vigil::report fmt::fmt nlohmann_json::nlohmann_json)
