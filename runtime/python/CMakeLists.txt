find_package(fmt REQUIRED)

# The Python sources go into the binary, which needs no file of its own at run time.
foreach(name compiler probe)
  file(READ ${name}.py ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.py)
endforeach()
configure_file(sources.inc.in sources.inc @ONLY)

vigil_component(python
  SOURCES api.cpp interpreter.cpp locate.cpp script.cpp values.cpp
  PUBLIC vigil::monitor
  PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
target_include_directories(vigil_python PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
