find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libffi REQUIRED IMPORTED_TARGET libffi)

# A command is added by adding its file, and its line in main.cpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(vigil ${sources})
target_link_libraries(vigil
  PRIVATE vigil::check vigil::emit vigil::info vigil::pipeline vigil::program CLI11::CLI11
          vigil::inspect vigil::text vigil::measure vigil::validate
          PkgConfig::libffi ${CMAKE_DL_LIBS})
target_compile_options(vigil PRIVATE ${VIGIL_WARNINGS})
target_compile_definitions(vigil PRIVATE VIGIL_VERSION="${PROJECT_VERSION}")
set_target_properties(vigil PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 is all templates, and runs for microseconds.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
