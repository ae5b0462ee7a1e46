find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libffi REQUIRED IMPORTED_TARGET libffi)

# A command is added by adding its file, and its line in main.cpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(vigil ${sources})
# The linker keeps the first copy of a template's code, such as std::string's, for the whole program.
# So what is built without optimisation comes last.
target_link_libraries(vigil
  PRIVATE vigil::example vigil::refine vigil::view vigil::web
          vigil::check vigil::info vigil::inspect vigil::text vigil::measure vigil::validate
          vigil::pipeline vigil::passes vigil::automata vigil::report vigil::run vigil::trace
          vigil::prometheus vigil::program vigil::emit CLI11::CLI11 PkgConfig::libffi ${CMAKE_DL_LIBS})
target_link_libraries(vigil PRIVATE vigil::studio vigil::lint vigil::change vigil::evolve vigil::checks)
target_link_libraries(vigil PRIVATE vigil::mine_miner vigil::mine_loop vigil::against)
if(NOT APPLE)
  # What is left out of LLVM need not be relocated at each start. For the symbol, see process.cpp.
  target_link_options(vigil PRIVATE LINKER:--gc-sections
                      LINKER:--export-dynamic-symbol=_ZN3hwy8platform15TimerResolutionEv)
endif()
target_compile_options(vigil PRIVATE ${VIGIL_WARNINGS})
target_compile_definitions(vigil PRIVATE VIGIL_VERSION="${PROJECT_VERSION}")
set_target_properties(vigil PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 is all templates, and slow to optimise further.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
