#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "cases.h"
#include "support/catch.h"
#include "vigil/logic/print.h"

namespace vigil::test {
namespace {

using Pattern = logic::Wording::Pattern;

struct Example {
  std::string sentence;
  Pattern pattern;
  std::string trigger;
  std::string demand;
};

const std::vector<Example>& examples() {
  static const std::vector<Example> all{
      {"it is always the case that {p} holds after 2", Pattern::Always, "", "p"},
      {"it is never the case that {x > 1} within 2 s", Pattern::Never, "", "not (x > 1)"},
      {"{p} holds eventually between 1 and 2", Pattern::Eventually, "", "eventually[1, 2] p"},
      {"{p} holds at most 2 times within 5", Pattern::AtMostRuns, "", "p at most 2 times"},
      {"{x > 1} holds on at most 1 row", Pattern::AtMostRows, "", "(x > 1) on at most 1 row"},
      {"{p} holds after 3 seconds", Pattern::After, "", "eventually[3s, 3s] p"},
      {"{p} holds in the long run", Pattern::LongRun, "", "eventually always p"},
      {"{p} holds without interruption until {s} holds", Pattern::Until, "", "p until s"},
      {"once {p} becomes satisfied it remains so for at least 3", Pattern::LastsAtLeast, "rise(p)",
       "always[0, 3) p"},
      {"once {p} it remains so for less than 3", Pattern::LastsLessThan, "p and not previous p",
       "not (always[0, 3) p and time_left() >= 3)"},
      {"once {p} it remains so for at most 3", Pattern::LastsAtMost, "p and not previous p",
       "not (always[0, 3] p and time_left() > 3)"},
      {"{p} holds repeatedly every 3 min", Pattern::Repeatedly, "first row or p",
       "eventually(0, 3min] p or not (time_left() > 3min)"},
      {"if {p} then it must be the case that {s} and afterwards {t} have occurred before {p}",
       Pattern::Precedence, "p", "once (t and strictly once s)"},
      {"if {p} then in response {s} within 9 followed by {t} without {z} in between",
       Pattern::Response, "p", "eventually[0, 9] (s and not z and (not z strictly until t))"},
      {"if {p} then in response {s} holds continually with a probability greater than 0.9",
       Pattern::Continually, "p", "always s"},
  };
  return all;
}

check::Result compile_sentence(const std::string& sentence) {
  return check::check_spec({"spec.vigil", "require A: " + sentence});
}

logic::Spec spec_of_sentence(const std::string& sentence) {
  check::Result result = compile_sentence(sentence + ".");
  if (!result.spec) FAIL(describe(result));
  return std::move(*result.spec);
}

/// A condition is one word.
std::vector<std::string> words_of(const std::string& sentence) {
  std::istringstream in(sentence);
  std::vector<std::string> words;
  for (std::string word; in >> word;) {
    if (!words.empty() && words.back().starts_with('{') &&
        words.back().find('}') == std::string::npos) {
      words.back() += " " + word;
    } else {
      words.push_back(word);
    }
  }
  return words;
}

/// Empty if there is none.
std::string suggestion_for(const check::Result& result) {
  const std::string start = "the nearest valid sentence is: ";
  const std::string help = result.diagnostics.empty() ? "" : result.diagnostics[0].help;
  return help.starts_with(start) ? help.substr(start.size()) : "";
}

check::Result compile_sentence(const std::vector<std::string>& words) {
  return compile_sentence(fmt::format("{}.", fmt::join(words, " ")));
}

TEST_CASE("each pattern gives reports its name, and its obligation in the user's terms") {
  for (const Example& example : examples()) {
    INFO(example.sentence);
    const logic::Property property = spec_of_sentence(example.sentence).properties[0];
    CHECK(property.wording.pattern == example.pattern);
    CHECK((property.trigger ? property.trigger->text : "") == example.trigger);
    CHECK(property.demand.text == example.demand);
  }
}

TEST_CASE("the wording keeps each link with its own time and without") {
  const logic::Spec spec = spec_of_sentence(
      "if {a} followed by {b} within 1 without {y} in between then in response {c} within 9 "
      "without {z} in between followed by {d} followed by {e} after 2");
  const logic::Wording& wording = spec.properties[0].wording;
  CHECK(wording.cause->text + wording.subject->text + wording.without->text == "acz");
  CHECK(to_string(spec, wording.time) == "[0, 9]");
  REQUIRE(wording.cause_links.size() == 1);
  CHECK(wording.cause_links[0].event.text + wording.cause_links[0].without->text == "by");
  CHECK(to_string(spec, wording.cause_links[0].time) == "[0, 1]");
  REQUIRE(wording.subject_links.size() == 2);
  CHECK(wording.subject_links[0].time == logic::kUntimed);
  CHECK_FALSE(wording.subject_links[1].without);
  CHECK(to_string(spec, wording.subject_links[1].time) == "[2, inf)");
  CHECK(spec_of_sentence("{p} at most 7 times").properties[0].wording.most == 7);
}

TEST_CASE("a long chain compiles, and an absurd one is an error") {
  const auto chain = [](int links) {
    std::string text = "if {p} then in response {s}";
    for (int i = 0; i < links; ++i) text += fmt::format(" followed by {{x = {}}} within 1", i);
    return text;
  };
  CHECK(spec_of_sentence(chain(200)).properties[0].wording.subject_links.size() == 200);
  for (const int links : {300, 3000}) {
    CHECK(describe(compile_sentence(chain(links) + ".")).find("nested too deeply") !=
          std::string::npos);
  }
}

TEST_CASE("one slip in a sentence gets a suggestion that means what the sentence did") {
  int suggestions = 0;
  for (const Example& example : examples()) {
    const std::vector<std::string> words = words_of("After {q}, " + example.sentence);
    const std::string meaning = describe(compile_sentence(words));
    for (std::size_t i = 0; i < words.size(); ++i) {
      std::vector<std::vector<std::string>> slips(3, words);
      const std::string& word = words[i];
      if (word.starts_with('{')) {
        std::erase_if(slips[0][i], [](char c) { return c == '{' || c == '}'; });
      } else if (word.size() > 3) {
        std::swap(slips[0][i][1], slips[0][i][2]);
        slips[1][i] += " " + word;
        slips[2][i] = "shall " + word;
      }
      for (const std::vector<std::string>& slip : slips) {
        const check::Result result = compile_sentence(slip);
        if (result.spec) continue;
        INFO(result.source.text << "\n" << describe(result));
        CHECK(describe(compile_sentence(suggestion_for(result))) == meaning);
        ++suggestions;
      }
    }
  }
  CHECK(suggestions > 200);
}

TEST_CASE("whatever the damage, a suggestion parses") {
  std::mt19937 random(3);
  int suggestions = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> words = words_of(examples()[random() % examples().size()].sentence);
    const std::vector<std::string> spare =
        words_of(examples()[random() % examples().size()].sentence);
    words[random() % words.size()] = round % 2 == 0 ? "" : spare[random() % spare.size()];
    const std::size_t at = random() % (words.size() - 1);
    if (round % 3 == 0) std::swap(words[at], words[at + 1]);
    const std::string suggestion = suggestion_for(compile_sentence(words));
    if (suggestion.empty()) continue;
    const std::string outcome = describe(compile_sentence(suggestion));
    INFO(suggestion << "\n" << outcome);
    CHECK(outcome.find(", found ") == std::string::npos);
    CHECK(outcome.find("unexpected") == std::string::npos);
    ++suggestions;
  }
  CHECK(suggestions > 50);
}

}  // namespace
}  // namespace vigil::test
