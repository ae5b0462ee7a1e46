// Holds random changes between random rows to a fresh monitor on each requirement's range of rows.
// VIGIL_SEEDS=N runs N seeds of each kind.
#include <algorithm>
#include <deque>
#include <map>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/host/live.h"
#include "vigil/trace/reader.h"

namespace vigil::testing {
namespace {

/// A random specification, as its declarations and its properties without their names.
struct PropertyPool {
  explicit PropertyPool(const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      const std::string name = " P" + std::to_string(halves.size());
      const std::size_t at = line.find(' ');
      if (at != std::string::npos && line.compare(at, name.size(), name) == 0) {
        halves.emplace_back(line.substr(0, at + 1), line.substr(at + name.size()) + '\n');
      } else {
        preamble += line + '\n';
      }
    }
  }
  [[nodiscard]] std::string text(const std::string& name, std::size_t i) const {
    return halves[i].first + name + halves[i].second;
  }

  std::string preamble = "time in s;\n";
  std::vector<std::pair<std::string, std::string>> halves;
};

using Blame = std::tuple<RowNumber, std::int64_t, std::int64_t, std::string>;

class LiveTrial {
 public:
  LiveTrial(std::uint64_t seed, const std::string& text) : random_(seed), pool_(text) {
    host::LiveOptions options{.fields = host::compile(text).spec.value().fields(),
                              .check_conflicts = false,
                              .remembered = SIZE_MAX};
    options.on_violation = [this](const host::LiveViolation& one) {
      heard_[{one.requirement, one.first_row}].emplace_back(one.row, one.time, one.count, one.key);
    };
    live_ = host::LiveMonitor::start(pool_.preamble, options).monitor;
    fields_ = options.fields;
  }

  void run(const std::string& trace) {
    trace::Schema schema{.clock = {.unit = trace::TimeUnit::Second, .needed = true}};
    for (const std::string& name : fields_)
      schema.fields.push_back({.name = name, .optional = true});
    const auto reader = trace::open_text("trace", trace, schema, {.batch_rows = 1});
    for (int i = 0; i < 3; ++i) change();
    std::int64_t now = 1000;
    while (const trace::Batch* batch = reader->next()) {
      const std::int64_t time = 1000 + batch->times[0] / reader->time_base().ticks_per_number;
      while (random_.one_in(8)) change();
      if (random_.one_in(3)) advance(now = random_.between(now, time));
      if (random_.one_in(16)) change();
      std::vector<Value> row;
      for (const trace::Column& column : batch->columns) row.push_back(column[0]);
      push(now = time, row);
    }
    REQUIRE(rows_ > 0);
    const End end = random_.one_in(2) ? End::Open : End::Closed;
    take_changes();
    live_->finish(end);
    for (auto& [name, twin] : running_) twin->monitor->finish(end);
    compare();
  }

 private:
  /// A plain monitor, which hears all that a requirement should.
  struct Twin {
    std::string name;
    std::size_t text = 0;
    std::optional<host::Spec> spec;
    std::optional<host::Monitor> monitor;
    RowNumber first_row = 0;
    std::int64_t rows = 0;
    std::vector<Blame> heard;
  };

  void change() {
    const std::string name = "R" + std::to_string(random_.between(0, 3));
    const auto text = static_cast<std::size_t>(random_.between(0, std::ssize(pool_.halves) - 1));
    std::map<std::string, std::size_t> next;
    for (const auto& [other, twin] : admitted_) next[other] = twin->text;
    host::Change change;
    if (next.contains(name) && random_.one_in(3)) {
      change.remove(name);
      next.erase(name);
    } else {
      next.contains(name) ? change.replace(pool_.text(name, text))
                          : change.add(pool_.text(name, text));
      next[name] = text;
    }
    if (random_.one_in(4)) {
      std::string whole = pool_.preamble;
      for (const auto& [other, i] : next) whole.insert(0, pool_.text(other, i));
      change = host::Change().rewrite(whole);
    }
    const bool is_spoilt = random_.one_in(8);
    if (is_spoilt) change.add("formula Bad: always (abs(\"a\") > 0);");

    const host::Reply reply = live_->change(change);
    const bool keeps = admitted_.contains(name) && admitted_[name]->text == text;
    // A claim may name another, which is not there.
    std::optional<host::Spec> spec;
    if (next.contains(name)) spec = host::compile(pool_.preamble + pool_.text(name, text)).spec;
    INFO((reply.admitted() ? "" : reply.errors[0].text));
    REQUIRE(reply.admitted() == (!is_spoilt && (spec || !next.contains(name))));
    if (!reply.admitted()) return;
    const std::size_t touched = reply.added.size() + reply.replaced.size() + reply.removed.size();
    REQUIRE(touched <= (spec && keeps ? 0U : 1U));
    if (!spec) admitted_.erase(name);
    if (!spec || (touched == 0 && keeps)) return;
    if (touched == 0) {
      // It means the same in other words, as the twin will show.
      admitted_.at(name)->text = text;
    } else {
      admitted_[name] = &twins_.emplace_back(Twin{name, text, spec});
    }
  }

  void take_changes() {
    for (auto& [name, twin] : running_) {
      if (!admitted_.contains(name) || admitted_[name] != twin) twin->monitor->finish(End::Open);
    }
    running_ = admitted_;
    for (auto& [name, twin] : running_) {
      if (twin->monitor) continue;
      twin->first_row = rows_;
      twin->monitor.emplace(*twin->spec, [own = twin](const host::Violation& one) {
        own->heard.emplace_back(own->first_row + one.row, one.time, one.count, one.key);
      });
    }
  }

  void advance(std::int64_t time) {
    take_changes();
    REQUIRE(!live_->advance_to(time));
    for (auto& [name, twin] : running_) REQUIRE(!twin->monitor->advance_to(time));
  }

  /// A row with a value of the wrong kind is refused, and is then no part of the trace.
  void push(std::int64_t time, const std::vector<Value>& row) {
    take_changes();
    if (live_->push(time, row)) return;
    for (auto& [name, twin] : running_) {
      std::vector<Value> own;
      for (const std::string& field : twin->spec->fields()) own.push_back(row[live_->field(field)]);
      REQUIRE(!twin->monitor->push(time, own));
      ++twin->rows;
    }
    ++rows_;
  }

  void compare() {
    const auto facts = [](const host::Result& result) {
      return std::vector<std::int64_t>{static_cast<int>(result.verdict), result.violations,
                                       result.pending, result.triggers, result.gave_up ? 1 : 0};
    };
    std::vector<host::Standing> standings = live_->retired().latest;
    for (const host::Standing& one : live_->results()) standings.push_back(one);
    for (Twin& twin : twins_) {
      if (!twin.monitor) continue;
      INFO(pool_.text(twin.name, twin.text) << "from " << twin.first_row << ", " << twin.rows);
      const auto standing = std::ranges::find(standings, twin.name, &host::Standing::requirement);
      REQUIRE(standing != standings.end());
      REQUIRE((standing->first_row == twin.first_row && standing->rows == twin.rows));
      REQUIRE(facts(*standing) == facts(twin.monitor->results()[0]));
      standings.erase(standing);
      if (twin.rows == 0) continue;
      std::vector<Blame>& heard = heard_[{twin.name, twin.first_row}];
      std::ranges::sort(heard);
      std::ranges::sort(twin.heard);
      REQUIRE(heard == twin.heard);
    }
    REQUIRE(standings.empty());
  }

  Random random_;
  PropertyPool pool_;
  std::vector<std::string> fields_;
  std::map<std::pair<std::string, RowNumber>, std::vector<Blame>> heard_;
  std::optional<host::LiveMonitor> live_;
  std::deque<Twin> twins_;
  std::map<std::string, Twin*> admitted_;
  std::map<std::string, Twin*> running_;
  RowNumber rows_ = 0;
};

void try_changes(std::uint64_t seed, const std::string& text, decltype(random_signals) trace) {
  INFO("seed " << seed << "\n" << text);
  LiveTrial(seed, text).run(trace(seed, {60, Clock::Integers}));
}

TEST_CASE("each live requirement is judged as by a fresh monitor on its own rows") {
  for (std::uint64_t seed = 0; seed < seeds(2); ++seed) {
    const SpecOptions options{.future_scopes = false, .keys = seed % 2 == 1};
    try_changes(seed, random_formulas(seed, options), random_signals);
    try_changes(seed, random_sentences(seed, options), random_signals);
    try_changes(seed, seed % 2 == 0 ? random_claims(seed) : random_streaming_claims(seed),
                random_events);
  }
}

}  // namespace
}  // namespace vigil::testing
