#include "mine_temporal/log.h"

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

#include "vigil/check/check.h"
#include "vigil/mine_rule/english.h"
#include "vigil/mine_table/builder.h"
#include "vigil/monitor/kept.h"
#include "vigil/pipeline/plan.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"

namespace vigil::testing {
namespace {

std::vector<const LogRow*> in_order(const std::vector<LogRow>& rows) {
  std::vector<const LogRow*> order;
  order.reserve(rows.size());
  for (const LogRow& row : rows) order.push_back(&row);
  std::ranges::sort(order, {}, [](const LogRow* row) { return std::pair(row->time, row); });
  return order;
}

Value cell_of(const std::string& text) { return text.empty() ? Value() : Value(text.c_str()); }

}  // namespace

void Log::add(std::int64_t time, std::string event, std::string id, std::string mode) {
  rows.push_back({time, std::move(event), std::move(id), std::move(mode)});
}

void Log::cut(std::int64_t from, std::int64_t to) {
  std::erase_if(rows, [&](const LogRow& row) { return row.time < from || row.time > to; });
}

mine::Table Log::table() const {
  mine::Builder builder({"event", "id", "mode"},
                        mine::clock_in("time_ms", trace::TimeUnit::Millisecond));
  for (const LogRow* row : in_order(rows)) {
    builder.add_row({cell_of(row->event), cell_of(row->id), cell_of(row->mode)},
                    row->time * 1'000'000);
  }
  mine::Table table = std::move(builder).table();
  for (mine::Column& column : table.columns) {
    if (column.missing == table.rows() || column.name == "id") column.role = mine::Role::Ignored;
  }
  if (table.columns[0].is_mined()) {
    table.columns[0].role = mine::Role::Event;
    table.event = 0;
  }
  if (is_keyed) table.keys.push_back({{1}});
  return table;
}

std::vector<mine::Rule> Log::rules(const mine::Options& options) const {
  return mine::mine_temporal(table(), options);
}

std::string Log::mined(const mine::Options& options) const { return words(rules(options)); }

std::string Log::words(const std::vector<mine::Rule>& rules) const {
  if (rules.empty()) return "";
  const mine::Table source = table();
  mine::English english(source);
  std::string text;
  for (const mine::Rule& rule : rules) {
    text += (rule.key.empty() ? "" : "per id: ") + english.sentence(rule) + "\n";
  }
  return text;
}

std::vector<reference::Judgement> Log::judge(const std::vector<mine::Rule>& rules) const {
  if (rules.empty()) return {};
  const mine::Table source = table();
  const check::Result checked =
      check::check_spec({"mined.vigil", mine::English(source).specification(rules)});
  if (!checked.spec) throw std::logic_error(render(checked.diagnostics.back(), checked.source));
  const logic::Spec& spec = *checked.spec;

  std::string text = "time_ms,event,id,mode\n";
  for (const LogRow* row : in_order(rows)) {
    text += std::to_string(row->time) + "," + row->event + "," + row->id + "," + row->mode + "\n";
  }
  const run::Plan plan = pipeline::plan_of(spec);
  const auto reader = trace::open_text("log.csv", text, plan.schema, {});
  reference::Trace trace;
  trace.columns.resize(spec.fields.size());
  std::deque<Kept> owned;
  while (const trace::Batch* batch = reader->next()) {
    trace.times.insert(trace.times.end(), batch->times, batch->times + batch->size);
    for (std::size_t field = 0; field < batch->columns.size(); ++field) {
      for (std::size_t i = 0; i < batch->size; ++i) {
        trace.columns[field].push_back(owned.emplace_back(batch->columns[field][i]).value());
      }
    }
  }
  const auto ranges = run::bind_intervals(plan.intervals, reader->time_base());
  std::vector<reference::Judgement> judgements;
  judgements.reserve(spec.properties.size());
  for (const logic::Property& property : spec.properties) {
    judgements.push_back(reference::judge(spec, property, trace, ranges, End::Closed));
  }
  return judgements;
}

}  // namespace vigil::testing
