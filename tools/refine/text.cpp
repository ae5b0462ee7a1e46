// The report for people: each property, then its parameters, then other forms of it.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "vigil/refine/refine.h"
#include "vigil/refine/words.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::refine {
namespace {

using report::counted;
using trace::printable;

std::size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

class TextReport {
 public:
  TextReport(const Refinement& refinement, bool colour) : all_(refinement), colour_(colour) {}

  std::string write() && {
    for (const Subject& subject : all_.properties) {
      const bool is_used = std::ranges::any_of(all_.parameters, [&](const Refined& refined) {
        return std::ranges::count(refined.parameter.properties, subject.index) > 0;
      });
      if (all_.is_survey || is_used) property(subject);
    }
    if (!all_.is_survey) other_violations();
    line(0, summary());
    return std::move(text_);
  }

 private:
  enum class Paint : std::uint8_t { Bold = 1, Red = 31, Green = 32, Yellow = 33 };

  [[nodiscard]] std::string painted(const std::string& text, Paint paint) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(paint), text) : text;
  }
  [[nodiscard]] std::string mark(bool holds, bool vacuous) const {
    if (!holds) return painted("✗", Paint::Red);
    return vacuous ? painted("!", Paint::Yellow) : painted("✓", Paint::Green);
  }
  void line(std::size_t margin, const std::string& words) {
    text_ += std::string(margin, ' ') + words + "\n";
  }

  [[nodiscard]] std::string standing_words(const Standing& standing) const {
    const std::string failures = fmt::format("{} of {}", report::grouped(standing.violations),
                                             counted(standing.triggers, "trigger"));
    std::string words = standing.violations > 0 ? "holds, though it fails on " + failures : "holds";
    if (standing.vacuous) words = "holds, but vacuously";
    if (!standing.meets_goal) {
      words = standing.violations == 0 ? "violated"
              : standing.violations > standing.triggers
                  ? "violated " + counted(standing.violations, "time")
                  : "violated on " + failures;
    }
    if (standing.pending == 0) return words;
    return fmt::format("{}, with {} pending", words == "holds" ? "not violated" : words,
                       report::grouped(standing.pending));
  }

  /// A parameter that several share stands under the first that is violated.
  [[nodiscard]] std::size_t home_of(const Parameter& parameter) const {
    for (const Subject& subject : all_.properties) {
      if (!subject.standing.meets_goal &&
          std::ranges::count(parameter.properties, subject.index) > 0) {
        return subject.index;
      }
    }
    return parameter.properties.front();
  }

  [[nodiscard]] const std::string& name_at(std::size_t index) const {
    return std::ranges::find(all_.properties, index, &Subject::index)->standing.property;
  }

  void property(const Subject& subject) {
    const Standing& standing = subject.standing;
    line(0,
         fmt::format("{} {}  {}", mark(standing.meets_goal, standing.vacuous),
                     painted(printable(standing.property), Paint::Bold), standing_words(standing)));
    line(4, printable(subject.text));
    bool has_number = false;
    for (const Refined& refined : all_.parameters) {
      const Parameter& parameter = refined.parameter;
      if (std::ranges::count(parameter.properties, subject.index) == 0) continue;
      has_number = true;
      line(0, "");
      if (const std::size_t home = home_of(parameter); home != subject.index) {
        line(2, fmt::format("{}  see {}", painted(printable(parameter.id), Paint::Bold),
                            printable(name_at(home))));
      } else {
        section(refined, subject);
      }
    }
    suggestions(subject, has_number);
    line(0, "");
  }

  void section(const Refined& refined, const Subject& home) {
    const Parameter& parameter = refined.parameter;
    line(2, fmt::format("{}  {}", painted(printable(parameter.id), Paint::Bold),
                        summary_of(all_, refined)));
    const bool is_compared = parameter.role == Role::Threshold || parameter.role == Role::Operand;
    if (!refined.meaning.empty()) {
      line(4, printable(refined.meaning));
    } else if (is_compared) {
      line(4, "It stands in {" + printable(parameter.context) + "}.");
    }
    std::vector<std::string> others;
    for (const std::size_t index : parameter.properties) {
      if (index != home.index) others.push_back(printable(name_at(index)));
    }
    if (!others.empty())
      line(4, fmt::format("Each value must suit {} too.", fmt::join(others, ", ")));
    if (refined.answer.ranges.size() > 1) table(refined);
    if (refined.forced_by) forcing(*refined.forced_by, refined);
    for (const std::string& let : refined.lets) line(4, "→ " + printable(let));
    for (const Sentence& sentence : refined.sentences) {
      const auto subject = std::ranges::find_if(all_.properties, [&](const Subject& one) {
        return one.standing.property == sentence.property;
      });
      if (subject->text == sentence.text) continue;
      line(4, "→ " + (others.empty() ? "" : printable(sentence.property) + ": ") +
                  printable(sentence.text));
    }
  }

  static std::string verdict_words(const Range& range, const Refined& refined) {
    if (!range.holds) return "violated";
    if (!range.vacuous) return "holds";
    if (refined.vacuous_anyway.empty() || range.value != refined.value) return "holds vacuously";
    return printable(
        fmt::format("holds ({} vacuously, as now)", fmt::join(refined.vacuous_anyway, ", ")));
  }

  /// Of a long list, only the ranges around the present value.
  void table(const Refined& refined) {
    constexpr std::ptrdiff_t kMostRanges = 9;
    const std::vector<Range>& ranges = refined.answer.ranges;
    const std::ptrdiff_t here = std::ranges::find_if(ranges, &Range::has_current) - ranges.begin();
    const std::ptrdiff_t count = std::min(kMostRanges, std::ssize(ranges));
    const std::ptrdiff_t first =
        std::clamp<std::ptrdiff_t>(here - (count / 2), 0, std::ssize(ranges) - count);
    const std::span shown(ranges.begin() + first, ranges.begin() + first + count);
    std::size_t width = 0;
    for (const Range& range : shown) {
      width = std::max(width, range_words(range, refined.parameter).size());
    }
    const auto left_out = [&](std::ptrdiff_t number) {
      if (number > 0)
        line(6, fmt::format("… {} (see --format json)", counted(number, "more range")));
    };
    left_out(first);
    for (const Range& range : shown) {
      line(6,
           fmt::format("{} {:<{}}  {}{}{}", mark(range.holds, range.vacuous),
                       range_words(range, refined.parameter), width, verdict_words(range, refined),
                       range.proved ? "" : " (only sampled)", range.has_current ? "  ← now" : ""));
    }
    left_out(std::ssize(ranges) - first - count);
  }

  static std::string row_words(const ForcingRow::Place& place) {
    constexpr std::size_t kMostValues = 6;
    std::vector<std::string> values;
    for (const auto& [name, value] : place.values) {
      if (values.size() < kMostValues)
        values.push_back(printable(fmt::format("{} = {}", name, value)));
    }
    if (place.values.size() > kMostValues) values.emplace_back("…");
    const std::string when =
        place.time.empty() ? fmt::format("row {}", place.row) : "time " + place.time;
    return values.empty() ? when : fmt::format("{} ({})", when, fmt::join(values, ", "));
  }

  void forcing(const ForcingRow& row, const Refined& refined) {
    const FileLine at = file_line_of(all_, row.trace, row.at.line);
    const std::string place = fmt::format("{}:{}  ", report::trace_name(at.path), at.line);
    const bool is_shared = refined.parameter.properties.size() > 1;
    line(4, fmt::format("{}forces the boundary{}{} at {}{}", place,
                        is_shared ? " in " + printable(row.property) : "",
                        row.key.empty() ? "" : ", for the key " + printable(row.key) + ",",
                        row_words(row.at), row.decider || row.origin ? "," : ""));
    const auto add = [&](const ForcingRow::Place& other, const char* link, const char* verb,
                         const char* stop) {
      const FileLine then = file_line_of(all_, row.trace, other.line);
      line(4 + width_of(place),
           fmt::format("{} line {}{} {} at {}{}", link, then.line,
                       then.path == at.path ? "" : " of " + report::trace_name(then.path), verb,
                       row_words(other), stop));
    };
    if (row.decider) add(*row.decider, "as", "shows", row.origin ? "," : "");
    if (row.origin) add(*row.origin, "and", "has its value", "");
  }

  void suggestions(const Subject& subject, bool has_number) {
    const bool holds = subject.standing.meets_goal;
    bool is_first = true;
    for (const Suggestion& suggestion : all_.suggestions) {
      if (suggestion.property != subject.standing.property) continue;
      if (std::exchange(is_first, false)) {
        line(0, "");
        line(2, holds ? "Stronger forms that hold too:" : "Weaker forms that hold:");
      }
      line(4, "→ " + printable(suggestion.text));
      const bool changes_keyword =
          suggestion.entry.starts_with("formula") && suggestion.new_entry.starts_with("require");
      line(8, suggestion.why + (changes_keyword ? "; declare it with 'require'" : ""));
    }
    if (!is_first || (has_number && (holds || all_.mends(subject)))) return;
    line(0, "");
    line(2, fmt::format("{}o {} form was found that holds.",
                        has_number ? "N" : "It has no number to refine, and n",
                        holds ? "stronger" : "weaker"));
  }

  void other_violations() {
    bool has_any = false;
    for (const Subject& subject : all_.properties) {
      const bool is_used = std::ranges::any_of(all_.parameters, [&](const Refined& refined) {
        return std::ranges::count(refined.parameter.properties, subject.index) > 0;
      });
      if (is_used || subject.standing.meets_goal) continue;
      has_any = true;
      line(0, fmt::format("{} {}  {}, whatever {}", mark(false, false),
                          painted(printable(subject.standing.property), Paint::Bold),
                          standing_words(subject.standing),
                          all_.parameters.size() == 1 ? "the value" : "the values"));
    }
    if (has_any) line(0, "");
  }

  [[nodiscard]] std::string summary() const {
    std::vector<std::string> parts;
    const auto tally = [&](Outcome outcome, const char* aim) {
      const auto number = std::ranges::count(all_.parameters, outcome, &Refined::outcome);
      if (number > 0) parts.push_back(counted(number, "way") + " to " + aim);
      return number;
    };
    const auto changes = tally(Outcome::Mends, "mend") + tally(Outcome::Tightens, "tighten");
    if (!all_.suggestions.empty())
      parts.push_back(counted(std::ssize(all_.suggestions), "other form"));
    std::string words =
        parts.empty() ? "no change found" : fmt::format("{}", fmt::join(parts, ", "));
    if (changes > 1) words += "; make one change at a time";
    if (all_.goal.share) {
      words += fmt::format(" · for {}% of the triggers",
                           to_string(trace::Decimal{trace::Int128{*all_.goal.share} * 100}));
    }
    words += " · " + counted(all_.rows, "row");
    return all_.traces.size() > 1 ? words + " of " + counted(std::ssize(all_.traces), "trace")
                                  : words;
  }

  const Refinement& all_;
  bool colour_;
  std::string text_;
};

}  // namespace

std::string as_text(const Refinement& refinement, bool colour) {
  return TextReport(refinement, colour).write();
}

}  // namespace vigil::refine
