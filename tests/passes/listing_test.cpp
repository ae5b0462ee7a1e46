// What `vigil opt` prints, on random specifications.
#include "vigil/pipeline/listing.h"

#include <array>
#include <iomanip>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_spec.h"
#include "support/seeds.h"
#include "vigil/passes/catalogue.h"

namespace vigil::testing {
namespace {

using pipeline::Form;
using Row = std::map<std::string, bool>;

/// An automaton, read back from its text.
class Hoa {
 public:
  struct State {
    std::string name;
    bool accepts = false;
    std::map<std::string, std::size_t> moves = {};  ///< By label.
  };

  explicit Hoa(const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      std::istringstream words(line);
      std::string word;
      words >> word;
      if (word == "AP:") {
        for (words >> word; words >> std::quoted(word);) propositions_.push_back(word);
      } else if (word == "State:") {
        words >> word >> std::quoted(word);
        states_.push_back({word, line.ends_with("{0}")});
      } else if (line.starts_with('[')) {
        const std::size_t end = line.find(']');
        states_.back().moves[line.substr(1, end - 1)] = std::stoul(line.substr(end + 1));
      }
    }
  }

  [[nodiscard]] const State& after(const std::vector<Row>& rows) const {
    const State* state = states_.data();
    for (const Row& row : rows) {
      std::vector<std::size_t> targets;
      for (const auto& [label, to] : state->moves) {
        if (holds(label, row)) targets.push_back(to);
      }
      REQUIRE(targets.size() == 1);
      state = &states_.at(targets[0]);
    }
    return *state;
  }

 private:
  [[nodiscard]] bool holds(const std::string& label, const Row& row) const {
    std::istringstream sum(label);
    for (std::string product; sum >> product;) {
      if (product == "|") continue;
      bool all = true;
      std::istringstream literals(product);
      for (std::string literal; std::getline(literals, literal, '&') && literal != "t";) {
        const bool is_negated = literal.starts_with('!');
        const std::size_t number = std::stoul(literal.substr(is_negated ? 1 : 0));
        all = all && row.at(propositions_.at(number)) != is_negated;
      }
      if (all) return true;
    }
    return false;
  }

  std::vector<std::string> propositions_;
  std::vector<State> states_;
};

std::string untimed_formula(Random& random, int depth) {
  if (depth == 0) return random.pick({"p", "q", "r"});
  const std::string left = untimed_formula(random, depth - 1);
  if (random.one_in(2)) {
    const char* op = random.pick({"not", "next", "previous", "once", "eventually", "always"});
    return std::string("(") + op + " " + left + ")";
  }
  const char* op = random.pick({"and", "or", "->", "<->", "since", "until"});
  return "(" + left + " " + op + " " + untimed_formula(random, depth / 2) + ")";
}

std::string untimed_property(Random& random) {
  if (random.one_in(2)) {
    const char* start = random.pick({"formula A: always ", "formula A: true and "});
    return start + untimed_formula(random, static_cast<int>(random.between(1, 3))) + ";";
  }
  const std::string scope = random.pick(
      {"", "Before {r}, ", "After {q}, ", "Between {q} and {r}, ", "After {q} until {r}, "});
  return "require A: " + scope +
         random.pick({"it is never the case that {p}.", "{p} eventually holds.",
                      "if {p} then in response {q}.", "{p} holds on at most 2 rows.",
                      "{p} holds at most 1 times.", "{p} holds in the long run.",
                      "it is always the case that {p -> once q}."});
}

std::string csv_of(const std::vector<Row>& rows) {
  std::string text = "p,q,r\n";
  for (const Row& row : rows) {
    for (const auto& [name, truth] : row)
      text.append(truth ? "1" : "0") += name == "r" ? '\n' : ',';
  }
  return text;
}

TEST_CASE(
    "an exported automaton gives the reference's verdict, at a closed end and at an open one") {
  const std::map<Verdict, std::string> names{{Verdict::Holds, "holds"},
                                             {Verdict::Inconclusive, "pending"},
                                             {Verdict::Violated, "violated"}};
  const std::uint64_t tried = seeds(80);
  std::uint64_t exported = 0;
  for (std::uint64_t seed = 0; seed < tried; ++seed) {
    Random random(seed);
    const std::string text = untimed_property(random);
    const logic::Spec spec = spec_of(text);
    const auto detail = seed % 4 == 0 ? automata::Detail::Count : automata::Detail::First;
    const pipeline::Listing listing = pipeline::list(
        spec, {.detail = detail, .explains = seed % 5 == 0},
        {.form = Form::Hoa, .passes = {passes::at_level(static_cast<int>(seed % 3))}});
    if (!listing.refusals.empty()) continue;
    ++exported;
    const Hoa hoa(listing.text);
    const auto reference = pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference});
    for (std::size_t trial = 0; trial < 12; ++trial) {
      std::vector<Row> rows(1 + trial % 8);
      for (Row& row : rows) {
        for (const char* name : {"p", "q", "r"}) row[name] = random.one_in(2);
      }
      const std::string trace = csv_of(rows);
      INFO("seed " << seed << "\n" << text << "\n" << listing.text << trace);
      const auto verdict = [&](End end) {
        return check_text(reference, trace, end).properties.at(0).verdict.value();
      };
      const Hoa::State& state = hoa.after(rows);
      REQUIRE(state.accepts == (verdict(End::Closed) == Verdict::Holds));
      REQUIRE(state.name == names.at(verdict(End::Open)));
    }
  }
  CHECK(exported > tried / 2);
}

TEST_CASE("the step IR of every kind of property prints") {
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const auto write =
        std::array{random_formulas, random_sentences, random_expressions, random_claims}[seed % 4];
    const std::string text =
        write(seed, {.properties = 4, .depth = 2, .keys = seed % 3 == 1, .externs = true});
    INFO(text);
    const pipeline::Listing listing =
        pipeline::list(spec_of(text), {.explains = seed % 3 == 0},
                       {.form = Form::Step, .passes = {passes::at_level(2)}});
    CHECK(listing.text.find("\nunit P3 ") != std::string::npos);
  }
}

}  // namespace
}  // namespace vigil::testing
