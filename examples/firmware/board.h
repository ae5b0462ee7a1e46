// Output and exit, through the debugger or emulator that runs the firmware.
#pragma once

#include <cstdint>
#include <string_view>

/// The firmware's entry, once memory is ready. False if it could not do its work.
bool run_firmware();

namespace board {

void print(std::string_view text);
void print(std::uint32_t number);
[[noreturn]] void halt(bool success);

}  // namespace board
