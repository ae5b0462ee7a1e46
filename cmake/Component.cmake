# vigil_component(<name> [SHARED] [SOURCES ...] [PUBLIC <library>...] [PRIVATE <library>...])
#
# Makes the current folder the library vigil::<name>, whose headers are included as
# "vigil/<name>/file.h". Each component has an include root of its own, so a header is visible
# only to the targets that link it, and the link graph enforces the layering.
function(vigil_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "" "SOURCES;PUBLIC;PRIVATE")
  set(target vigil_${name})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/vigil)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/vigil/${name} SYMBOLIC)

  if(arg_SOURCES)
    set(type STATIC)
    if(arg_SHARED)
      set(type SHARED)
    endif()
    add_library(${target} ${type} ${arg_SOURCES})
    target_compile_options(${target} PRIVATE ${VIGIL_WARNINGS})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
  else()
    add_library(${target} INTERFACE)
    target_link_libraries(${target} INTERFACE ${arg_PUBLIC})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${root}>)
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  add_library(vigil::${name} ALIAS ${target})
endfunction()
