// What is said of a suite once it is written.
#include <fmt/format.h>

#include "vigil/example/suite/suite.h"
#include "vigil/trace/printable.h"

namespace vigil::example {
namespace {

std::string so_many(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string why_untested(const Gap& gap) {
  if (gap.reason == Gap::Reason::Proved) return "none of any length (proved)";
  std::string none = "none up to " + so_many(gap.rows, "row");
  if (gap.reason == Gap::Reason::Bounded) return none;
  const char* what = gap.reason == Gap::Reason::Timeout ? "timed out" : "undecided";
  return gap.rows == 0 ? what : fmt::format("{}, with {}", what, none);
}

}  // namespace

std::string summary_of(const Suite& suite, const std::filesystem::path& folder) {
  std::string summary;
  const auto say = [&](const std::string& line) { summary += trace::printable(line) + "\n"; };
  for (const std::size_t property : suite.tested) {
    std::size_t tests = 0;
    std::size_t violated = 0;
    for (const Test& test : suite.tests) {
      if (test.purpose.property != property) continue;
      ++tests;
      if (!test.holds[property]) ++violated;
    }
    say(fmt::format("{}: {}, {} of them violating", suite.properties[property],
                    so_many(tests, "test"), violated));
    // A timeout can leave dozens.
    constexpr std::size_t kMostLate = 3;
    std::size_t late = 0;
    for (const Gap& gap : suite.gaps) {
      if (gap.purpose.property != property) continue;
      if (gap.reason == Gap::Reason::Timeout && ++late > kMostLate) continue;
      say(fmt::format("  no test in which {}: {}", gap.purpose.words, why_untested(gap)));
    }
    if (late > kMostLate)
      say(fmt::format("  and {} more timed out; see --timeout", late - kMostLate));
  }
  for (const std::string& unknown : suite.unknowns) say("unknown to the solver: " + unknown);
  if (!suite.gaps.empty()) {
    for (const std::string& assumption : suite.assumptions) say("assuming: " + assumption);
  }
  if (!suite.flags.empty()) say("check the tests with: " + suite.flags);
  say(fmt::format("{} and manifest.json in {}", so_many(suite.tests.size(), "test"),
                  folder.string()));
  return summary;
}

}  // namespace vigil::example
