#include "workloads/parametric.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <vector>

#include "workloads/dice.h"

namespace vigil::bench::parametric {
namespace {

constexpr std::int64_t kEventsForViolation = 10'000;

class Log {
 public:
  Log(Output& output, Text text) : output_(output), text_(text) {
    if (text == Text::Csv) output.write("time,event,id\n");
  }

  void write(std::int64_t time, std::string_view event, std::int64_t id) {
    std::array<char, 128> line;
    char* end = line.data();
    if (text_ == Text::Csv) {
      end = fmt::format_to(end, FMT_COMPILE("{},{},{}\n"), time, event, id);
    } else {
      if (time != time_) end = fmt::format_to(end, FMT_COMPILE("@{} "), time);
      end = fmt::format_to(end, FMT_COMPILE("{}({})\n"), event, id);
    }
    output_.write({line.data(), end});
    time_ = time;
    ++rows_;
  }

  [[nodiscard]] std::int64_t rows() const { return rows_; }

 private:
  Output& output_;
  Text text_;
  std::int64_t time_ = -1;
  std::int64_t rows_ = 0;
};

}  // namespace

Answer write_open_close(Output& output, Text text, std::int64_t events) {
  Log log(output, text);
  Dice dice;
  std::vector<bool> is_open(20'000);
  std::int64_t planted = 0;
  for (std::int64_t time = 0; time < events; ++time) {
    const std::int64_t id = dice.between(0, std::ssize(is_open) - 1);
    const bool is_due = planted * kEventsForViolation + kEventsForViolation / 2 <= time;
    if (is_due && !is_open[id]) {
      log.write(time, "close", id);
      ++planted;
    } else {
      log.write(time, is_open[id] ? "close" : "open", id);
      is_open[id].flip();
    }
  }
  return {log.rows(), {planted}};
}

Answer write_request_reply(Output& output, Text text, std::int64_t events) {
  constexpr std::int64_t kRequestsInTick = 200;
  constexpr std::int64_t kRequestsForViolation = kEventsForViolation / 2;
  Log log(output, text);
  Dice dice;
  std::array<std::vector<std::int64_t>, 128> due;  // By tick, in a ring.
  const std::int64_t requests = (events + 1) / 2;
  std::int64_t next = 0;
  std::int64_t planted = 0;
  for (std::int64_t time = 0; log.rows() < 2 * requests; ++time) {
    for (std::int64_t i = 0; i < kRequestsInTick && next < requests; ++i, ++next) {
      const bool is_late = next % kRequestsForViolation == kRequestsForViolation / 2;
      if (is_late) ++planted;
      log.write(time, "request", next);
      const std::int64_t wait = is_late ? dice.between(101, 110) : dice.between(1, 100);
      due[(time + wait) % due.size()].push_back(next);
    }
    for (const std::int64_t id : due[time % due.size()]) log.write(time, "reply", id);
    due[time % due.size()].clear();
  }
  return {log.rows(), {planted}};
}

}  // namespace vigil::bench::parametric
