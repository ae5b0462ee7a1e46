# Installs what Package.cmake lists, and lets CPack make a .deb of it.

include(GNUInstallDirs)

install(TARGETS ${package_tools} EXPORT vigilTools INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS ${package_libraries} EXPORT vigilLibraries)
foreach(name monitor feature ${program_components})
  install(DIRECTORY runtime/${name} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vigil
          FILES_MATCHING PATTERN *.h PATTERN *-inl.h EXCLUDE PATTERN flags.h EXCLUDE
          PATTERN stored EXCLUDE)
endforeach()
install(FILES compiler/host/host.h compiler/host/live.h compiler/host/assure.h
              compiler/host/evolution.h compiler/host/system.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vigil/host)
foreach(header IN LISTS plugin_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES compiler/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vigil/${folder})
endforeach()
install(FILES ${plugin_version_header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vigil)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Not under lib/<architecture>, where a cross build would not look.
set(destination lib/cmake/vigil)
install(EXPORT vigilTools NAMESPACE vigil:: DESTINATION ${destination})
install(EXPORT vigilLibraries NAMESPACE vigil:: DESTINATION ${destination})
list(TRANSFORM package_scripts PREPEND ${package_folder}/)
install(FILES ${package_folder}/vigilConfig.cmake ${package_folder}/vigilConfigVersion.cmake
              ${package_scripts}
        DESTINATION ${destination})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_PACKAGE_CONTACT unspecified CACHE STRING "The Maintainer field, which a .deb must have")
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcurl4, tzdata, z3")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libpcre2-dev, libpython3.11")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Checks traces against temporal requirements, and compiles those to C++ monitors.")
  include(CPack)
endif()
