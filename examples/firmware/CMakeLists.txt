cmake_minimum_required(VERSION 3.20)
project(pump_firmware LANGUAGES CXX)

find_package(vigil REQUIRED)

# Only Rests has a queue. The period alone would size it for a stop on every sample, 101 in all.
set(PUMP_OPTIONS --capacity 4 CACHE STRING "Flags for vigil emit")
vigil_add_monitor(pump SPEC pump.vigil STATIC OPTIONS ${PUMP_OPTIONS})

add_executable(firmware board.cpp controller.cpp main.cpp startup.cpp)
target_link_libraries(firmware PRIVATE pump)
target_compile_features(firmware PRIVATE cxx_std_17)
target_compile_options(firmware PRIVATE
  -Os -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections
  -Wall -Wextra -Wconversion -Werror)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/mps2-an385.ld)
target_link_options(firmware PRIVATE -T${script} -nostartfiles --specs=nano.specs -Wl,--gc-sections)
set_target_properties(firmware PROPERTIES SUFFIX .elf LINK_DEPENDS ${script})
