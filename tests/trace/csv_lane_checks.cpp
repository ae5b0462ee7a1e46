#include "trace/csv_lane_checks.h"

#include <hwy/targets.h>

#include <algorithm>
#include <sstream>

#include "support/catch.h"
#include "vigil/trace/clock/clock.h"
#include "vigil/trace/input/format.h"

namespace vigil::trace::test {
namespace {

using enum FieldType;

/// Within a batch, warnings come field by field.
std::vector<std::string> sorted_notices(const Reading& reading) {
  std::vector<std::string> lines;
  std::istringstream notices(reading.notices);
  for (std::string line; std::getline(notices, line);) lines.push_back(line);
  std::ranges::sort(lines);
  return lines;
}

}  // namespace

Reading require_agreement(std::uint32_t seed, const RandomTrace& trace, ReadOptions options) {
  options.batch_rows = seed % 3 == 0 ? 1 + seed % 9 : 70 + seed % 100;
  options.threads = 1;
  options.lanes.after_rows = INT64_MAX;
  options.fast_path = std::ranges::any_of(trace.schema.fields, [](const FieldRequest& field) {
    return !field.events.empty();  // Only short cuts read it on the rows of other events.
  });
  const Reading general = read(trace.text, trace.schema, options);
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  hwy::SetSupportedTargetsForTest(targets[seed / 3 % targets.size()]);
  options.fast_path = true;
  options.lanes.after_rows = 1;
  const Reading by_lane = read(trace.text, trace.schema, options);
  hwy::SetSupportedTargetsForTest(0);
  CAPTURE(seed, printable(trace.text.substr(0, 2000)));
  REQUIRE(by_lane.error == general.error);
  REQUIRE(by_lane.lines == general.lines);
  REQUIRE(by_lane.times == general.times);
  REQUIRE(by_lane.values == general.values);
  if (general.error.empty()) REQUIRE(sorted_notices(by_lane) == sorted_notices(general));
  return general;
}

bool stays_in_lane(const RandomTrace& trace, std::size_t settled) {
  const Messenger messenger("in", {});
  Discards discards(false, messenger);
  Window window(text_source(trace.text), messenger);
  Bindings bindings(trace.schema, messenger);
  const Dialect dialect;
  const Input input{window, bindings, discards, messenger, trace.schema, dialect, true};
  const auto splitter = open_splitter(format_of(input, false), input);
  CellTable table(bindings.slots().size(), 1);
  Clock clock(trace.schema.clock, std::nullopt, bindings, messenger, true, true);
  for (std::size_t rows = 0; rows < settled; rows += std::exchange(table.rows, 0)) {
    window.consume(splitter->split(window.text(), table));
    Ticks time = 0;
    if (table.rows == 0) REQUIRE(window.extend(0));
    if (table.rows != 0) REQUIRE(!clock.read(table, 0, 0, &time));
  }
  LaneTerms terms{&clock};
  for (const FieldRequest& field : trace.schema.fields) {
    terms.suspects.push_back({field.type == Any, field.type == Any && field.compared});
  }
  const std::unique_ptr<Lane> lane = splitter->lane(terms);
  const std::string padded = std::string(kPadding, '"') + trace.text + std::string(kPadding, '"');
  std::string_view rest = std::string_view(padded).substr(kPadding, trace.text.size());
  for (std::int64_t line = 1; line < splitter->line(); ++line) {
    rest.remove_prefix(rest.find('\n') + 1);
  }
  LaneRows rows(trace.schema.fields.size(), trace.text.size() / 4);
  return lane != nullptr && lane->clone()->read(rest, rows) == rest.size();
}

RandomTrace table_of(Schema schema, std::string header, std::size_t rows, const Writer& write) {
  schema.clock.needed = true;
  RandomTrace trace{std::move(schema), std::move(header)};
  for (std::size_t row = 0; row < rows; ++row) trace.text += write(row);
  return trace;
}

std::string pick(std::size_t at, std::initializer_list<const char*> choices) {
  return choices.begin()[at % choices.size()];
}

}  // namespace vigil::trace::test
