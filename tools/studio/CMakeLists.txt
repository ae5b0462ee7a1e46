find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vigil_component(studio
  SOURCES ${sources}
  PUBLIC vigil::check vigil::trace
  PRIVATE vigil::against vigil::change vigil::example vigil::info vigil::inspect vigil::live
          vigil::prometheus vigil::refine vigil::report vigil::syntax vigil::view vigil::web
          fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
# runtime/live has found libevent.
target_include_directories(vigil_studio SYSTEM PRIVATE ${VIGIL_EVENT_INCLUDE})
target_link_libraries(vigil_studio PRIVATE ${VIGIL_EVENT_EXTRA} ${VIGIL_EVENT_CORE})
# Its JSON is all templates, and the libraries that it calls do the work.
target_compile_options(vigil_studio PRIVATE -O1)
