#include "vigil/host/vet.h"

#include <optional>
#include <string>
#include <utility>

#include "vigil/pipeline/functions.h"
#include "vigil/pipeline/plan.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"

namespace vigil::host {
namespace {

/// The first interval with a bound that has a unit, or that lacks one. Zero needs none.
std::optional<Span> find_bound(const logic::Spec& spec, bool with_unit) {
  const auto fits = [&](const logic::Bound& bound) {
    return bound.length.amount.billionths != 0 && bound.length.unit.has_value() == with_unit;
  };
  for (const logic::Interval& interval : spec.graph.intervals()) {
    if (fits(interval.lower) || (interval.upper && fits(*interval.upper))) return interval.span;
  }
  return std::nullopt;
}

/// There is no trace to learn the clock from, so the specification alone settles it.
trace::TimeBase clock_of(const logic::Spec& spec, Compilation& compilation) {
  using Kind = trace::TimeBase::Kind;
  const trace::ClockRequest& request = spec.clock;
  if (request.source == trace::ClockRequest::Source::Rows) return {};

  trace::TimeBase clock{.kind = request.format.empty() ? Kind::Numbers : Kind::Dates,
                        .field = request.fields.empty() ? "time" : request.fields.front(),
                        .unit = request.unit};
  if (!clock.unit && (clock.kind == Kind::Dates || find_bound(spec, true))) {
    clock.unit = trace::TimeUnit::Nanosecond;
  }
  if (clock.unit) clock.ticks_per_number = trace::nanoseconds_in(*clock.unit);
  if (clock.kind == Kind::Dates || clock.unit == request.unit) return clock;

  Diagnostic doubt{Diagnostic::Severity::Warning, std::nullopt,
                   "the clock has no unit, so a row's time is taken to be in nanoseconds",
                   "declare it, as in 'time ts in ms;'"};
  if (const std::optional<Span> bare = find_bound(spec, false)) {
    doubt = {Diagnostic::Severity::Error, bare,
             "this bound has no unit, though others do, and the clock's is not known", doubt.help};
  }
  report(doubt, spec.source, compilation);
  return clock;
}

/// One at a time, so that an interval that does not suit the clock gets its own place.
void check_intervals(const logic::Spec& spec, const run::Plan& plan, const trace::TimeBase& clock,
                     Compilation& compilation) {
  for (std::size_t i = 0; i < plan.intervals.size(); ++i) {
    try {
      run::bind_intervals({plan.intervals[i]}, clock);
    } catch (const trace::Error& error) {
      const Position place = position_of(spec.source, spec.graph.intervals()[i].span.begin);
      compilation.errors.push_back({error.what(), place.line, place.column});
    }
  }
}

void supply_externs(logic::Spec& spec, const Functions& functions, Compilation& compilation) {
  if (const std::vector<Span> python = pipeline::python_in(spec).spans; !python.empty()) {
    return report({Diagnostic::Severity::Error, python.front(), "the library does not run Python",
                   "declare an 'extern' function, which the host supplies"},
                  spec.source, compilation);
  }
  for (logic::Function& function : spec.functions) {
    const auto found = functions.find(function.name);
    if (found != functions.end() && found->second) {
      pipeline::supply(function, found->second);
      continue;
    }
    report({Diagnostic::Severity::Error, function.span,
            "the host does not supply the function '" + function.name + "'"},
           spec.source, compilation);
  }
}

}  // namespace

void report(const Diagnostic& diagnostic, const Source& source, Compilation& compilation) {
  Error error{render(diagnostic, source)};
  error.text.pop_back();
  if (diagnostic.span) {
    const Position position = position_of(source, diagnostic.span->begin);
    error.line = position.line;
    error.column = position.column;
  }
  const bool is_error = diagnostic.severity == Diagnostic::Severity::Error;
  (is_error ? compilation.errors : compilation.warnings).push_back(std::move(error));
}

check::Options options_for(const std::vector<Setting>& settings) {
  check::Options options;
  options.allow_python = true;  // `vet` refuses it, in words that suit a library.
  for (const Setting& setting : settings)
    options.settings.emplace_back(setting.name, setting.value);
  return options;
}

trace::TimeBase vet(logic::Spec& spec, const Functions& functions, Compilation& compilation) {
  const run::Plan plan = pipeline::plan_of(spec);
  trace::TimeBase clock = clock_of(spec, compilation);
  check_intervals(spec, plan, clock, compilation);
  supply_externs(spec, functions, compilation);
  return clock;
}

}  // namespace vigil::host
