#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "vigil/diagnostics/joined.h"
#include "vigil/lint/render.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::lint {
namespace {

using FindingKind = Finding::Kind;

constexpr int kRed = 31;
constexpr int kGreen = 32;
constexpr int kYellow = 33;
constexpr int kFaint = 2;
constexpr std::size_t kMostNames = 8;

std::string tally(std::size_t number, std::string_view noun) {
  return report::counted(static_cast<std::int64_t>(number), noun);
}

std::string names_of(const logic::Spec& spec, const Requirements& some,
                     std::size_t most = SIZE_MAX) {
  std::string text;
  for (std::size_t i = 0; i < some.size(); ++i) {
    if (i == most && i + 1 < some.size()) {
      return fmt::format("{} and {} more", text, some.size() - i);
    }
    if (i > 0) text += i + 1 == some.size() ? " and " : ", ";
    text += trace::printable(spec.properties[some[i]].name);
  }
  return text;
}

/// As in `no trace ...`.
std::string what_no_trace_does(const logic::Spec& spec, const Finding& finding) {
  const std::string others = names_of(spec, finding.others);
  const std::size_t size = finding.subjects.size() + finding.others.size();
  const char* all = size == 1 ? "it" : (size == 2 ? "both" : "them all");
  switch (finding.kind) {
    case FindingKind::NeverHolds:
    case FindingKind::Conflict: return fmt::format("satisfies {}", all);
    case FindingKind::Vacuous:
      if (size == 1) return "triggers it and satisfies it";
      if (others.empty())
        return fmt::format("satisfies {} and triggers {}", all, size == 2 ? "either" : "any");
      return fmt::format("satisfies {} and triggers {}", all,
                         fmt::format("{}{}", finding.subjects.size() == 1 ? "" : "any of ",
                                     names_of(spec, finding.subjects)));
    case FindingKind::NeverFails: return "violates it";
    case FindingKind::FailsOnlyIfMissing: return "has every value and violates it";
    case FindingKind::Implied:
      return fmt::format("satisfies {} and violates {}", others, names_of(spec, finding.subjects));
    case FindingKind::Equivalent: break;
  }
  return "satisfies one and violates the other";
}

std::string grounds_of(const logic::Spec& spec, const Finding& finding) {
  const Certainty& certainty = finding.certainty;
  const std::string does = what_no_trace_does(spec, finding);
  if (certainty.kind == Certainty::Kind::Proved) {
    return fmt::format("proved{}: no trace of any length {}",
                       certainty.assumptions.empty() ? "" : " from what is assumed", does);
  }
  return fmt::format("{}: no trace of up to {} {}",
                     certainty.kind == Certainty::Kind::Timeout ? "timed out" : "not proved",
                     tally(certainty.rows, "row"), does);
}

std::string reason_for(const Undecided& undecided) {
  switch (undecided.why) {
    case Undecided::Why::TooLong:
      return fmt::format("that takes {} or more; see --max-rows", tally(undecided.rows, "row"));
    case Undecided::Why::FewRows:
      return "the traces that were tried may be too short; see --max-rows";
    case Undecided::Why::GaveUp: return "the solver gave up";
    case Undecided::Why::Unconfirmed: return "the monitor did not confirm the solver's traces";
    case Undecided::Why::Timeout: break;
  }
  if (undecided.rows == 0) return "timed out";
  return fmt::format("timed out, with no such trace of up to {}", tally(undecided.rows, "row"));
}

class TextWriter {
 public:
  TextWriter(const logic::Spec& spec, const Report& report, bool colour)
      : spec_(spec), report_(report), colour_(colour) {}

  std::string text() && {
    for (const Finding& finding : report_.findings) write(finding);
    if (!report_.findings.empty()) text_ += '\n';
    const std::size_t findings_end = text_.size();
    write_undecided();
    write_passed();
    if (text_.size() > findings_end) text_ += '\n';
    const std::size_t open = report_.undecided.size() + report_.unconfirmed.size();
    text_ +=
        fmt::format("{}{}{} · {}, {} confirmed by the monitor\n", tally_of_findings(),
                    open == 0 ? "" : fmt::format(", {} undecided", open),
                    report_.timed_out ? ", timed out" : "",
                    tally(spec_.properties.size(), "requirement"), tally(report_.traces, "trace"));
    return std::move(text_);
  }

 private:
  [[nodiscard]] std::string paint(const std::string& text, int code) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
  }

  [[nodiscard]] std::string tally_of_findings() const {
    const std::size_t all = report_.findings.size();
    const std::size_t proved = std::ranges::count(report_.findings, Certainty::Kind::Proved,
                                                  [](auto& one) { return one.certainty.kind; });
    if (all == 0) return "no findings";
    if (proved == all) return tally(all, "finding") + (all == 1 ? ", proved" : ", all proved");
    return tally(all, "finding") +
           (proved == 0 ? ", not proved" : fmt::format(", {} proved", proved));
  }

  void write_list(const char* label, const std::vector<std::string>& items) {
    for (const std::string& item : items) {
      text_ += fmt::format("    {}: {}\n", label, trace::printable(item));
    }
  }

  void write(const Finding& finding) {
    const bool is_fatal =
        finding.kind == FindingKind::NeverHolds || finding.kind == FindingKind::Conflict;
    text_ += fmt::format("{} {}\n", is_fatal ? paint("✗", kRed) : paint("!", kYellow),
                         headline_of(spec_, finding));
    for (const Requirements* some : {&finding.subjects, &finding.others}) {
      for (const std::size_t i : *some) {
        const logic::Property& property = spec_.properties[i];
        const std::string place = trace::printable(place_at(spec_.source, property.span.begin));
        text_ += fmt::format("    {}  {}: {}\n", paint(place, kFaint),
                             trace::printable(property.name), trace::printable(property.text));
      }
    }
    text_ += fmt::format("    {}\n", grounds_of(spec_, finding));
    if (!finding.certainty.is_minimal) text_ += "    fewer of them may be enough\n";
    write_list("unknown", finding.certainty.unknowns);
    write_list("assumed", finding.certainty.assumptions);
  }

  void write_undecided() {
    static constexpr std::array kAsked{"can hold", "can hold when triggered", "can fail",
                                       "can fail with no value missing",
                                       "can fail while the others hold"};
    // Those with one cause share a line, but each doubt about a conflict has its own.
    std::map<std::tuple<Check, std::string, std::vector<std::string>, Requirements>, Requirements>
        lines;
    for (const Undecided& one : report_.undecided) {
      const Requirements& some = one.requirements;
      Requirements& line = lines[{one.check, reason_for(one), one.unknowns,
                                  one.check == Check::Holds ? some : Requirements()}];
      line.insert(line.end(), some.begin(), some.end());
    }
    for (const auto& [key, some] : lines) {
      const auto& [check, reason, unknowns, together] = key;
      text_ += fmt::format("{} whether {} {}{}: {}\n", paint("?", kYellow),
                           names_of(spec_, some, kMostNames), kAsked.at(logic::index(check)),
                           together.size() > 1 ? " together" : "", reason);
      write_list("unknown", unknowns);
    }
    if (report_.unconfirmed.empty()) return;
    text_ += fmt::format("{} the monitor did not confirm {}, which the lines below leave out\n",
                         paint("?", kYellow), names_of(spec_, report_.unconfirmed));
    write_list("unknown", report_.unknowns);
  }

  [[nodiscard]] Requirements that_passed(Check check) const {
    Requirements some;
    for (const Passed one : report_.passed) {
      if (one.check == check) some.push_back(one.requirement);
    }
    std::ranges::sort(some);
    return some;
  }

  void write_line(Check check, const std::string& alone, const std::string& among_others) {
    const Requirements some = that_passed(check);
    const std::size_t all = spec_.properties.size();
    if (some.empty()) return;
    std::string subject = fmt::format("{} of {}", some.size(), all);
    if (some.size() == all) subject = fmt::format("all {}", all);
    if (some.size() <= 2) subject = names_of(spec_, some);
    const bool is_alone = that_passed(Check::Holds).size() <= 1;
    text_ +=
        fmt::format("{} {} {}\n", paint("✓", kGreen), subject, is_alone ? alone : among_others);
  }

  void write_passed() {
    const std::string aside =
        report_.set_aside.empty()
            ? ""
            : fmt::format(", with {} set aside", names_of(spec_, report_.set_aside, kMostNames));
    write_line(Check::Holds, "can hold" + aside, "can hold together" + aside);
    write_line(Check::Triggered, "can hold when triggered", "can hold when triggered");
    write_line(Check::Fails, "can fail", "can fail");
    if (that_passed(Check::Holds).size() > 1) {
      write_line(Check::Independent, "", "can fail while the rest hold");
    }
  }

  const logic::Spec& spec_;
  const Report& report_;
  bool colour_;
  std::string text_;
};

}  // namespace

std::string headline_of(const logic::Spec& spec, const Finding& finding) {
  const std::string subjects = names_of(spec, finding.subjects);
  const std::string others = names_of(spec, finding.others);
  const auto say = [&](const char* proved, const char* bounded) {
    const bool is_proved = finding.certainty.kind == Certainty::Kind::Proved;
    return fmt::format("{} {}", subjects, is_proved ? proved : bounded);
  };
  switch (finding.kind) {
    case FindingKind::NeverHolds: return say("can never hold", "may be unable to hold");
    case FindingKind::Conflict: return say("conflict", "may conflict");
    case FindingKind::Vacuous:
      return say("can hold only vacuously", "may hold only vacuously") +
             (!others.empty() ? ", given " + others : "") +
             (others.empty() && finding.subjects.size() > 1 ? ", given each other" : "");
    case FindingKind::NeverFails: return say("can never fail", "may be unable to fail");
    case FindingKind::FailsOnlyIfMissing:
      return say("can fail", "may fail") + " only where a value is missing";
    case FindingKind::Implied: return say("is implied by ", "may be implied by ") + others;
    case FindingKind::Equivalent: break;
  }
  return say("says the same as ", "may say the same as ") + others;
}

std::string to_text(const logic::Spec& spec, const Report& report, bool colour) {
  return TextWriter(spec, report, colour).text();
}

}  // namespace vigil::lint
