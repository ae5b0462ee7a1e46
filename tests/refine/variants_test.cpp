#include "vigil/refine/suggest/variants.h"

#include <string>
#include <vector>

#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/seeds.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/refine/suggest/phrase.h"
#include "vigil/refine/written.h"
#include "vigil/run/check_trace.h"

namespace vigil::refine {
namespace {

std::vector<std::string> sentences_to_vary() {
  std::vector<std::string> patterns{
      "{p} holds after 2",
      "{p} holds in the long run",
      "once {p} it remains so for at least 2",
      "once {p} it remains so for less than 2",
      "once {p} it remains so for at most 2",
      "{p} holds repeatedly",
      "{p} holds repeatedly every 2",
      "if {p} then in response {s} within 3 without {z} in between followed by {p} within 2",
      "if {p} followed by {z} within 2 have occurred then in response {s}",
      "if {p} and afterwards {z} then it must be the case that {s} within 3",
      "if {p} then it must be the case that {s} and afterwards {z} have occurred within 3",
      "if {p} then it must be the case that {s} without {z} in between",
      "if {p} then in response {s} within 1 with a probability of at least 50%",
      "if {p} then in response {s} within 1 with a probability lower than 0,5",
      "{p} holds in the long run with a probability greater than 0.5"};
  for (const char* timed :
       {"it is always the case that {p or s}", "it is never the case that {p and s}",
        "{p} eventually holds", "{p} holds at most 1 time", "{p} holds on at most 2 rows",
        "{p} holds without interruption until {s}", "if {p} then it must be the case that {s}",
        "if {p} then in response {s}", "if {p} then in response {s} holds continually"}) {
    for (const char* time : {"", " within 2", " after 1", " between 1 and 3"}) {
      patterns.push_back(std::string(timed) + time);
    }
  }
  std::vector<std::string> sentences;
  for (const char* scope :
       {"Globally", "Before {r}", "After {q}", "Between {q} and {r}", "After {q} until {r}"}) {
    for (const std::string& pattern : patterns) sentences.push_back(scope + (", " + pattern));
  }
  return sentences;
}

/// Short, and each signal has a density of its own, so that every sentence is met now and then.
std::vector<std::string> traces_to_vary_on() {
  testing::Random random(10);
  std::vector<std::string> traces;
  for (std::uint64_t i = 0; i < testing::seeds(60); ++i) {
    std::string text = "time,event,p,q,r,s,z\n";
    std::vector<std::int64_t> densities(5);
    for (std::int64_t& density : densities) density = random.between(1, 5);
    std::int64_t time = 0;
    for (std::int64_t rows = random.between(1, 7); rows > 0; --rows) {
      time += random.pick({0, 1, 1, 2});
      text += std::to_string(time);
      text += random.pick({",A", ",B", ",C"});
      for (const std::int64_t density : densities)
        text += random.between(1, 6) <= density ? ",1" : ",0";
      text += "\n";
    }
    traces.push_back(text);
  }
  return traces;
}

struct Compared {
  std::size_t variants = 0;
  std::size_t differences = 0;  ///< Traces on which a variant's verdict is not the original's.
};

/// Holds each variant of `keyword A: body` to its strength, by the reference evaluator.
void compare_variants(const std::string& keyword, const std::string& body,
                      const std::vector<std::string>& traces, Compared& compared) {
  const std::string original = keyword + " A: " + body + ";";
  CAPTURE(original);
  const std::optional<Written> written = written_in({"a.vigil", original}, {});
  REQUIRE(written);
  const syntax::Property& property = written->file.properties[0];

  std::string spec = original;
  std::vector<std::pair<std::optional<Strength>, std::string>> forms;
  const auto add = [&](std::optional<Strength> strength, const std::string& text, bool is_formula) {
    spec += "\n" + (is_formula || keyword == "property" ? keyword : "require");
    spec += " B" + std::to_string(forms.size()) + ": " + text + (text.ends_with('.') ? "" : ";");
    forms.emplace_back(strength, text);
  };
  if (const auto phrase = phrase_of(property, written->file)) add({}, words_of(*phrase), false);
  for (const Strength strength : {Strength::Weaker, Strength::Stronger}) {
    for (const Variant& variant : variants_of(property, written->file, strength, {{"q"}, {"r"}})) {
      const char* number = variant.blank == Variant::Blank::Percent ? "70" : "2";
      add(strength, filled(variant, number), variant.is_formula);
    }
  }

  check::Result checked = check::check_spec({"a.vigil", spec});
  CAPTURE(spec);
  REQUIRE(checked.spec);
  const pipeline::Checker checker =
      pipeline::compile(std::move(*checked.spec), {.engine = pipeline::EngineKind::Reference});
  compared.variants += forms.size();

  for (const std::string& text : traces) {
    const auto open = [&] { return trace::open_text("t.csv", text, checker.plan.schema, {}); };
    const run::TraceResult result =
        run::check_trace(checker.plan, checker.engine, "t.csv", open, End::Closed);
    if (result.error) FAIL(*result.error);
    const bool held = result.properties[0].verdict == Verdict::Holds;
    for (std::size_t i = 0; i < forms.size(); ++i) {
      const bool holds = result.properties[i + 1].verdict == Verdict::Holds;
      if (holds == held) continue;
      ++compared.differences;
      if (forms[i].first == (holds ? Strength::Weaker : Strength::Stronger)) continue;
      FAIL_CHECK(forms[i].second << (holds ? " holds" : " fails") << " on\n" << text);
      return;
    }
  }
}

TEST_CASE("each variant of a sentence is as weak or as strong as it is said to be") {
  const std::vector<std::string> traces = traces_to_vary_on();
  Compared compared;
  for (const std::string& sentence : sentences_to_vary()) {
    compare_variants("require", sentence, traces, compared);
  }
  CHECK(compared.variants > 1000);
  CHECK(compared.differences > compared.variants);
}

TEST_CASE("so is each variant of a formula or a claim") {
  const std::vector<std::string> traces = traces_to_vary_on();
  Compared compared;
  for (const char* formula :
       {"always (p or s)", "always not p", "always[1, 3] p", "always[0, inf) p",
        "eventually[0, 2] p", "eventually always p", "always (p -> eventually[1, inf) s)",
        "always (p -> once[0, 2] s)", "always (p -> always[0, 1] s)",
        "always (p -> eventually(0, 2] s)", "always (p -> strictly eventually s)",
        "always (p -> (z until s))",
        "always (p -> eventually[0, 1] s) with a probability greater than 0.4"}) {
    compare_variants("formula", formula, traces, compared);
  }
  for (const char* scope : {"", "after each C, ", "within 2 before last C c where c.q = 1, ",
                            "between C and C, ", "given first C, "}) {
    for (const char* pattern :
         {"absence_of A a where a.p = 1", "occurrence_of A", "A followed_by B",
          "A a where a.p = 1 followed_by B within 1", "A preceded_by B", "A preceded_by B within 1",
          "A prevents B", "A prevents B for 1"}) {
      compare_variants("property", scope + std::string(pattern), traces, compared);
    }
  }
  CHECK(compared.variants > 80);
  CHECK(compared.differences > compared.variants);
}

}  // namespace
}  // namespace vigil::refine
