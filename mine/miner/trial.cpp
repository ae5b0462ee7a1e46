#include "vigil/mine_miner/trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>

#include "vigil/check/check.h"
#include "vigil/mine_rule/english.h"
#include "vigil/mine_table/filter.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/report/explain.h"
#include "vigil/report/json.h"
#include "vigil/report/keys.h"
#include "vigil/report/quoting.h"
#include "vigil/report/wording.h"
#include "vigil/run/check_trace.h"

namespace vigil::mine {
namespace {

/// Compiling takes memory for each property, and cannot be cancelled.
constexpr std::size_t kRulesAtOnce = 256;

/// Calls a function before each batch, and hides the columns that only `--where` reads.
class WatchedReader : public trace::Reader {
 public:
  WatchedReader(std::unique_ptr<trace::Reader> reader, std::size_t columns,
                std::function<void()> watch)
      : reader_(std::move(reader)), columns_(columns), watch_(std::move(watch)) {}

  const trace::Batch* next() override {
    watch_();
    const trace::Batch* whole = reader_->next();
    if (whole == nullptr) return nullptr;
    batch_ = *whole;
    batch_.columns = whole->columns.first(columns_);
    return &batch_;
  }
  [[nodiscard]] const trace::TimeBase& time_base() const override { return reader_->time_base(); }
  [[nodiscard]] bool has_seen(std::size_t field) const override { return reader_->has_seen(field); }
  [[nodiscard]] std::vector<std::string> absent_events() const override {
    return reader_->absent_events();
  }
  [[nodiscard]] trace::Omissions omissions() const override { return reader_->omissions(); }

 private:
  std::unique_ptr<trace::Reader> reader_;
  std::size_t columns_;
  std::function<void()> watch_;
  trace::Batch batch_;
};

std::uint64_t size_of_source(const Source& source) {
  if (source.bytes) return source.bytes->size();
  std::error_code unsized;
  const std::uintmax_t size = std::filesystem::file_size(source.path, unsized);
  return unsized ? 0 : size;
}

/// To `check`, an `always` or a `never` is triggered by any row at all.
bool monitor_counts_triggers(Form form) {
  return form == Form::Response || form == Form::Precedence || form == Form::MinDuration ||
         form == Form::MaxDuration || form == Form::Recurrence || form == Form::AbsenceBefore;
}

/// For a rule on rows, the values say it all. False if none of them was kept.
bool quote_row(const run::Plan& plan, Rule rule, const run::Witness& row, Breach& breach) {
  if (rule.form == Form::NextRow) rule.when.clear();
  std::vector<std::string> cells;
  for (const std::string& name : fields_of(rule)) {
    for (std::size_t field = 0; field < row.values.size(); ++field) {
      const std::optional<Kept>& kept = row.values[field];
      if (!kept || plan.schema.fields[field].name != name) continue;
      cells.push_back(report::cell_words(name, kept->value()));
      breach.values.emplace_back(name, report::json_of(kept->value()));
      break;
    }
  }
  breach.why += fmt::format("{}", fmt::join(cells, ", "));
  return !cells.empty();
}

/// The monitors of some rules. Property i is rule i; any more count triggers.
class Monitors {
 public:
  Monitors(English& english, std::span<const Rule> rules, const Table& table, std::uint64_t bytes)
      : rules_(rules),
        text_(english.specification(rules)),
        has_clock_(table.clock.kind != trace::TimeBase::Kind::Rows),
        bytes_(bytes) {
    std::size_t properties = rules.size();
    for (const Rule& rule : rules) {
      if (monitor_counts_triggers(rule.form)) {
        counters_.push_back(counters_.size());
        continue;
      }
      text_ += fmt::format(
          "require Triggers{}{}: If {{{}}} then in response {{true}} eventually holds.\n",
          properties, english.per(rule), english.trigger(rule));
      counters_.push_back(properties++);
    }
  }

  /// Adds to a trial for each rule. As in a table, rows that are out of order are sorted.
  void run(const Source& source, std::size_t position, const LoadOptions& options,
           const std::function<void()>& watch, std::size_t breaches, std::span<Trial> trials) {
    trace::ReadOptions reading = options.reading;
    const auto attempt = [&] {
      const pipeline::Checker& checker = checker_for(reading);
      const auto open = [&] {
        trace::Schema schema = checker.plan.schema;
        trace::ReadOptions choosing = reading;
        move_filter(options.where_fields, schema, choosing);
        return std::make_unique<WatchedReader>(
            source.bytes ? trace::open_text(source.path, *source.bytes, schema, choosing)
                         : trace::open_file(source.path, schema, choosing),
            checker.plan.schema.fields.size(), watch);
      };
      return run::check_trace(checker.plan, checker.engine, source.path, open, End::Closed,
                              {.show = breaches});
    };
    run::TraceResult result = attempt();
    if (result.error && has_clock_ && !reading.sort && !reading.reorder) {
      reading.sort = true;
      result = attempt();
    }
    if (result.error) throw trace::Error(*result.error);
    for (std::size_t i = 0; i < trials.size(); ++i) {
      Trial& trial = trials[i];
      trial.triggers += static_cast<std::uint64_t>(result.properties[counters_[i]].triggers);
      trial.violations += static_cast<std::uint64_t>(result.properties[i].violations);
      for (const run::Finding& finding : result.properties[i].shown) {
        if (trial.breaches.size() == breaches) break;
        trial.breaches.push_back(
            breach_of(rules_[i], checker_for(reading).plan, result, i, finding));
        trial.breaches.back().source = position;
      }
    }
  }

 private:
  const pipeline::Checker& checker_for(const trace::ReadOptions& reading) {
    const bool moves_rows = reading.sort || reading.reorder;
    std::optional<pipeline::Checker>& checker = moves_rows ? for_moved_rows_ : for_rows_in_order_;
    if (checker) return *checker;
    check::Result checked = check::check_spec({"mined.vigil", text_});
    if (!checked.spec) {
      std::string message = "mined rules were refused\n";
      for (const Diagnostic& each : checked.diagnostics) message += render(each, checked.source);
      throw std::logic_error(message);
    }
    // Or rows that are out of order would go unnoticed by rules that have no bound.
    if (has_clock_) checked.spec->clock.needed = true;
    pipeline::Options options;
    options.detail = moves_rows ? automata::Detail::Each : automata::Detail::Count;
    options.input_bytes = bytes_;
    options.may_tune_later = true;
    return checker.emplace(pipeline::compile(std::move(*checked.spec), options));
  }

  static Breach breach_of(const Rule& rule, const run::Plan& plan, const run::TraceResult& result,
                          std::size_t property, const run::Finding& finding) {
    Breach breach{.path = result.path, .line = finding.at.line, .row = finding.at.row};
    if (const auto& keying = plan.properties[property].per) {
      breach.why = "for " + report::key_words(*keying, finding.key) + ": ";
      const std::vector<std::string> parts = report::split_key(*keying, finding.key);
      for (std::size_t i = 0; i < parts.size(); ++i) {
        breach.values.emplace_back(keying->parts[i], report::json_string(parts[i]));
      }
    }
    if (rule.form == Form::SameRow || rule.form == Form::NextRow) {
      if (quote_row(plan, rule, finding.at, breach)) return breach;
    }
    report::Explainer explainer(plan, result, property);
    for (const report::Quoted& quoted : explainer.explain(finding).quoted) {
      const auto is_named = [&](const auto& value) { return value.first == quoted.name; };
      if (quoted.position == finding.at.position && std::ranges::none_of(breach.values, is_named)) {
        breach.values.emplace_back(quoted.name, report::json_of(quoted.value));
      }
    }
    breach.why += explainer.sentence();
    return breach;
  }

  std::span<const Rule> rules_;
  std::string text_;
  bool has_clock_;
  std::uint64_t bytes_;
  std::vector<std::size_t> counters_;  ///< For each rule, the property that counts its triggers.
  std::optional<pipeline::Checker> for_rows_in_order_;
  std::optional<pipeline::Checker> for_moved_rows_;
};

}  // namespace

std::vector<Trial> try_rules(const Table& table, std::span<const Rule> rules,
                             const std::vector<Source>& sources, const LoadOptions& options,
                             std::size_t breaches, const Progress& progress) {
  std::uint64_t bytes = 0;
  for (const Source& source : sources) bytes += size_of_source(source);
  const std::size_t passes = (rules.size() + kRulesAtOnce - 1) / kRulesAtOnce;
  const auto work = static_cast<double>(std::max<std::uint64_t>(bytes * passes, 1));

  std::atomic<std::uint64_t> done = 0;
  const auto watch = [&] {
    progress.step("checking rules", std::min(1.0, static_cast<double>(done) / work));
  };
  LoadOptions quiet = options;
  quiet.reading.notify = {};  // Loading the table says it all.
  quiet.reading.bytes_read = &done;

  English english(table);
  std::vector<Trial> trials(rules.size());
  for (std::size_t first = 0; first < rules.size(); first += kRulesAtOnce) {
    const std::size_t count = std::min(kRulesAtOnce, rules.size() - first);
    Monitors monitors(english, rules.subspan(first, count), table, bytes);
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const std::uint64_t before = done;
      watch();
      monitors.run(sources[i], i, quiet, watch, breaches, std::span(trials).subspan(first, count));
      done = before + size_of_source(sources[i]);
    }
  }
  return trials;
}

}  // namespace vigil::mine
