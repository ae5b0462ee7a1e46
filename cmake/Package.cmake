# The targets that other projects use, and the package that gives them from the build folder.

add_executable(vigil::vigil ALIAS vigil)
target_compile_features(vigil_monitor INTERFACE cxx_std_17)
target_compile_features(vigil_program PUBLIC cxx_std_20)

# Outside this build, vigil::program is one shared library, so that its users need no -dev package
# for what the readers and reports link. It reuses the objects of the static components.
set(program_components trace run report python program)
add_library(vigil_program_shared SHARED)
foreach(name IN LISTS program_components)
  target_sources(vigil_program_shared PRIVATE $<TARGET_OBJECTS:vigil_${name}>)
  target_include_directories(vigil_program_shared
    INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/${name}>)
endforeach()
target_link_libraries(vigil_program_shared PUBLIC vigil::monitor PRIVATE vigil::program)
target_compile_features(vigil_program_shared INTERFACE cxx_std_20)
target_compile_options(vigil_program_shared INTERFACE -ffp-contract=off)
# Its headers are internal, so each version has a name of its own.
set_target_properties(vigil_program_shared PROPERTIES
  EXPORT_NAME program
  OUTPUT_NAME vigil_program
  VERSION ${PROJECT_VERSION}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# What `vigil emit --main` writes must build wherever there is a vigil.
add_dependencies(vigil vigil_program_shared)

include(${CMAKE_CURRENT_LIST_DIR}/Plugin.cmake)

set(package_tools vigil vigil_monitor vigil_feature vigil_plugin)
set(package_libraries vigil_program_shared vigil_host)
set(package_folder ${PROJECT_BINARY_DIR}/cmake)

include(CMakePackageConfigHelpers)
configure_file(cmake/vigilConfig.cmake.in ${package_folder}/vigilConfig.cmake @ONLY)
set(package_scripts AddFeature.cmake AddMonitor.cmake Regex.cmake feature_symbols.map)
foreach(script IN LISTS package_scripts)
  configure_file(cmake/${script} ${package_folder}/${script} COPYONLY)
endforeach()
# A 32-bit cross build uses the package too.
write_basic_package_version_file(${package_folder}/vigilConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
export(TARGETS ${package_tools} NAMESPACE vigil:: FILE ${package_folder}/vigilTools.cmake)
export(TARGETS ${package_libraries} NAMESPACE vigil:: FILE ${package_folder}/vigilLibraries.cmake)
