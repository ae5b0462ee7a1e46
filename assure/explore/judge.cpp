#include "vigil/explore/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "vigil/diagnostics/joined.h"
#include "vigil/explore/trail.h"
#include "vigil/report/explain.h"
#include "vigil/report/report.h"
#include "vigil/run/bind.h"
#include "vigil/run/session.h"
#include "vigil/trace/printable.h"

namespace vigil::explore {
namespace {

using runner::EndingKind;

struct Counter : run::Listener {
  explicit Counter(std::size_t properties) : violations(properties) {}

  void failed(const run::Failure& failure) override {
    violations[failure.property] += failure.copies;
  }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    if (!fault) fault = Fault{property, row, std::string(why)};
  }

  struct Fault {
    std::size_t property;
    RowNumber row;
    std::string why;
  };
  std::vector<std::int64_t> violations;
  std::optional<Fault> fault;
};

pipeline::Checker checker_for(const logic::Spec& spec) {
  if (spec.where) throw Error("a path is judged on all of its events, so --where does not apply");
  for (const logic::Function& function : spec.functions) {
    if (function.code) continue;
    throw Error(fmt::format("{}: nothing supplies this function",
                            trace::printable(place_at(spec.source, function.span.begin))));
  }
  if (spec.properties.empty()) return {};
  // Paths are short, so tuning the code would not repay its time.
  return pipeline::compile(spec, {.input_bytes = 0, .advances = true});
}

bool is_fault(EndingKind kind) {
  return kind != EndingKind::Done && kind != EndingKind::StepBound &&
         kind != EndingKind::SizeBound && kind != EndingKind::Assumed;
}

/// With no row, nothing is found and no condition holds; so `always` is true, and `eventually` not.
bool holds_on_no_row(const logic::Graph& graph, logic::NodeId root) {
  std::vector<bool> truths(index(root) + 1);
  for (std::size_t i = 0; i < truths.size(); ++i) {
    const logic::Node& node = graph[static_cast<logic::NodeId>(i)];
    const auto operand = [&](std::size_t n) -> bool { return truths[index(node.operands[n])]; };
    const auto* literal = std::get_if<logic::Literal>(&node.detail);
    switch (node.op) {
      case logic::Op::Literal: truths[i] = *literal == logic::Literal(true); break;
      case logic::Op::Not: truths[i] = !operand(0); break;
      case logic::Op::And: truths[i] = operand(0) && operand(1); break;
      case logic::Op::Or: truths[i] = operand(0) || operand(1); break;
      case logic::Op::Iff: truths[i] = operand(0) == operand(1); break;
      case logic::Op::Whole: truths[i] = operand(0); break;
      default: break;
    }
  }
  return truths.back();
}

/// Whether it asks outright for something to happen. A trace with no row is no evidence, and
/// `check` lets it pass; but a path that ends with no event has shown that nothing happens.
bool needs_an_event(const logic::Spec& spec, std::size_t which) {
  const logic::Property& property = spec.properties[which];
  return !property.claim && property.at == logic::Property::At::FirstRow && !property.trigger &&
         property.scope.kind == logic::Scope::Kind::Globally && !property.per &&
         !property.probability && !holds_on_no_row(spec.graph, property.demand.node);
}

Finding undecided(const run::Plan& plan, const Counter::Fault& fault) {
  return {Finding::Kind::Undecided,
          trace::printable(fmt::format(
              "{} cannot be judged at events:{}: {}", plan.properties[fault.property].name,
              fault.row + 1,
              fault.why.empty() ? "a regular expression met its match limit" : fault.why))};
}

std::vector<std::string> lines_in(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace

Judge::Judge(const logic::Spec& spec, const runner::Setup& setup, const std::string& event_field)
    : spec_(spec),
      setup_(setup),
      event_field_(event_field),
      clock_(clock_for(spec)),
      checker_(checker_for(spec)),
      sources_(spec.properties.empty() ? decltype(sources_)() : pipeline::sources_of(spec, names_)),
      row_(checker_.plan.schema, sources_),
      rows_(names_, clock_, event_field),
      triggered_(spec.properties.size()) {
  try {
    ranges_ = run::bind_intervals(checker_.plan.intervals, clock_);
  } catch (const trace::Error& error) {
    throw Error(error.what());
  }
}

const std::string& Judge::feature_of(const runner::Path& path, runner::TaskId task) const {
  return setup_.entries.at(path.tasks.at(task).entry).feature;
}

template <class Read, class Advance>
std::optional<Finding> Judge::feed(const runner::Path& path, Read read, Advance advance) {
  const bool counts_rows = clock_.kind == trace::TimeBase::Kind::Rows;
  const auto since_first = [&](std::int64_t time) {
    return std::min(time - path.events.front().time, kNever - 1);
  };
  RowNumber row = 0;
  for (const runner::Event& event : path.events) {
    std::optional<std::string> fault =
        rows_.load(event, feature_of(path, event.task), path.tasks[event.task].name);
    if (!fault) fault = row_.load(rows_.values());
    if (fault) {
      return Finding{Finding::Kind::BadValue,
                     at_place(event.place, fmt::format("event {}, {}", trace::excerpt(event.name),
                                                       trace::printable(*fault)))};
    }
    const Ticks time = counts_rows ? row : since_first(event.time);
    const std::int64_t line = row + 1;
    read(trace::Batch{1, row++, row_.columns(), &time, &line});
  }
  if (!counts_rows && row > 0 && path.time > path.events.back().time) {
    advance(since_first(path.time));
  }
  return std::nullopt;
}

std::optional<Finding> Judge::judge(const runner::Path& path) {
  for (const runner::Event& event : path.events) {
    if (!events_.contains(event.name)) events_.emplace(event.name);
  }
  if (!path.events.empty()) latest_start_ = std::max(latest_start_, path.events.front().time);
  if (is_fault(path.ending.kind)) return Finding{Finding::Kind::Fault, ending_words(path)};
  const std::vector<run::Property>& properties = checker_.plan.properties;
  if (properties.empty()) return std::nullopt;

  const std::unique_ptr<run::Monitor> monitor = checker_.engine(ranges_);
  Counter counter(properties.size());
  std::optional<Finding> finding = feed(
      path, [&](const trace::Batch& batch) { monitor->read(batch, counter); },
      [&](Ticks now) { monitor->advance(now, counter); });
  if (finding) return finding;
  const bool is_whole = path.ending.kind == EndingKind::Done;
  const std::vector<std::int64_t> triggers =
      monitor->finish(is_whole ? Ending::Closed : Ending::Best, counter);
  if (counter.fault) return undecided(checker_.plan, *counter.fault);

  const bool is_silent = is_whole && path.events.empty();
  silent_paths_ += is_silent ? 1 : 0;
  for (std::size_t i = 0; i < properties.size(); ++i) {
    if (triggers[i] > 0 && path.ending.kind != EndingKind::Assumed) triggered_[i] = true;
    const std::optional<ShareBound>& share = properties[i].probability;
    if (share && !is_whole) continue;
    const Verdict verdict =
        verdict_on({counter.violations[i], 0, triggers[i]}, share ? &*share : nullptr);
    if (verdict != Verdict::Violated && !(is_silent && needs_an_event(spec_, i))) continue;
    if (!finding) finding.emplace();
    finding->violations.push_back({properties[i].name});
  }
  return finding;
}

void Judge::explain(const runner::Path& path, Finding& finding) {
  if (finding.kind != Finding::Kind::Violation) return;
  const run::Plan& plan = checker_.plan;
  run::TraceResult trace{.path = "events", .clock = clock_};
  if (!path.events.empty()) {
    trace.clock.origin = {trace::Int128{path.events.front().time} * trace::Decimal::kOne /
                          clock_.ticks_per_number};
  }
  const run::Options options;
  run::Session session(plan, checker_.engine, options, trace);
  feed(
      path, [&](const trace::Batch& batch) { session.read(batch); },
      [&](Ticks now) { session.advance(now); });
  std::move(session).conclude(path.ending.kind == EndingKind::Done ? End::Closed : End::Open);

  std::vector<std::string> names;
  for (Violation& violation : finding.violations) {
    const auto stated =
        std::ranges::find(plan.properties, violation.requirement, &run::Property::name);
    const auto i = static_cast<std::size_t>(stated - plan.properties.begin());
    violation = {trace::printable(stated->name), trace::printable(stated->text)};
    names.push_back(violation.requirement);
    if (path.events.empty() && needs_an_event(spec_, i)) {
      violation.verdict = "violated, since the path ends with no event";
      continue;
    }
    violation.verdict = report::verdict_words(plan, trace, i);
    violation.explanation = lines_in(report::details_of(plan, trace, i, {}, ""));
    std::erase(violation.explanation, violation.text);
    // The flags of `check` do not apply here.
    std::erase(violation.explanation, fmt::format("help: {}", report::help_with_end(trace)));
    for (std::string& line : violation.explanation) {
      constexpr std::string_view kFlags = " (see --show and --all)";
      if (line.ends_with(kFlags)) line.resize(line.size() - kFlags.size());
    }
  }
  finding.message =
      fmt::format("{} {} violated", fmt::join(names, ", "), names.size() == 1 ? "is" : "are");
}

std::string Judge::json_lines_of(const runner::Path& path) const {
  std::string lines;
  for (const runner::Event& event : path.events) {
    lines += rows_.json_of(event, feature_of(path, event.task), path.tasks[event.task].name) + "\n";
  }
  return lines;
}

}  // namespace vigil::explore
