# The generated lexer and parser, as the library vigil::grammar.

# The tool is called by name: Debian's CMake module for it looks for a jar that is not there.
find_program(VIGIL_ANTLR NAMES antlr4 antlr REQUIRED)
find_path(VIGIL_ANTLR_INCLUDE antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
# The static library saves the loader's work at every start.
find_library(VIGIL_ANTLR_RUNTIME NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)
find_package(Threads REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(sources ${generated}/VigilLexer.cpp ${generated}/VigilParser.cpp)
add_custom_command(
  OUTPUT ${sources} ${generated}/VigilLexer.h ${generated}/VigilParser.h
  COMMAND ${VIGIL_ANTLR} -Dlanguage=Cpp -Werror -no-listener -no-visitor -package vigil_grammar
          -o ${generated} Vigil.g4
  DEPENDS Vigil.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the parser"
  VERBATIM)

add_library(vigil_grammar STATIC ${sources})
add_library(vigil::grammar ALIAS vigil_grammar)
set_target_properties(vigil_grammar PROPERTIES EXPORT_NAME grammar EXPORT_COMPILE_COMMANDS OFF)
# ANTLR 4.7 initialises std::string from u8 literals.
target_compile_options(vigil_grammar PRIVATE -w -fno-char8_t -O1)
target_include_directories(vigil_grammar SYSTEM PUBLIC
  $<BUILD_INTERFACE:${generated}> $<BUILD_INTERFACE:${VIGIL_ANTLR_INCLUDE}>)
target_link_libraries(vigil_grammar PUBLIC ${VIGIL_ANTLR_RUNTIME} Threads::Threads)

# Runtimes before 4.10 call libuuid.
find_library(VIGIL_UUID uuid)
if(VIGIL_UUID)
  target_link_libraries(vigil_grammar PUBLIC ${VIGIL_UUID})
endif()
