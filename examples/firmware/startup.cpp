// What runs between a reset and the firmware proper.
#include <algorithm>

#include "board.h"

using Routine = void (*)();

// From the linker script.
extern "C" char data_begin[], data_end[], data_image[], bss_begin[], bss_end[];
extern "C" Routine constructors_begin[], constructors_end[];

extern "C" [[noreturn]] void on_reset() {
  std::copy_n(data_image, data_end - data_begin, data_begin);
  std::fill(bss_begin, bss_end, 0);
  std::for_each(constructors_begin, constructors_end, [](Routine construct) { construct(); });
  board::halt(run_firmware());
}

namespace {

[[noreturn]] void on_fault() {
  board::print("processor fault\n");
  board::halt(false);
}

// Reset, NMI and HardFault. No other exception is enabled.
[[gnu::used, gnu::section(".vectors")]] constexpr Routine kVectors[] = {on_reset, on_fault,
                                                                        on_fault};

}  // namespace
