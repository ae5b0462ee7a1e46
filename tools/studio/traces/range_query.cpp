#include "vigil/studio/traces/range_query.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "vigil/prometheus/join.h"
#include "vigil/studio/routes/wire.h"

namespace vigil::studio {
namespace {

class Meanwhile final : public live::Waiter {
 public:
  explicit Meanwhile(const std::function<void()>& call) : call_(call) {}

  void wait(const live::Lull& /*lull*/) override { call_(); }
  void pause(std::chrono::milliseconds /*length*/) override { call_(); }

 private:
  const std::function<void()>& call_;
};

prometheus::Settings settings_for(const RangeQuery& query, const trace::Messenger& messenger) {
  prometheus::Settings all = prometheus::settings_in_environment(messenger);
  if (query.is_trusted) return all;
  return {.ca_file = all.ca_file, .timeout = all.timeout, .delay = all.delay};
}

std::string sample_text(double value) {
  if (std::isnan(value)) return "null";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  const bool is_integer = std::abs(value) < 0x1p63 && value == std::trunc(value);
  return is_integer ? std::to_string(static_cast<std::int64_t>(value)) : fmt::format("{}", value);
}

std::string json_line(const std::vector<prometheus::Query>& queries, prometheus::Millis time,
                      const prometheus::Row& row) {
  std::string line = "{\"time\":" + prometheus::seconds_in(time);
  for (std::size_t i = 0; i < queries.size(); ++i) {
    line += fmt::format(",{}:{}", dumped(queries[i].field()), sample_text(row.values[i]));
  }
  for (const auto& [label, value] : *row.labels) {
    const bool is_taken =
        label == "time" || std::ranges::count(queries, label, &prometheus::Query::field) != 0;
    line += fmt::format(",{}:{}", dumped(is_taken ? "labels." + label : label), dumped(value));
  }
  return line + "}\n";
}

}  // namespace

std::vector<inspect::Message> run_range_query(const RangeQuery& query,
                                              const std::function<void(std::string_view)>& write,
                                              const std::function<void()>& meanwhile) {
  using Level = inspect::Message::Level;
  const prometheus::Request& request = query.request;
  if (const auto fault = prometheus::fault_in(request)) throw trace::Error(*fault);
  std::vector<inspect::Message> messages;
  const trace::Messenger messenger(prometheus::name_of(request), [&](const trace::Notice& notice) {
    const bool is_note = notice.level == trace::Notice::Level::Note;
    messages.push_back({is_note ? Level::Note : Level::Warning, notice.message});
  });
  Meanwhile waiter(meanwhile);
  const live::Terms terms{.reading = {.choice = query.range}, .follows = false, .waiter = &waiter};
  const prometheus::Settings settings = settings_for(query, messenger);
  prometheus::Grid grid =
      prometheus::grid_for(request, terms, prometheus::present() - settings.delay, messenger);
  prometheus::Poller poller(request, settings, terms, messenger);
  prometheus::Join join(request.queries, messenger);

  bool has_several_series = false;
  for (const prometheus::Millis last = grid.last.value_or(0); grid.next <= last;) {
    const auto steps = static_cast<std::size_t>((last - grid.next) / grid.step + 1);
    const prometheus::Replies replies = poller.fetch({grid.next, grid.step, steps});
    std::string lines;
    for (std::size_t step = 0; step < replies.piece.steps; ++step) {
      const std::vector<prometheus::Row> rows = join.rows_at(replies, step);
      has_several_series = has_several_series || rows.size() > 1;
      for (const prometheus::Row& row : rows) {
        lines += json_line(request.queries, replies.piece.time_of(step), row);
      }
    }
    write(lines);
    grid.next = replies.piece.time_of(replies.piece.steps);
  }
  join.warn_of_doubts();
  if (has_several_series) {
    messenger.warn(trace::Messenger::kNoLine,
                   "each series has rows of its own, so a requirement that looks at other rows "
                   "needs 'per' and the labels that tell the series apart");
  }
  return messages;
}

}  // namespace vigil::studio
