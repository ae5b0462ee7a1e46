#include "workloads/exchanges.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "workloads/dice.h"

namespace vigil::bench {
namespace {

/// One to one, since each step can be undone.
std::uint32_t scrambled(std::uint32_t bits) {
  for (int round = 0; round < 3; ++round) {
    bits = bits * 2'654'435'761U + 1;
    bits ^= bits >> 15;
  }
  return bits;
}

}  // namespace

std::string id_of(std::int64_t number, Ids style) {
  const std::uint32_t a = scrambled(static_cast<std::uint32_t>(number));
  if (style == Ids::Short) return fmt::format(FMT_COMPILE("{:08x}"), a);
  const std::uint32_t b = scrambled(a);
  const std::uint32_t c = scrambled(b);
  return fmt::format(FMT_COMPILE("{:08x}-{:04x}-4{:03x}-a{:03x}-{:04x}{:08x}"), a, b >> 16,
                     b & 0xFFF, c >> 20, c & 0xFFFF, scrambled(c));
}

ExchangeLog::ExchangeLog(Output& output, Ids style) : output_(output), style_(style) {
  output_.write("ts,kind,id\n");
}

std::int64_t ExchangeLog::write(std::string_view kind, std::int64_t number) {
  constexpr std::int64_t kStart = 1'700'000'000'000'000;
  std::array<char, 128> line;
  const char* end = fmt::format_to(line.data(), FMT_COMPILE("{},{},{}\n"), kStart + rows_, kind,
                                   id_of(number, style_));
  output_.write({line.data(), end});
  return rows_++;
}

std::string reply_spec(std::int64_t deadline) {
  return fmt::format(
      "time ts in us;\n"
      "event kind;\n"
      "require Replies per id: Globally, if {{\"request\"}} then in response {{\"reply\"}} within "
      "{}us.\n",
      deadline);
}

Answer write_exchanges(Output& output, const Exchanges& exchanges) {
  struct Request {
    std::int64_t number;
    std::int64_t time;
  };
  ExchangeLog log(output, Ids::Short);
  std::int64_t next = 0;
  std::int64_t late = 0;
  const auto ask = [&] {
    const std::int64_t number = next++;
    return Request{number, log.request(number)};
  };
  const auto answer = [&](Request request) {
    if (log.reply(request.number) - request.time > exchanges.deadline) ++late;
  };

  std::vector<Request> waiting(std::min(exchanges.live, exchanges.total));
  std::ranges::generate(waiting, ask);
  for (Dice dice; next < exchanges.total;) {
    Request& request = waiting[dice.between(0, std::ssize(waiting) - 1)];
    answer(request);
    request = ask();
  }
  std::ranges::for_each(waiting, answer);
  return {log.rows(), {late}};
}

}  // namespace vigil::bench
