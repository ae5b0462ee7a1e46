#include "vigil/emit/timing.h"

#include <fmt/format.h>

#include <algorithm>

namespace vigil::emit {
namespace {

using Severity = Diagnostic::Severity;
using trace::Decimal;
using trace::Duration;
using trace::Int128;

Ticks saturated(Int128 ticks) { return static_cast<Ticks>(std::min<Int128>(ticks, INT64_MAX)); }

/// In billionths of a nanosecond, or of the clock's own numbers.
Int128 fine(Decimal amount, Int128 factor) {
  const Int128 beyond_any_trace = Int128{1} << 124;
  return factor > 0 && amount.billionths > beyond_any_trace / factor ? beyond_any_trace
                                                                     : amount.billionths * factor;
}

class Binder {
 public:
  Binder(const logic::Spec& spec, const Options& options, std::vector<Diagnostic>& diagnostics)
      : spec_(spec), options_(options), diagnostics_(diagnostics) {
    tick_ = options.tick.value_or(Duration{{Decimal::kOne}});
    if (!tick_.unit) tick_.unit = spec.clock.unit;
    const bool has_units = std::ranges::any_of(spec.graph.intervals(), [](const auto& interval) {
      return has_unit(interval.lower) || (interval.upper && has_unit(*interval.upper));
    });
    if (!tick_.unit && !counts_rows() && !options.tick && (has_units || has_dates())) {
      tick_.unit = trace::TimeUnit::Nanosecond;
      is_assumed_ = true;
    }
  }

  Timing bind() {
    if (counts_rows() && options_.tick)
      say(Severity::Error, {}, "--tick does not apply to 'time rows'");
    if (is_assumed_ && !options_.main) {
      say(Severity::Warning, {},
          "the clock has no unit, so a row's time is taken to be in nanoseconds",
          "declare it, as in 'time ts in ms;', or pass --tick");
    }
    Timing timing;
    for (const logic::Interval& interval : spec_.graph.intervals())
      timing.ranges.push_back(bind(interval));
    if (counts_rows()) {
      timing.period = 1;
    } else if (spec_.period && spec_.clock.needed) {
      // Rounded down: two times that are each cut to a tick can seem closer than they were.
      const Ticks period = saturated(length(spec_.period->lower, spec_.period->span) / tick());
      if (period > 0) timing.period = period;
    }
    if (tick_.amount.billionths != Decimal::kOne) {
      timing.tick = "ticks of " + trace::to_string(tick_);
    } else if (tick_.unit) {
      timing.tick = trace::symbol(*tick_.unit);
    }
    timing.counts_own_numbers = !is_assumed_ && tick_.amount.billionths == Decimal::kOne &&
                                (!spec_.clock.unit || tick_.unit == spec_.clock.unit);
    return timing;
  }

 private:
  static bool has_unit(const logic::Bound& bound) {
    return bound.length.unit && bound.length.amount.billionths != 0;
  }
  [[nodiscard]] bool counts_rows() const {
    return spec_.clock.source == trace::ClockRequest::Source::Rows;
  }
  [[nodiscard]] bool has_dates() const { return !spec_.clock.format.empty(); }
  [[nodiscard]] Int128 tick() const {
    return fine(tick_.amount, tick_.unit ? trace::nanoseconds_in(*tick_.unit) : 1);
  }

  void say(Severity severity, std::optional<Span> span, std::string message,
           std::string help = "") {
    diagnostics_.push_back({severity, span, std::move(message), std::move(help)});
  }

  Int128 length(const logic::Bound& bound, Span span) {
    const auto& [amount, unit] = bound.length;
    const std::string text = trace::to_string(bound.length);
    if (amount.billionths == 0) return 0;
    if (unit) {
      if (!tick_.unit) {
        say(Severity::Error, span, fmt::format("{} has a unit, but the clock has none", text),
            counts_rows() ? "drop the unit" : "declare it, as in 'time ts in ms;'");
      }
      return fine(amount, trace::nanoseconds_in(*unit));
    }
    if (spec_.clock.unit) return fine(amount, trace::nanoseconds_in(*spec_.clock.unit));
    if (is_assumed_ || has_dates()) {
      // The program of --main learns the unit from its trace.
      say(options_.main && !has_dates() ? Severity::Warning : Severity::Error, span,
          fmt::format("{} has no unit, and the clock's is not known", text),
          has_dates() ? "give the bound a unit" : "declare it, as in 'time ts in ms;'");
    }
    return tick_.unit ? fine(amount, tick() / Decimal::kOne) : amount.billionths;
  }

  /// The ticks at or below the bound, and at or above it.
  std::pair<Int128, Int128> ticks(const logic::Bound& bound, Span span) {
    const Int128 exact = length(bound, span);
    if (exact % tick() == 0) return {exact / tick(), exact / tick()};
    if (!options_.main && !counts_rows()) {
      say(Severity::Warning, span,
          fmt::format("{} is not a whole number of ticks, each {}", trace::to_string(bound.length),
                      trace::to_string(tick_)),
          "a row's time is an integer; pass --tick to count it in finer steps");
    }
    return {exact / tick(), exact / tick() + 1};
  }

  TickRange bind(const logic::Interval& interval) {
    const auto [below, above] = ticks(interval.lower, interval.span);
    TickRange range{saturated(interval.lower.open ? below + 1 : above)};
    if (interval.upper) {
      const auto [last, past] = ticks(*interval.upper, interval.span);
      range.upper = saturated(interval.upper->open ? past - 1 : last);
    }
    return range;
  }

  const logic::Spec& spec_;
  const Options& options_;
  std::vector<Diagnostic>& diagnostics_;
  Duration tick_;
  bool is_assumed_ = false;
};

}  // namespace

Timing timing_of(const logic::Spec& spec, const Options& options,
                 std::vector<Diagnostic>& diagnostics) {
  return Binder(spec, options, diagnostics).bind();
}

}  // namespace vigil::emit
