// Builds examples/firmware and sizes the whole image, so the figures include the controller, the
// start-up code and the printing. They leave out the stack.
#include <fmt/format.h>

#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {
namespace {

struct Sizes {
  std::int64_t flash = 0;
  std::int64_t ram = 0;
};

Sizes build_firmware(const Settings& settings, const std::string& emit_flags) {
  const auto folder = settings.folder / "firmware";
  run_or_throw(settings, {"cmake", "-S", VIGIL_FIRMWARE, "-B", folder, "-G", "Ninja", "--toolchain",
                          "cortex-m3.cmake", std::string("-Dvigil_DIR=") + VIGIL_PACKAGE,
                          "-DPUMP_OPTIONS=" + emit_flags});
  run_or_throw(settings, {"cmake", "--build", folder});

  std::istringstream table(
      run_or_throw(settings, {"arm-none-eabi-size", folder / "firmware.elf"}).output);
  std::string heading;
  std::int64_t text = 0;
  std::int64_t data = 0;
  std::int64_t bss = 0;
  if (!(std::getline(table, heading) >> text >> data >> bss)) {
    throw std::runtime_error("cannot read the sizes in: " + table.str());
  }
  return {text + data, data + bss};
}

Result under(const std::string& what, std::int64_t bytes, std::int64_t kilobytes) {
  return {what, std::nullopt, fmt::format("{} bytes", bytes),
          Target{fmt::format("under {} KB", kilobytes), bytes < kilobytes * 1024}};
}

}  // namespace

std::vector<Result> footprint(const Settings& settings) {
  const Sizes limited = build_firmware(settings, "--capacity;4");
  const Sizes worst = build_firmware(settings, "");
  return {under("flash, --capacity 4", limited.flash, 8),
          under("RAM, --capacity 4", limited.ram, 1),
          under("flash, queue sized by the period", worst.flash, 8),
          under("RAM, queue sized by the period", worst.ram, 1)};
}

}  // namespace vigil::bench
