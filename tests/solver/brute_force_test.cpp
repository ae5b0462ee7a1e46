// The unrolling against the reference evaluator, on random specifications of every notation.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "solver/recording.h"
#include "support/catch.h"
#include "support/random_grammar.h"
#include "support/random_spec.h"
#include "support/seeds.h"

namespace vigil::solver {
namespace {

using testing::Random;

std::string random_spec_text(std::uint64_t seed) {
  const testing::SpecOptions options{
      .properties = 6, .depth = 2 + static_cast<int>(seed % 2), .keys = seed % 3 == 1};
  const std::string clock = seed % 7 == 3 ? "time rows;\n" : "";
  switch (seed % 5) {
    case 0: return clock + testing::random_formulas(seed, options);
    case 1: return clock + testing::random_claims(seed, options);
    case 2: return clock + testing::random_streaming_claims(seed, options);
    default: return clock + testing::random_sentences(seed, options);
  }
}

/// The reader wants to see each field on each type of event, so these rows have no gaps.
constexpr std::size_t kFullRows = 4;

/// Those rows, and then `rows` more. They have the fields of all the random specifications.
std::string random_rows(std::size_t rows, Random& random) {
  testing::Grammar grammar;
  grammar.add("bool", {"true", "false"});
  grammar.add("int", {"0", "1", "1", "2", "3", "5"});
  grammar.add("key", {"1", "1", "1", "2"});
  grammar.add("word", {R"("a")", R"("a")", R"("ab")"});
  grammar.add("ints", {"[]", "[$int]", "[$int,$key]"});
  grammar.add("part", {R"({"k":$key,"n":$int,"ns":$ints})"});
  grammar.add("parts", {"[]", "[$part]", "[$part,$part]"});
  grammar.add("zone", {R"("north")", R"("south")", "null"});
  const std::vector<std::pair<std::string, std::string>> fields{
      {"p", "$bool"},        {"q", "$bool"},
      {"r", "$bool"},        {"s", "$bool"},
      {"x", "$int"},         {"host", "$word"},
      {"port", "8$key"},     {"zone", "$zone"},
      {"k", "$key"},         {"j", "$key"},
      {"n", "$int"},         {"m", "$int"},
      {"i", "$key"},         {"held", "$key"},
      {"flag", "$bool"},     {"mode", "$word"},
      {"name", "$word"},     {"ns", "$ints"},
      {"ks", "$ints"},       {"parts", "$parts"},
      {"point", "[$int,0]"}, {"pos", R"({"n":$int,"at":{"k":$key}})"}};

  std::string text;
  std::int64_t halves = 0;
  for (std::size_t row = 0; row < kFullRows + rows; ++row) {
    const bool is_full = row < kFullRows;
    const char type = is_full ? "ABCD"[row] : random.pick({'A', 'A', 'A', 'B', 'B', 'B', 'C', 'D'});
    text += R"({"time":)" + std::to_string(halves / 2) + (halves % 2 == 0 ? ".0" : ".5");
    text += R"(,"event":")" + std::string(1, type) + '"';
    for (const auto& [name, rule] : fields) {
      if (!is_full && random.one_in(name == "held" ? 2 : 10)) continue;
      text += ",\"" + name + "\":" + grammar.expand(rule, 0, random);
    }
    text += "}\n";
    halves += random.pick({0, 0, 1, 2, 2, 2, 4, 5, 6, 14, 130});
  }
  return text;
}

/// A trace in the terms of a recording: each row is one of its rows, some time after the last.
struct Step {
  std::size_t cells;
  Ticks pause;
};
using Word = std::vector<Step>;

reference::Trace trace_of(const Word& word, const Recording& recording) {
  reference::Trace trace{{}, std::vector<std::vector<Value>>(recording.trace.columns.size())};
  for (const Step step : word) {
    trace.times.push_back(trace.times.empty() ? 0 : trace.times.back() + step.pause);
    for (std::size_t field = 0; field < trace.columns.size(); ++field) {
      trace.columns[field].push_back(recording.trace.columns[field][step.cells]);
    }
  }
  return trace;
}

/// Each of a row's choices.
using Domain = std::vector<Word>;

/// Every word over the domain.
template <class Visit>
void each_word(const Domain& domain, Word& word, const Visit& visit) {
  if (word.size() == domain.size()) return visit(word);
  for (const Step step : domain[word.size()]) {
    word.push_back(step);
    each_word(domain, word, visit);
    word.pop_back();
  }
}

struct RandomCase {
  explicit RandomCase(std::uint64_t seed, std::size_t rows)
      : random(seed),
        text(random_spec_text(seed)),
        spec(checked_spec(text)),
        rows_text(random_rows(rows, random)),
        recording(spec, rows_text) {}

  /// The time before a row of the recording.
  [[nodiscard]] Ticks pause(std::size_t row) const {
    return recording.trace.times[row] - recording.trace.times[row - 1];
  }

  Random random;
  std::string text;
  logic::Spec spec;
  std::string rows_text;
  Recording recording;
};

/// A symbolic trace that a session confines to a domain.
class Confined {
 public:
  Confined(const RandomCase& drawn, Domain domain, Session& session)
      : symbolic(session.terms(), drawn.spec, domain.size()),
        unrolling(drawn.spec, symbolic),
        domain_(std::move(domain)) {
    session.reset();
    for (std::size_t row = 0; row < domain_.size(); ++row) {
      std::vector<Term>& choices = choices_.emplace_back();
      for (const Step step : domain_[row]) {
        Term chosen = drawn.recording.has_cells(symbolic, row, step.cells);
        if (row > 0 && drawn.spec.clock.needed) {
          chosen = chosen && equal(symbolic.time(row) - symbolic.time(row - 1),
                                   drawn.recording.duration(symbolic, step.pause));
        }
        choices.push_back(chosen);
      }
      session.require(session.terms().any(choices));
    }
  }

  [[nodiscard]] Word word_in(const Model& model) const {
    Word word;
    for (std::size_t row = 0; row < domain_.size(); ++row) {
      const auto chosen =
          std::ranges::find_if(choices_[row], [&](Term t) { return model.holds(t); });
      word.push_back(domain_[row].at(chosen - choices_[row].begin()));
    }
    return word;
  }

  SymbolicTrace symbolic;
  Unrolling unrolling;

 private:
  Domain domain_;
  std::vector<std::vector<Term>> choices_;
};

/// Whether it holds, and whether it is triggered.
using Answer = std::pair<bool, bool>;

void compare_with_brute_force(const RandomCase& drawn, const Domain& domain, Session& session) {
  const std::size_t properties = drawn.spec.properties.size();
  std::vector<std::set<Answer>> possible(properties);
  Word word;
  each_word(domain, word, [&](const Word& whole) {
    const reference::Trace trace = trace_of(whole, drawn.recording);
    for (std::size_t property = 0; property < properties; ++property) {
      const Finding finding = drawn.recording.judge(property, trace);
      possible[property].emplace(finding.holds, finding.triggers > 0);
    }
  });

  Confined confined(drawn, domain, session);
  for (std::size_t property = 0; property < properties; ++property) {
    const bool is_exact = is_encoded_exactly(drawn.spec, property);
    for (const Answer& answer :
         {Answer{true, true}, {true, false}, {false, true}, {false, false}}) {
      CAPTURE(property, answer.first, answer.second);
      const Term holds = confined.unrolling.holds(property);
      const Term triggered = confined.unrolling.triggered(property);
      const std::array asked{answer.first ? holds : !holds, answer.second ? triggered : !triggered};
      const bool exists = possible[property].contains(answer);
      // What is uninterpreted may admit too much, but never too little.
      if (!exists && !is_exact) continue;
      REQUIRE(session.check(asked) == (exists ? Outcome::Sat : Outcome::Unsat));
      if (!exists || !is_exact) continue;
      const Model model = session.model();
      REQUIRE(finding_in(model, confined.unrolling, property, domain.size()) ==
              drawn.recording.judge(property, trace_of(confined.word_in(model), drawn.recording)));
    }
  }
}

/// VIGIL_FIRST_SEED skips ahead to a seed that fails.
std::uint64_t first_seed() {
  const char* asked = std::getenv("VIGIL_FIRST_SEED");
  return asked != nullptr ? std::stoull(asked) : 0;
}

TEST_CASE("the solver finds a trace just where brute force over all short traces does") {
  struct Shape {
    std::size_t cells, pauses, rows;
  };
  constexpr std::array kShapes{Shape{5, 3, 3}, Shape{4, 2, 4}, Shape{4, 1, 5}, Shape{6, 1, 4}};
  Terms terms;
  Session session(terms);
  for (std::uint64_t seed = first_seed(); seed < testing::seeds(20); ++seed) {
    const Shape shape = kShapes[seed % kShapes.size()];
    const RandomCase drawn(seed, shape.cells);
    CAPTURE(seed, drawn.text, drawn.rows_text);
    Domain domain;
    while (domain.size() < shape.rows) {
      Word& choices = domain.emplace_back();
      for (std::size_t cells = 0; cells < shape.cells; ++cells) {
        for (std::size_t i = 0; i < (domain.size() == 1 ? 1 : shape.pauses); ++i) {
          choices.push_back(
              {kFullRows + cells, drawn.pause(kFullRows + (cells + i) % shape.cells)});
        }
      }
      CAPTURE(domain.size());
      compare_with_brute_force(drawn, domain, session);
    }
  }
}

TEST_CASE("on a longer trace that is pinned, each row can only be as the reference has it") {
  Terms terms;
  Session session(terms);
  for (std::uint64_t seed = first_seed(); seed < testing::seeds(30); ++seed) {
    const std::size_t rows = seed % 5 == 1 ? 8 : 12;
    const RandomCase drawn(seed + 1'000'000, rows);
    CAPTURE(seed, drawn.text, drawn.rows_text);
    Word word;
    Domain domain;
    for (std::size_t row = kFullRows; row < kFullRows + rows; ++row) {
      domain.push_back({word.emplace_back(Step{row, drawn.pause(row)})});
    }
    Confined confined(drawn, domain, session);
    Unrolling& unrolling = confined.unrolling;
    for (std::size_t property = 0; property < drawn.spec.properties.size(); ++property) {
      const Finding expected = drawn.recording.judge(property, trace_of(word, drawn.recording));
      CAPTURE(property, expected);
      std::vector<Term> agreements{equal(unrolling.holds(property), terms.boolean(expected.holds))};
      std::vector<Term> triggers;
      for (std::size_t row = 0; row < rows; ++row) {
        const bool violates = std::ranges::count(expected.violations, row) > 0;
        agreements.push_back(equal(unrolling.violated(property, row), terms.boolean(violates)));
        triggers.push_back(unrolling.triggered(property, row));
      }
      agreements.push_back(equal(terms.count(triggers), terms.integer(expected.triggers)));
      const Term agrees = terms.all(agreements);
      REQUIRE(session.check(std::array{agrees}) == Outcome::Sat);
      if (is_encoded_exactly(drawn.spec, property)) {
        REQUIRE(session.check(std::array{!agrees}) == Outcome::Unsat);
      }
    }
  }
}

}  // namespace
}  // namespace vigil::solver
