find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vigil_component(checks
  SOURCES ${sources}
  PUBLIC vigil::change vigil::configure vigil::explore vigil::features
  PRIVATE vigil::report fmt::fmt pugixml::pugixml)
