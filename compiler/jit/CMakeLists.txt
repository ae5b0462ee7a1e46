# Debian keeps each LLVM under its own prefix, beside a default that may be too old.
file(GLOB llvm_prefixes /usr/lib/llvm-19 /usr/lib/llvm-[2-9][0-9])
find_package(LLVM REQUIRED CONFIG HINTS ${llvm_prefixes})
if(LLVM_VERSION_MAJOR LESS 19)
  message(FATAL_ERROR "vigil needs LLVM 19 or later, and found ${LLVM_VERSION}: set LLVM_DIR")
endif()

# The static libraries start in half the time of the shared one.
if(TARGET LLVMOrcJIT)
  llvm_map_components_to_libnames(llvm_libraries OrcJIT BitWriter ScalarOpts InstCombine nativecodegen)
else()
  set(llvm_libraries LLVM)
endif()
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

vigil_component(jit
  SOURCES cache/build_id.cpp cache/cache.cpp cache/folder.cpp cache/key.cpp
          abi.cpp expressions.cpp jit.cpp key_group.cpp machine_code.cpp runner.cpp state.cpp
          common.cpp layout.cpp listing.cpp translate.cpp values.cpp
          compiled.cpp sieves.cpp sift.cpp spread.cpp word_expressions.cpp
          keys/key_form.cpp keys/pages.cpp keys/records.cpp keys/relay.cpp keys/shard.cpp
          keys/shards.cpp
          saved/bytes.cpp saved/contents.cpp saved/keys.cpp saved/parts.cpp saved/units.cpp
          time/seer.cpp time/since.cpp time/spacing.cpp time/until.cpp
  PUBLIC vigil::step vigil::run
  PRIVATE vigil::regex hwy::hwy Threads::Threads ${llvm_libraries})
target_include_directories(vigil_jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
set_source_files_properties(cache/key.cpp
  PROPERTIES COMPILE_DEFINITIONS VIGIL_VERSION="${PROJECT_VERSION}")
if(NOT APPLE)
  # The cache tells builds apart by it.
  target_link_options(vigil_jit INTERFACE LINKER:--build-id)
endif()

# These spend their time inside LLVM, and optimising them doubles the time that they take to build.
set_source_files_properties(expressions.cpp listing.cpp machine_code.cpp translate.cpp values.cpp
  word_expressions.cpp PROPERTIES COMPILE_OPTIONS -O1)
