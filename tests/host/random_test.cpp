// Holds the library to the reference evaluator. VIGIL_SEEDS=N runs N seeds of each kind.
#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <vector>

#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/check/check.h"
#include "vigil/host/host.h"
#include "vigil/monitor/kept.h"
#include "vigil/pipeline/plan.h"
#include "vigil/reference/judge.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"

namespace vigil::testing {
namespace {

bool demands_kind(trace::FieldType type, const std::vector<trace::ItemRequest>& items) {
  return (type != trace::FieldType::Any && type != trace::FieldType::List) ||
         std::ranges::any_of(items,
                             [](const auto& item) { return demands_kind(item.type, item.items); });
}

/// A trace as `vigil check` reads it, and the reference's judgement of the rows taken so far.
class Oracle {
 public:
  Oracle(const logic::Spec& spec, const std::string& text)
      : spec_(spec),
        schema_(pipeline::plan_of(spec).schema),
        reader_(trace::open_text("trace", text, schema_, {.batch_rows = 1})) {
    trace_.columns.resize(spec.fields.size());
  }

  /// Gives the next row and its time, unless there is none.
  bool take(const host::Spec& host, std::vector<Value>& row, std::int64_t& time) {
    const trace::Batch* batch = reader_->next();
    if (batch == nullptr) return false;
    // A host gives a field once, however many ways it is read, so in the kind that is demanded.
    row.assign(host.fields().size(), Value());
    const auto given = [&](const logic::Field& field) -> Value& {
      return row[host.field(field.request.name).value()];
    };
    for (const bool strict : {false, true}) {
      for (std::size_t i = 0; i < spec_.fields.size(); ++i) {
        const trace::FieldRequest& request = spec_.fields[i].request;
        if (spec_.fields[i].spells || demands_kind(request.type, request.items) != strict) continue;
        if (is_read(request, *batch)) given(spec_.fields[i]) = batch->columns[i][0];
      }
    }
    for (std::size_t i = 0; i < spec_.fields.size(); ++i) {
      const logic::Field& field = spec_.fields[i];
      Value value = batch->columns[i][0];
      if (!demands_kind(field.request.type, field.request.items)) value = given(field);
      // A host gives a number, and not how it was written.
      if (field.spells || !is_read(field.request, *batch)) value = {};
      trace_.columns[i].push_back(owned_.emplace_back(value).value());
    }
    trace_.times.push_back(batch->times[0]);
    time = time_of(batch->first);
    return true;
  }

  [[nodiscard]] std::int64_t time_of(RowNumber row) const {
    return trace_.times.at(row) / reader_->time_base().ticks_per_number - 30;
  }

  [[nodiscard]] reference::Judgement judge(std::size_t property, End end) const {
    std::vector<run::Interval> intervals;
    for (const logic::Interval& interval : spec_.graph.intervals()) {
      intervals.push_back({{interval.lower.length, interval.lower.open}});
      if (interval.upper) intervals.back().upper = {interval.upper->length, interval.upper->open};
    }
    return reference::judge(spec_, spec_.properties[property], trace_,
                            run::bind_intervals(intervals, reader_->time_base()), end);
  }

  [[nodiscard]] const ShareBound* probability(std::size_t property) const {
    const auto& bound = spec_.properties[property].probability;
    return bound ? &*bound : nullptr;
  }

 private:
  [[nodiscard]] bool is_read(const trace::FieldRequest& field, const trace::Batch& batch) const {
    if (field.events.empty()) return true;
    const Value type = batch.columns[schema_.event_field][0];
    return type.tag == Tag::Text && std::ranges::count(field.events, type.text()) > 0;
  }

  const logic::Spec& spec_;
  trace::Schema schema_;
  std::unique_ptr<trace::Reader> reader_;
  reference::Trace trace_;
  std::deque<Kept> owned_;
};

void require_same(const std::vector<host::Result>& results, const Oracle& oracle, End end) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    INFO("P" << i << (end == End::Open ? ", open end" : ", closed end"));
    const reference::Judgement want = oracle.judge(i, end);
    REQUIRE(results[i].violations == std::ssize(want.violations));
    REQUIRE(results[i].pending == std::ssize(want.pending));
    REQUIRE(results[i].triggers == want.triggers);
    const Obligations counts{std::ssize(want.violations), std::ssize(want.pending), want.triggers};
    REQUIRE(results[i].verdict == verdict_on(counts, oracle.probability(i)));
  }
}

void require_heard(const std::vector<host::Violation>& heard, std::size_t property,
                   const Oracle& oracle) {
  const std::vector<RowNumber> want = oracle.judge(property, End::Closed).violations;
  std::int64_t count = 0;
  RowNumber first = INT64_MAX;
  for (const host::Violation& violation : heard) {
    if (violation.property != property) continue;
    REQUIRE(std::ranges::binary_search(want, violation.row));
    REQUIRE(violation.time == oracle.time_of(violation.row));
    count += violation.count;
    first = std::min(first, violation.row);
  }
  REQUIRE(count == std::ssize(want));
  REQUIRE(first == (want.empty() ? INT64_MAX : want.front()));
}

void compare(const host::Spec& spec, Oracle oracle, Random& random) {
  std::vector<host::Violation> heard;
  host::Monitor monitor(spec,
                        [&](const host::Violation& violation) { heard.push_back(violation); });
  std::vector<Value> row;
  std::int64_t now = -40;
  std::vector<std::int64_t> certain(spec.properties().size());
  for (std::int64_t time = 0; oracle.take(spec, row, time); now = time) {
    while (!random.one_in(3)) {
      now = random.between(now, time);
      REQUIRE(!monitor.advance_to(now));
      const std::vector<host::Result> results = monitor.results();
      for (std::size_t i = 0; i < results.size(); ++i) {
        certain[i] = std::max(certain[i], results[i].violations);
      }
    }
    REQUIRE(!monitor.push(time, row));
    if (random.one_in(10)) require_same(monitor.results(), oracle, End::Open);
  }
  require_same(monitor.results(), oracle, End::Open);
  monitor.finish();
  require_same(monitor.results(), oracle, End::Closed);
  for (std::size_t i = 0; i < certain.size(); ++i) {
    INFO("P" << i);
    REQUIRE(certain[i] <= monitor.results()[i].violations);
    require_heard(heard, i, oracle);
  }
}

void compare(std::uint64_t seed, const std::string& properties, decltype(random_signals) trace,
             std::int64_t most_rows = 70) {
  const std::string text = properties + "time in s;\n";
  INFO("seed " << seed << "\n" << text);
  const logic::Spec logic = check::check_spec({"spec", text}).spec.value();
  const host::Spec spec = host::compile(text).spec.value();
  Random random(seed);
  for (const std::int64_t rows : std::array<std::int64_t, 4>{1, 9, 30, most_rows}) {
    const std::string rows_text = trace(seed * 1000 + rows, {rows, Clock::Integers});
    INFO(rows_text);
    compare(spec, Oracle(logic, rows_text), random);
  }
}

TEST_CASE("pushed rows agree with the reference, however time passes between them") {
  for (std::uint64_t seed = 0; seed < seeds(16); ++seed) {
    const SpecOptions options{.future_scopes = false, .keys = seed % 3 == 2};
    compare(seed, random_formulas(seed, options), random_signals);
    compare(seed, random_sentences(seed, options), random_signals);
    if (seed % 2 == 0) compare(seed, random_expressions(seed, options), random_values);
  }
}

TEST_CASE("pushed events agree with the reference on claims") {
  for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
    compare(500 + seed, random_claims(500 + seed), random_events, 40);
    compare(500 + seed, random_streaming_claims(500 + seed), random_events);
  }
}

}  // namespace
}  // namespace vigil::testing
