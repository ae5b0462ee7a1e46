# vigil::plugin: what a pass that is built outside this tree compiles against.

set(plugin_headers
  diagnostics/diagnostic.h diagnostics/source.h
  logic/claims.h logic/formulas.h logic/graph.h logic/print.h logic/spec.h
  automata/claims/streams.h automata/construct/builder.h automata/construct/obligation.h
  automata/guards.h automata/inquiry.h automata/module.h automata/obligations.h automata/term.h
  automata/walk.h
  passes/pass.h passes/plugin.h)

# The version is a digest of the headers, so that nobody has to remember to raise it.
list(TRANSFORM plugin_headers PREPEND ${PROJECT_SOURCE_DIR}/compiler/ OUTPUT_VARIABLE digested)
file(GLOB runtime_headers runtime/monitor/*.h runtime/trace/duration.h runtime/trace/schema.h)
list(APPEND digested ${runtime_headers})
set(plugin_version_header ${PROJECT_BINARY_DIR}/include/plugin/vigil/plugin_version.h)
add_custom_command(
  OUTPUT ${plugin_version_header}
  COMMAND ${CMAKE_COMMAND} "-DHEADERS=${digested}" -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${plugin_version_header} -P ${CMAKE_CURRENT_LIST_DIR}/PluginVersion.cmake
  DEPENDS ${digested} ${CMAKE_CURRENT_LIST_DIR}/PluginVersion.cmake
  VERBATIM)
add_custom_target(vigil_plugin_version DEPENDS ${plugin_version_header})

add_library(vigil_plugin INTERFACE)
add_library(vigil::plugin ALIAS vigil_plugin)
add_dependencies(vigil_plugin vigil_plugin_version)
set_target_properties(vigil_plugin PROPERTIES EXPORT_NAME plugin)
target_link_libraries(vigil_plugin INTERFACE vigil::monitor)
target_compile_features(vigil_plugin INTERFACE cxx_std_20)
foreach(name trace diagnostics logic automata passes plugin)
  target_include_directories(vigil_plugin
    INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/${name}>)
endforeach()

# A plug-in links no library: it finds the functions of those headers in the program that loads it.
# So vigil loads nothing more at its start, and there is one table of BDDs.
set(exported ${CMAKE_CURRENT_LIST_DIR}/plugin_symbols.list)
if(NOT APPLE)
  target_link_options(vigil PRIVATE LINKER:--dynamic-list=${exported})
endif()
set_property(TARGET vigil APPEND PROPERTY LINK_DEPENDS ${exported})
target_link_libraries(vigil PRIVATE vigil::plugin)
