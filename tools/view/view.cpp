// Each trace is checked just as for any other report, and then read again to be drawn. By then the
// violations are known, so their rows can be kept without keeping any others.
#include "vigil/view/view.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <utility>

#include "vigil/report/report.h"
#include "vigil/report/wording.h"
#include "vigil/run/check_trace.h"
#include "vigil/trace/cores.h"
#include "vigil/trace/printable.h"
#include "vigil/view/room.h"
#include "vigil/view/write.h"

namespace vigil::view {
namespace {

bool narrows_to_key(const logic::Spec& spec, const Options& options) {
  return options.key && std::ranges::any_of(spec.properties, [](const logic::Property& property) {
           return property.per.has_value();
         });
}

pipeline::Checker compile_check(logic::Spec spec, const Options& options) {
  pipeline::Options how = options.compile;
  how.explains = options.show > 0;
  if (options.reading.sort || options.reading.reorder) spec.clock.needed = true;
  if (options.reading.sort || options.reading.reorder || narrows_to_key(spec, options)) {
    how.detail = automata::Detail::Each;
  }
  return pipeline::compile(std::move(spec), how);
}

pipeline::Checker compile_probes(const Probes& probes, const pipeline::Options& check) {
  pipeline::Options how{.detail = automata::Detail::Each,
                        .optimisation = check.optimisation,
                        .input_bytes = check.input_bytes,
                        .explains = probes.has_readings(),
                        .may_tune_later = check.may_tune_later,
                        .cache = check.cache};
  if (how.cache) how.cache->subject += "\nprobes";
  return pipeline::compile(probes.spec, how);
}

/// Keeps the `most` with the least rows, in order.
void keep_earliest(std::vector<run::Finding>& findings, const run::Finding& one, std::size_t most) {
  const auto place = std::ranges::upper_bound(
      findings, one.at.row, {}, [](const run::Finding& other) { return other.at.row; });
  if (static_cast<std::size_t>(place - findings.begin()) >= most) return;
  findings.insert(place, one);
  if (findings.size() > most) findings.pop_back();
}

void hear(const trace::Notice& notice, const Options& options, Checked& checked) {
  const bool is_note = notice.level == trace::Notice::Level::Note;
  checked.notes.push_back((is_note ? "note: " : "warning: ") + notice.message);
  if (options.reading.notify) options.reading.notify(notice);
}

Checked check_input(const logic::Spec& spec, const pipeline::Checker& checker, const Input& input,
                    const Options& options) {
  Checked checked;
  trace::ReadOptions reading = options.reading;
  reading.choice.where = checker.where;
  reading.notify = [&](const trace::Notice& notice) { hear(notice, options, checked); };
  run::Options how{options.show, options.by_key};
  how.cores.count = trace::usable_threads(reading.threads);
  how.flush = [&] {
    if (options.is_cancelled && options.is_cancelled()) throw Cancelled();
  };
  const bool narrows = narrows_to_key(spec, options);
  std::vector<std::vector<run::Finding>> of_key(spec.properties.size());
  if (narrows) {
    how.each = [&](const run::TraceResult&, std::size_t property, const run::Finding& finding) {
      if (finding.key == options.key) keep_earliest(of_key[property], finding, options.show);
    };
  }
  checked.result = run::check_trace(
      checker.plan, checker.engine, input.path,
      [&] { return input.open(checker.plan.schema, reading); }, options.end, how, input.files);
  for (std::size_t i = 0; narrows && i < of_key.size(); ++i) {
    run::PropertyResult& result = checked.result.properties[i];
    if (spec.properties[i].per && result.violations > 0) result.shown = std::move(of_key[i]);
  }
  return checked;
}

/// Tells of what the plots lack.
void note_gaps(const Easel& easel, const Drawing& drawing, const Options& options,
               Checked& checked) {
  const auto warn = [&](const std::string& message) {
    const std::string place = report::trace_name(checked.result.path);
    hear({trace::Notice::Level::Warning, place + ": " + message}, options, checked);
  };
  for (std::size_t i = 0; i < easel.probes.figures.size(); ++i) {
    const auto left_out = static_cast<std::int64_t>(easel.probes.figures[i].left_out);
    if (left_out == 0) continue;
    warn(fmt::format("the plots of {} leave out its last {}",
                     trace::excerpt(easel.plan.properties[i].name),
                     report::counted(left_out, "predicate")));
  }
  if (!drawing.is_whole) {
    warn("the trace changed after it was checked, so the plots show only " +
         report::counted(drawing.rows, "row"));
  }
  const bool narrows = std::ranges::any_of(easel.probes.probes, &Probe::is_narrowed);
  if (narrows && drawing.rows > 0 && !drawing.has_chosen_key) {
    warn("no row has the key " + trace::excerpt(options.key.value()));
  }
  const auto is_silent = [](RowNumber from) { return from != kNoRow; };
  if (!checked.result.error && std::ranges::any_of(drawing.silent_from, is_silent)) {
    warn(
        "a plot stops short, as a function or a regular expression failed where no verdict needs "
        "it");
  }
}

/// What the page says of all its traces together.
class Totals {
 public:
  Totals(const run::Plan& plan, const Options& options, std::size_t traces)
      : plan_(plan), style_{false, traces > 1, options.show > 0, options.by_key, options.fail_on} {}

  /// Tells whether it failed or has an error.
  bool add(const run::TraceResult& result, Page& page) {
    constexpr std::size_t kLongestText = 60'000;
    const report::Status status = report::status_of(result, style_.fail_on);
    page.status = std::max(page.status, status);
    if (result.error) page.errors.push_back(*result.error);
    overview_.add(result);
    rows_ += result.rows;
    failed_ += status == report::Status::Violated ? 1 : 0;
    faulty_ += status == report::Status::Failed ? 1 : 0;
    tally_ = report::tally_words(result);
    const auto now = std::chrono::steady_clock::now();
    if (page.text.size() < kLongestText) {
      page.text += report::as_text(plan_, {result, now - start_}, style_);
      page.text += result.error ? *result.error + "\n\n" : "\n";
    }
    return status >= report::Status::Violated;
  }
  void start_trace() { start_ = std::chrono::steady_clock::now(); }

  [[nodiscard]] std::string overview() const {
    return overview_.traces() > 1 ? report::as_text(plan_, overview_, style_) + "\n" : "";
  }

  [[nodiscard]] std::string summary() const {
    const auto traces = static_cast<std::int64_t>(overview_.traces());
    std::string text = tally_;
    if (traces > 1) {
      text = fmt::format("{}: {} failed, {} passed", report::counted(traces, "trace"),
                         report::grouped(failed_), report::grouped(traces - failed_ - faulty_));
      if (faulty_ > 0) text += fmt::format(", {} with an error", report::grouped(faulty_));
    }
    if (const std::string words = report::omission_words(overview_.omissions()); !words.empty()) {
      text += " · " + words;
    }
    const bool is_partial = traces == 1 && faulty_ == 1;
    return text + (is_partial ? " · partial: stopped after " : " · ") +
           report::counted(rows_, "row");
  }

 private:
  const run::Plan& plan_;
  report::Style style_;
  report::Overview overview_;
  std::chrono::steady_clock::time_point start_;
  std::int64_t rows_ = 0;
  std::int64_t failed_ = 0;
  std::int64_t faulty_ = 0;
  std::string tally_;
};

/// A TraceView with plots.
std::string drawn_json(const Easel& easel, const Input& input, Checked& checked,
                       const Options& options, std::size_t bytes) {
  const Probes& probes = easel.probes;
  const std::size_t least_for_slice = 8 + 2 * probes.signals.size() + probes.probes.size() / 2;
  const Excerpts excerpts = excerpts_of(easel.plan, checked.result);
  Drawing drawing = draw(easel, input, checked.result, excerpts,
                         std::min(options.slices, bytes / least_for_slice));
  note_gaps(easel, drawing, options, checked);
  return trace_json(easel, checked, excerpts, std::move(drawing), bytes);
}

/// Writes Page.traces and Page.unlisted, and gives the summary.
std::string add_traces(JsonWriter& json, const logic::Spec& spec, const Probes& probes,
                       const std::vector<Input>& inputs, const Options& options, Page& page) {
  const pipeline::Checker checker = compile_check(spec, options);
  const pipeline::Checker compiled = compile_probes(probes, options.compile);
  Options quiet = options;
  quiet.reading.notify = {};
  quiet.reading.choice.where = checker.where;
  const Easel easel{checker.plan, probes, compiled, quiet};

  Totals totals(checker.plan, options, inputs.size());
  std::vector<Checked> checks;
  std::vector<Tenant> tenants;
  for (const Input& input : inputs) {
    totals.start_trace();
    const Checked& checked = checks.emplace_back(check_input(spec, checker, input, options));
    tenants.push_back({totals.add(checked.result, page), brief_json(easel, checked).size() + 1});
  }

  auto failed = std::ranges::count_if(tenants, &Tenant::has_failed);
  Room room(options.bytes - std::min(options.bytes, json.size()), std::move(tenants));
  std::map<std::size_t, std::string> views;
  for (const std::size_t i : room.listed()) {
    const std::optional<std::size_t> bytes = room.offer();
    views[i] = bytes ? drawn_json(easel, inputs[i], checks[i], options, *bytes)
                     : brief_json(easel, checks[i]);
    room.take(views[i].size() + 1);
  }
  json.key("traces").list(views, [&](const auto& view) { json.raw(view.second); });
  if (views.size() < inputs.size()) {
    failed -= std::min(failed, std::ssize(views));
    json.key("unlisted").open('{').key("traces").integer(std::ssize(inputs) - std::ssize(views));
    json.key("failed").integer(failed).close('}');
  }
  page.text = totals.overview() + page.text;
  return totals.summary();
}

}  // namespace

Page make_page(const logic::Spec& spec, const std::vector<Input>& inputs, const Options& options) {
  const bool narrows = narrows_to_key(spec, options);
  const Probes probes = probes_of(spec, narrows);
  Page page{.title = spec.source.name};
  if (inputs.size() == 1) page.title += " on " + report::trace_name(inputs[0].path);
  JsonWriter json;
  json.open('{').key("version").integer(1).key("spec").text(spec.source.name);
  json.key("end").text(options.end == End::Open ? "open" : "closed");
  if (narrows) json.key("key").text(options.key.value());
  write_properties(json.key("properties"), spec, probes);
  if (inputs.empty()) json.key("traces").raw("[]");
  const std::string summary =
      inputs.empty() ? "" : add_traces(json, spec, probes, inputs, options, page);
  json.key("summary").text(summary).close('}');
  page.json = std::move(json).take();
  return page;
}

}  // namespace vigil::view
