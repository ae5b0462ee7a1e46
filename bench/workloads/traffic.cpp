#include "workloads/traffic.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>

#include "workloads/exchanges.h"

namespace vigil::bench {

std::string traffic_spec(std::int64_t deadline) {
  return reply_spec(deadline) + "formula Quiet: always not \"ping\";\n";
}

void write_traffic_row(Output& output, std::int64_t time, std::string_view kind, std::int64_t id) {
  constexpr std::int64_t kStart = 1'700'000'000'000'000;
  std::array<char, 128> line;
  const char* end = fmt::format_to(line.data(), FMT_COMPILE("{},{},{}\n"), kStart + time, kind,
                                   id_of(id, Ids::Short));
  output.write({line.data(), end});
}

void Traffic::write(Output& output, std::int64_t row) const {
  if (row % 2 == 0) return write_traffic_row(output, row, "request", row / 2);
  const std::int64_t asked = row / 2 - live;
  const bool is_answered = asked >= 0 && asked % lost_every != 0;
  write_traffic_row(output, row, is_answered ? "reply" : "other", asked);
}

}  // namespace vigil::bench
