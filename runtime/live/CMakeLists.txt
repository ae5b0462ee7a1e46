find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# Static where it can be, as each shared library slows the start of every command.
find_path(VIGIL_EVENT_INCLUDE event2/http.h REQUIRED)
find_library(VIGIL_EVENT_CORE NAMES libevent_core.a event_core REQUIRED)
find_library(VIGIL_EVENT_EXTRA NAMES libevent_extra.a event_extra REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
vigil_component(live
  SOURCES ${sources}
  PUBLIC vigil::report
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(vigil_live SYSTEM PRIVATE ${VIGIL_EVENT_INCLUDE})
target_link_libraries(vigil_live PRIVATE ${VIGIL_EVENT_EXTRA} ${VIGIL_EVENT_CORE})
