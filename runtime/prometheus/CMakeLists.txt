find_package(CURL 7.66 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)

vigil_component(prometheus
  SOURCES client.cpp doubts.cpp grid.cpp http.cpp join.cpp mark.cpp masking.cpp mingling.cpp
          poller.cpp reply.cpp request.cpp settings.cpp source.cpp tabulator.cpp
  PUBLIC vigil::live
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson ${CMAKE_DL_LIBS})
# Only its headers: http.cpp loads the library when it is needed.
target_include_directories(vigil_prometheus SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
