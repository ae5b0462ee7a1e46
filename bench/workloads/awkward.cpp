#include "workloads/awkward.h"

#include <fmt/format.h>

#include <array>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "baselines/response_monitor.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

struct Word {
  std::string_view json;
  std::string_view csv;
};

constexpr std::array<Word, 12> kWords{{
    {"the upstream server ", "the upstream server "},
    {"closed its connection, ", "closed its connection, "},
    {"while reading the header of ", "while reading the header of "},
    {"retrying in a moment: ", "retrying in a moment: "},
    {"no such entry in the cache ", "no such entry in the cache "},
    {"{status: pending} ", "{status: pending} "},
    {"[worker 17] ", "[worker 17] "},
    {R"(\"GET /cart/items\" )", R"(""GET /cart/items"" )"},
    {R"(C:\\logs\\shop\\ )", R"(C:\logs\shop\ )"},
    {R"(\n\tat Checkout.pay )", "\n\tat Checkout.pay "},
    {R"(caf\u00e9 )", "café "},
    {R"(\"\" )", R"("""" )"},
}};

enum class Cell : std::uint8_t { Ts, Service, Latency, Status, Cpu, Instances, Message, Gauge };

struct Column {
  std::string name;
  Cell cell;
};

std::vector<Column> columns_for(Twist twist) {
  std::vector<Column> columns{{"ts", Cell::Ts},           {"service", Cell::Service},
                              {"latency", Cell::Latency}, {"status", Cell::Status},
                              {"cpu", Cell::Cpu},         {"instances", Cell::Instances}};
  if (twist == Twist::Strings) columns.insert(columns.begin() + 2, {"message", Cell::Message});
  for (int gauge = 0; twist == Twist::Wide && columns.size() < 50; ++gauge) {
    const auto place = gauge < 22 ? columns.begin() + 2 + gauge : columns.end() - 1;
    columns.insert(place, {fmt::format("gauge{}", gauge), Cell::Gauge});
  }
  return columns;
}

class Scribe {
 public:
  Scribe(Output& output, Format format, Twist twist)
      : output_(output),
        is_json_(format == Format::JsonLines),
        shuffles_(is_json_ && twist == Twist::Shuffled),
        columns_(columns_for(twist)),
        order_(columns_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    for (Column& column : columns_) {
      if (!is_json_) output.write(column.name + (&column == &columns_.back() ? '\n' : ','));
      column.name = is_json_ ? '"' + column.name + "\":" : "";
    }
  }

  void write(const Metrics& row) {
    for (std::int64_t i = std::ssize(order_) - 1; shuffles_ && i > 0; --i) {
      std::swap(order_[i], order_[dice_.between(0, i)]);
    }
    line_ = is_json_ ? "{" : "";
    for (const std::size_t index : order_) {
      line_ += columns_[index].name;
      add(columns_[index].cell, row);
      line_ += ',';
    }
    line_.pop_back();
    output_.write(line_ += is_json_ ? "}\n" : "\n");
  }

 private:
  void add(std::int64_t number) {
    const fmt::format_int digits(number);
    line_.append(digits.data(), digits.size());
  }

  /// With as many decimals as `scale` has zeros.
  void add(std::int64_t scaled, std::int64_t scale) {
    add(scaled / scale);
    const std::size_t point = line_.size();
    add(scale + scaled % scale);
    line_[point] = '.';
  }

  void add_message() {
    line_ += '"';
    for (const std::size_t end = line_.size() + dice_.between(100, 375); line_.size() < end;) {
      const Word& word = kWords[dice_.between(0, std::ssize(kWords) - 1)];
      line_ += is_json_ ? word.json : word.csv;
    }
    line_ += '"';
  }

  void add(Cell cell, const Metrics& row) {
    const std::string_view quote = is_json_ ? "\"" : "";
    switch (cell) {
      case Cell::Ts: return add(row.ts);
      case Cell::Service: line_.append(quote).append(row.service).append(quote); return;
      case Cell::Latency: return add(row.latency_hundredths, 100);
      case Cell::Status: return add(row.status);
      case Cell::Cpu: return add(row.cpu_tenths, 10);
      case Cell::Instances: return add(row.instances);
      case Cell::Message: return add_message();
      case Cell::Gauge: return add(dice_.between(0, 1999));
    }
  }

  Output& output_;
  bool is_json_;
  bool shuffles_;
  std::vector<Column> columns_;  ///< Each name is as it comes before a value.
  std::vector<std::size_t> order_;
  Dice dice_;
  std::string line_;
};

Answer write_failing(Output& output, Format format, std::int64_t rows) {
  write_header(output, format);
  Dice dice;
  ResponseMonitor monitor(kDeadlineMs);
  play_metrics(rows, [&](Metrics row) {
    row.latency_hundredths =
        dice.one_in(2) ? dice.between(500'01, 3000'00) : dice.between(1'00, 250'00);
    row.instances = dice.one_in(50'000) ? kScaledInstances : dice.between(2, kScaledInstances - 1);
    monitor.step(row.ts, row.is_slow(), row.is_scaled());
    write_row(output, format, row);
  });
  return {rows, {monitor.violations()}};
}

}  // namespace

Answer write_awkward(Output& output, Format format, Twist twist, std::int64_t rows) {
  if (twist == Twist::None) return write_metrics(output, format, rows);
  if (twist == Twist::Failing) return write_failing(output, format, rows);
  Scribe scribe(output, format, twist);
  return play_metrics(rows, [&](const Metrics& row) { scribe.write(row); });
}

}  // namespace vigil::bench
