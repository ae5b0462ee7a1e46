set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 builds slower and runs no faster here.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_program(VIGIL_CCACHE ccache)
if(VIGIL_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${VIGIL_CCACHE})
endif()

# Linking LLVM statically is most of a rebuild with the default linker.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold VIGIL_HAS_MOLD)
if(VIGIL_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Fused multiply-adds would round differently from one back end to the next.
add_compile_options(-ffp-contract=off)

set(VIGIL_WARNINGS -Wall -Wextra -Wconversion -Wshadow -Wno-sign-conversion
                   -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises these falsely inside std::string and std::optional (its bugs 105329, 80635).
  list(APPEND VIGIL_WARNINGS -Wno-restrict -Wno-maybe-uninitialized)
endif()
if(VIGIL_WERROR)
  list(APPEND VIGIL_WARNINGS -Werror)
endif()
