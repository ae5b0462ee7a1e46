// A proposal as a specification, and a round as a note.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "vigil/mine_miner/proposal.h"
#include "vigil/mine_rule/english.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

constexpr std::size_t kCommentWidth = 100;
constexpr std::size_t kMostNamed = 8;

std::string count_words(std::uint64_t count) {
  return report::grouped(static_cast<std::int64_t>(count));
}
std::string count_words(std::uint64_t count, std::string_view noun) {
  return report::counted(static_cast<std::int64_t>(count), noun);
}

/// The one way for text to reach a comment, so that nothing from a trace can end it.
std::string comment_lines(std::string_view raw, std::string_view first = "# ",
                          std::string_view later = "#   ") {
  const std::string safe = trace::printable(raw);
  std::string lines;
  std::string_view lead = first;
  for (std::string_view rest = safe; !rest.empty(); lead = later) {
    std::size_t end = rest.size();
    if (lead.size() + end > kCommentWidth) {
      end = rest.rfind(' ', kCommentWidth - lead.size());
      if (end == std::string_view::npos) end = std::min(rest.find(' '), rest.size());
    }
    lines.append(lead).append(rest.substr(0, end)) += '\n';
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return lines;
}

std::string some_names(const std::vector<std::string>& names, std::size_t most = kMostNamed) {
  if (names.size() <= most + 1) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(std::span(names).first(most), ", "),
                     count_words(names.size() - most));
}

std::string origin_words(const Proposal& proposal) {
  std::vector<std::string> names;
  names.reserve(proposal.traces.size());
  for (const std::string& trace : proposal.traces) names.push_back(report::trace_name(trace));
  std::string traces = some_names(names);
  if (names.size() > 1 && traces.size() > kCommentWidth / 2)
    traces = count_words(names.size(), "trace");
  return count_words(proposal.rows, "row") + " of " + traces;
}

std::string left_out_lines(const Proposal& proposal) {
  std::vector<std::pair<std::string, std::vector<std::string>>> by_reason;
  for (const Proposal::Field& field : proposal.fields) {
    if (field.role <= Role::Key) continue;
    const std::string reason(field.reason.empty() ? to_string(field.role) : field.reason);
    auto group = std::ranges::find(by_reason, reason, [](const auto& each) { return each.first; });
    if (group == by_reason.end()) group = by_reason.insert(group, {reason, {}});
    group->second.push_back(field.name);
  }
  if (by_reason.empty()) return "";
  std::string lines = comment_lines("Fields left out (--keep FIELD takes one in):");
  for (std::size_t i = 0; i < by_reason.size(); ++i) {
    if (i == kMostNamed && by_reason.size() > i + 1) {
      return lines + comment_lines("and others, which --format json lists", "#   ");
    }
    const auto& [reason, names] = by_reason[i];
    lines += comment_lines(some_names(names) + ": " + reason, "#   ", "#     ");
  }
  return lines;
}

std::string header_of(const Proposal& proposal) {
  const std::size_t shown = proposal.entries.size();
  std::string text =
      comment_lines(shown == 0 ? "No rule was found in " + origin_words(proposal) + "."
                               : "Mined from " + origin_words(proposal) + ".");
  if (proposal.more > 0) {
    text += comment_lines(
        fmt::format("The best {} of {}; --top all gives {} more.", count_words(shown),
                    count_words(shown + proposal.more, "rule"), count_words(proposal.more)));
  }
  if (!proposal.rounds.empty()) {
    std::size_t refuted = 0;
    for (const Round& round : proposal.rounds) refuted += round.refuted.size();
    text += comment_lines(fmt::format("{} of validation refuted {}.",
                                      count_words(proposal.rounds.size(), "round"),
                                      count_words(refuted, "candidate")));
  }
  const auto broken = std::ranges::count_if(
      proposal.entries, [](const Entry& entry) { return !entry.rule.measures.is_exact(); });
  if (broken > 0) {
    text += comment_lines(fmt::format("Some rows break {}: vigil check reports them as violations.",
                                      report::counted(broken, "rule")));
  }
  if (proposal.needs_sort && shown > 0)
    text += comment_lines("Rows were out of order, so check with --sort.");
  if (proposal.has_chosen_rows && shown > 0) {
    text += comment_lines("Rows were chosen, so check with the same --where, --from and --to.");
  }
  for (const std::vector<std::string>& key : proposal.keys) {
    text += comment_lines(fmt::format("Key: {}", fmt::join(key, ", ")));
  }
  return text + left_out_lines(proposal);
}

/// To three significant digits, with no exponent.
std::string measure_words(double value) {
  if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value);
  const int places =
      std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 9);
  std::string text = fmt::format("{:.{}f}", value, places);
  if (places > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

/// Rounded down, so that only an unbroken rule shows 1.
std::string confidence_words(const Measures& measures) {
  if (measures.is_exact()) return "1";
  return measure_words(std::min(0.999, std::floor(measures.confidence() * 1000 + 1e-9) / 1000));
}

std::string breach_words(const Breach& breach) {
  return fmt::format("{}:{}  {}", report::trace_name(breach.path), breach.line, breach.why);
}

std::string standing_words(const Entry& entry) {
  switch (entry.standing) {
    case Standing::Confirmed:
      return "Confirmed " + count_words(entry.confirmations, "time") + " by other traces.";
    case Standing::Untriggered: return "Not confirmed: the other traces never triggered it.";
    default: return "Not validated: it was found once the last traces had joined.";
  }
}

}  // namespace

std::string measures_words(const Rule& rule) {
  const Measures& measures = rule.measures;
  std::string line = fmt::format("support {}, confidence {}, lift {}, leverage {}",
                                 count_words(measures.support), confidence_words(measures),
                                 measure_words(measures.lift), measure_words(measures.leverage));
  if (rule.seen && rule.bound && rule.seen->amount() != rule.bound->amount()) {
    line += "; the tightest bound is " + bound_words(*rule.seen);
  }
  return line;
}

std::string as_spec(const Entry& entry, bool was_validated) {
  const Measures& measures = entry.rule.measures;
  std::string text = comment_lines(measures_words(entry.rule));
  if (was_validated) text += comment_lines(standing_words(entry));
  if (!measures.is_exact()) {
    text += comment_lines("Broken " + count_words(measures.triggers - measures.support, "time") +
                          (entry.breaches.empty() ? "." : ":"));
    for (const Breach& breach : entry.breaches) {
      text += comment_lines(breach_words(breach), "#   ", "#     ");
    }
    const std::uint64_t unnamed = measures.triggers - measures.support - entry.breaches.size();
    if (unnamed > 0 && !entry.breaches.empty())
      text += "#   and " + count_words(unnamed) + " more\n";
  }
  return text + entry.requirement;
}

std::string as_nothing_found(const Proposal& proposal) {
  std::string text = header_of(proposal);
  for (std::size_t line = 0; line < text.size(); line = text.find('\n', line) + 1) {
    text.erase(line, std::string_view("# ").size());
  }
  return text;
}

std::string as_spec(const Proposal& proposal) {
  std::string text = header_of(proposal);
  if (proposal.entries.empty()) return text;
  if (!proposal.declarations.empty()) text += "\n" + proposal.declarations;
  for (const Entry& entry : proposal.entries) {
    text += "\n" + as_spec(entry, !proposal.rounds.empty());
  }
  return text;
}

std::string as_text(const Round& round, std::size_t shown) {
  std::string text =
      fmt::format("round {}: {} on {}", round.number, count_words(round.candidates, "candidate"),
                  count_words(round.traces, "trace"));
  for (const auto& [name, count] : round.counts) text += ", " + count_words(count) + " " + name;
  text += fmt::format(": {} refuted, {} confirmed, {} never triggered; now {}, {} new\n",
                      count_words(round.refuted.size()), count_words(round.confirmed),
                      count_words(round.untriggered), count_words(round.rules.size(), "rule"),
                      count_words(round.added));
  shown = std::min(shown, round.refuted.size());
  for (const Entry& entry : std::span(round.refuted).first(shown)) {
    text += "  ✗ " + entry.sentence + "\n";
    for (const Breach& breach : entry.breaches) text += "    " + breach_words(breach) + "\n";
  }
  if (shown > 0 && shown < round.refuted.size()) {
    text += fmt::format("  and {} more, which --format json lists\n",
                        count_words(round.refuted.size() - shown));
  }
  return text;
}

}  // namespace vigil::mine
