#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "vigil/report/entry.h"
#include "vigil/report/explain.h"
#include "vigil/report/keys.h"
#include "vigil/report/outline.h"
#include "vigil/report/places.h"
#include "vigil/report/report.h"
#include "vigil/report/shares.h"
#include "vigil/report/text_parts.h"
#include "vigil/report/violation_text.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

using Lines = std::vector<std::string>;
using trace::printable;

constexpr int kBold = 1;
constexpr int kRed = 31;
constexpr int kGreen = 32;
constexpr int kYellow = 33;

std::string painted(const std::string& text, int code, const Style& style) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
}

std::size_t characters_in(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// Whether its rows are a range of lines. Other files may have rows between two of a merged trace.
bool is_in_one_place(const run::TraceResult& trace, const run::Finding& finding) {
  return trace.files.empty() &&
         trace::file_of(finding.at.line) == trace::file_of(finding.last->line);
}

std::string place_of(const run::TraceResult& trace, const run::Finding& finding) {
  std::string place = file_and_line(trace, finding.at.line);
  if (!finding.last || finding.last->line == finding.at.line || !is_in_one_place(trace, finding)) {
    return place;
  }
  return fmt::format("{}-{}", place, trace::line_in_file(finding.last->line));
}

Lines entry_of(const run::TraceResult& trace, const run::Property& property,
               const run::Finding& finding, const Explanation& explanation) {
  Lines lines(explanation.sentence.begin(), explanation.sentence.end());
  if (property.per && !property.root)
    lines.insert(lines.begin(), "for " + key_words(*property.per, finding.key) + ":");
  if (!explanation.scope.empty()) {
    lines.back() += ";";
    lines.emplace_back(explanation.scope);
  }
  const std::int64_t others = finding.count - 1;
  if (others == 0) return lines;
  const std::string next = others == 1 ? "the next row" : "the next " + counted(others, "row");
  const bool names_last = finding.last && !is_in_one_place(trace, finding);
  lines.push_back(
      fmt::format("({} failed too{})", finding.last ? next : counted(others, "later row"),
                  names_last ? ", up to " + line_words(trace, finding.last->line) : ""));
  return lines;
}

/// The place stands in a margin of this width.
void add_entry(std::string place, std::size_t width, const Lines& entry, Lines& lines) {
  for (const std::string& line : entry) {
    lines.push_back(place + std::string(width - characters_in(place), ' ') + line);
    place.clear();
  }
}

std::string indented(const Lines& lines, const std::string& margin) {
  std::string text;
  for (const std::string& line : lines) text += margin + line + "\n";
  return text;
}

void add_violations(const run::Plan& plan, const run::TraceResult& trace, std::size_t i,
                    Lines& lines) {
  const run::PropertyResult& result = trace.properties[i];
  std::size_t width = 0;
  for (const run::Finding& finding : result.shown) {
    width = std::max(width, characters_in(place_of(trace, finding)) + 2);
  }
  Lines helps;
  const auto add_help = [&](std::string_view help) {
    const std::string line = fmt::format("help: {}", help);
    if (!help.empty() && std::ranges::count(helps, line) == 0) helps.push_back(line);
  };
  std::int64_t rest = result.violations;
  Explainer explainer(plan, trace, i);
  for (const run::Finding& finding : result.shown) {
    const Explanation& explanation = explainer.explain(finding);
    add_entry(place_of(trace, finding), width,
              entry_of(trace, plan.properties[i], finding, explanation), lines);
    add_help(explanation.help);
    rest -= finding.count;
  }
  if (result.shown.empty()) {
    lines.push_back("the first is at " + file_and_line(trace, result.first->at.line));
  } else if (rest > 0) {
    lines.push_back(fmt::format("and {} more (see --show and --all)", grouped(rest)));
  }
  if (result.at_end > 0) add_help(help_with_end(trace));
  lines.insert(lines.end(), helps.begin(), helps.end());
}

void add_keys(const run::TraceResult& trace, const run::Keying& keying,
              const run::PropertyResult& result, Lines& lines) {
  constexpr std::size_t kMostKeys = 10;
  const std::size_t count = std::min(result.keys.size(), kMostKeys);
  lines.push_back(
      fmt::format("{} with violations{}:", counted(std::ssize(result.keys), "key"),
                  count < result.keys.size() ? fmt::format(", the worst {}", count) : ""));
  const std::size_t width = grouped(result.keys.front().violations).size() + 2;
  for (const run::KeyCount& key : std::span(result.keys).first(count)) {
    lines.push_back(fmt::format("{:>{}} for {}, first on {}", grouped(key.violations), width,
                                key_words(keying, key.key), line_words(trace, key.first.line)));
  }
}

std::string mark_of(const run::PropertyResult& result, const Style& style) {
  if (result.verdict == Verdict::Violated) return painted("✗", kRed, style);
  const int colour = failed_on(result, style.fail_on) != nullptr ? kRed : kYellow;
  if (result.verdict != Verdict::Holds) return painted("?", colour, style);
  return result.is_vacuous() ? painted("!", colour, style) : painted("✓", kGreen, style);
}

std::string clock_text(const trace::TimeBase& clock) {
  if (clock.kind == trace::TimeBase::Kind::Rows) return "time counted in rows";
  const std::string name = "clock: " + printable(clock.field);
  return clock.unit ? fmt::format("{} in {}", name, trace::symbol(*clock.unit)) : name;
}

}  // namespace

std::string heading_of(const std::string& name, const run::PropertyResult& result,
                       const Style& style) {
  return fmt::format("{} {}  ", mark_of(result, style), painted(printable(name), kBold, style));
}

std::string last_line_of(const run::Plan& plan, const Timed& timed, const Style& style) {
  const run::TraceResult& trace = timed.result;
  std::string text = tally_words(trace) + " · ";
  const auto failed = std::ranges::count_if(trace.properties, [&](const auto& result) {
    return failed_on(result, style.fail_on) != nullptr;
  });
  if (failed > 0) text += fmt::format("{} failed by --fail-on · ", failed);
  if (const std::string left_out = omission_words(trace.omissions); !left_out.empty()) {
    text += left_out + " · ";
  }
  if (trace.stopped_at) {
    const bool in_silence = std::ranges::any_of(trace.properties, [](const auto& result) {
      return result.verdict == Verdict::Violated && result.first->in_silence;
    });
    return fmt::format("{}partial: --fail-fast stopped {} {}", text,
                       in_silence ? "in the silence after" : "at",
                       line_words(trace, *trace.stopped_at));
  }
  if (trace.error) return text + "partial: stopped after " + counted(trace.rows, "row");
  const double seconds = std::chrono::duration<double>(timed.elapsed).count();
  text += counted(trace.rows, "row");
  if (!trace.files.empty()) text += " of " + counted(std::ssize(trace.files), "file");
  text += " in ";
  text += seconds < 1 ? fmt::format("{:.0f} ms", seconds * 1000) : fmt::format("{:.1f} s", seconds);
  return plan.schema.clock.needed && trace.rows > 0 ? text + " · " + clock_text(trace.clock) : text;
}

std::string tally_words(const run::TraceResult& trace) {
  Lines counts;
  const auto tally = [&](std::optional<Verdict> verdict, const char* one, const char* several) {
    const auto n = std::ranges::count(trace.properties, verdict, &run::PropertyResult::verdict);
    if (n > 0) counts.push_back(fmt::format("{} {}", n, n == 1 ? one : several));
  };
  tally(Verdict::Violated, "violated", "violated");
  tally(Verdict::Inconclusive, "inconclusive", "inconclusive");
  tally(std::nullopt, "unknown", "unknown");
  tally(Verdict::Holds, "holds", "hold");
  return fmt::format("{}", fmt::join(counts, ", "));
}

Entry entry_for(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                const run::Finding& finding) {
  Explainer explainer(plan, trace, property);
  const Explanation& explanation = explainer.explain(finding);
  Entry entry{place_of(trace, finding),
              entry_of(trace, plan.properties[property], finding, explanation),
              explanation.deadline};
  if (!explanation.help.empty()) entry.lines.push_back(fmt::format("help: {}", explanation.help));
  for (const Citation& citation : explanation.rows) entry.cited.push_back(citation.row->position);
  return entry;
}

std::string details_of(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                       const Style& style, const std::string& margin) {
  const run::Property& stated = plan.properties[property];
  const run::PropertyResult& result = trace.properties[property];
  const bool violated = result.verdict == Verdict::Violated;
  Lines lines;
  if (violated || result.derivation) lines.push_back(printable(stated.text));
  if (const auto share = stated.probability ? share_of(result) : std::nullopt) {
    lines.push_back(confidence_words(*share, *stated.probability));
  }
  // Under an upper bound, it is the obligations that were met that are too many.
  const bool wants_many =
      !stated.probability || stated.probability->relation >= ShareBound::Relation::AtLeast;
  if (violated && wants_many && result.first) add_violations(plan, trace, property, lines);
  if (!result.keys.empty()) add_keys(trace, *stated.per, result, lines);
  if (const auto rest = style.by_key && stated.per ? not_counted_by_key(result) : 0; rest > 0) {
    lines.push_back(fmt::format("not counted by key: {} from a run without --by-key",
                                counted(rest, "violation")));
  }
  if (result.derivation) {
    lines.emplace_back("scope by scope:");
    add_outline({plan, trace, stated.root.value()}, *result.derivation, {}, "  ", lines);
  }
  if (const char* word = failed_on(result, style.fail_on)) {
    lines.push_back(fmt::format("this fails the check, by --fail-on {}", word));
  }
  return indented(lines, margin);
}

std::string as_text(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                    const run::Finding& finding, const Style& style) {
  const run::Property& stated = plan.properties[property];
  const std::string place = place_of(trace, finding);
  Lines lines{printable(stated.text)};
  if (style.explains) {
    Explainer explainer(plan, trace, property);
    const Explanation& explanation = explainer.explain(finding);
    add_entry(place, characters_in(place) + 2, entry_of(trace, stated, finding, explanation),
              lines);
    if (!explanation.help.empty()) lines.push_back(fmt::format("help: {}", explanation.help));
  } else {
    lines.push_back("at " + place +
                    (stated.per ? ", for " + key_words(*stated.per, finding.key) : ""));
  }
  // One failure does not violate a bound on their share.
  return fmt::format("{} {}  {}\n{}",
                     stated.probability ? painted("!", kYellow, style) : painted("✗", kRed, style),
                     painted(printable(stated.name), kBold, style),
                     stated.probability ? "one obligation failed" : "violated",
                     indented(lines, "    "));
}

std::string as_text(const run::Plan& plan, const Timed& timed, const Style& style) {
  const run::TraceResult& trace = timed.result;
  // The error says all there is to say.
  if (std::ranges::none_of(trace.properties,
                           [](const auto& result) { return result.verdict.has_value(); }))
    return "";
  std::string text = style.heading ? painted(trace_name(trace.path), kBold, style) + "\n" : "";
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    text += heading_of(plan.properties[i].name, trace.properties[i], style) +
            verdict_words(plan, trace, i) + "\n";
    text += details_of(plan, trace, i, style, "    ");
  }
  return text + "\n" + last_line_of(plan, timed, style) + "\n";
}

std::string as_text(const run::Plan& plan, const Overview& overview, const Style& style) {
  constexpr std::size_t kMostNamed = 5;
  std::string text = painted(fmt::format("Summary of {} traces",
                                         grouped(static_cast<std::int64_t>(overview.traces()))),
                             kBold, style) +
                     "\n";
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    text += painted(printable(plan.properties[i].name), kBold, style) + "\n";
    for (const Overview::Standing standing : Overview::kStandings) {
      std::vector<std::string> paths = overview.paths(i, standing);
      if (paths.empty()) continue;
      const std::int64_t count = std::ssize(paths);
      paths.resize(std::min(paths.size(), kMostNamed));
      for (std::string& path : paths) path = trace_name(path);
      const std::int64_t more = count - std::ssize(paths);
      text +=
          fmt::format("    {} on {}: {}{}\n", name_of(standing), grouped(count),
                      fmt::join(paths, ", "), more > 0 ? " and " + grouped(more) + " more" : "");
    }
  }
  const std::string left_out = omission_words(overview.omissions());
  return left_out.empty() ? text : text + "\nIn all: " + left_out + "\n";
}

}  // namespace vigil::report
