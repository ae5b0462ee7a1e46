// Whatever is done to automata, they are either refused or safe to run.
#include <cctype>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/seeds.h"
#include "text/stored.h"
#include "vigil/automata/verify.h"
#include "vigil/automata/walk.h"
#include "vigil/report/report.h"

namespace vigil::testing {
namespace {

void run_to_the_end(automata::Module module, int level) {
  text::count_rows_by_default(module);
  const pipeline::Checker checker =
      pipeline::compile(std::move(module), {.optimisation = level, .input_bytes = 0});
  const run::TraceResult result = check_text(checker, stored_file("plant.csv"));
  if (!result.error) CHECK(!report::as_text(checker.plan, {result, {}}, {}).empty());
}

std::vector<std::string> words_of(const std::string& text) {
  std::vector<std::string> words(1);
  const auto is_inner = [](char c) { return std::isalnum(c & 0x7f) != 0 || c == '_'; };
  for (const char c : text) {
    const char last = words.back().empty() ? ' ' : words.back().back();
    if (!is_inner(c) || !(is_inner(last) || last == '$' || last == '%' || last == '@')) {
      words.emplace_back();
    }
    words.back() += c;
  }
  return words;
}

TEST_CASE("a text with a word dropped or replaced is refused at some place, or runs") {
  const std::string whole = stored_file("plant.v1.automata");
  std::vector<std::string> monitors;
  const std::size_t first = whole.find("\nmonitor ");
  for (std::size_t begin = first; begin != std::string::npos;) {
    const std::size_t end = whole.find("\nmonitor ", begin + 1);
    monitors.push_back(whole.substr(begin, end - begin));
    begin = end;
  }
  int accepted = 0;
  const std::uint64_t cases = 5 * seeds(24);
  for (std::uint64_t seed = 0; seed < cases; ++seed) {
    Random random(seed);
    std::vector<std::string> words = words_of(monitors[seed % monitors.size()]);
    std::string& victim = words[random.between(0, std::ssize(words) - 1)];
    const std::string other = words[random.between(0, std::ssize(words) - 1)];
    victim = seed % 7 == 0 ? "" : other;
    std::string text = whole.substr(0, first);
    for (const std::string& word : words) text += word;
    INFO("seed " << seed << "\n" << text);
    text::Result read = text::read_automata({"damaged.automata", text});
    if (read.module) {
      ++accepted;
      run_to_the_end(std::move(*read.module), seed % 2 == 0 ? 2 : 0);
    } else {
      REQUIRE(read.diagnostics.back().span.has_value());
    }
  }
  CHECK(accepted > 0);
}

TEST_CASE("a module with one term changed, as by a faulty pass, has a fault or runs") {
  const automata::Module whole = stored_module();
  int refused = 0;
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 5 * seeds(16); ++seed) {
    Random random(seed);
    automata::Module module = whole;
    automata::Network network = module.networks[seed % module.networks.size()];
    module.spec.properties = {module.spec.properties[network.property]};
    network.property = 0;
    if (network.per_key) network.per_key->table_of.reset();
    module.networks = {network};

    std::vector<automata::Term*> terms;
    for_each_term(module.networks[0], [&](automata::Term& term) { terms.push_back(&term); });
    for (std::size_t i = 0; i < terms.size(); ++i) {
      for (automata::Term& operand : terms[i]->operands) terms.push_back(&operand);
    }
    if (terms.empty()) continue;
    automata::Term& victim = *terms[random.between(0, std::ssize(terms) - 1)];
    const automata::Term other = *terms[random.between(0, std::ssize(terms) - 1)];
    switch (random.between(0, 3)) {
      case 0: victim.op = static_cast<automata::Term::Op>(random.between(0, 23)); break;
      case 1: victim.value = random.between(-2, 9); break;
      default: victim = other;
    }
    INFO("seed " << seed);
    if (find_fault(module)) {
      ++refused;
    } else {
      ++accepted;
      run_to_the_end(std::move(module), seed % 2 == 0 ? 2 : 0);
    }
  }
  CHECK(refused > 0);
  CHECK(accepted > 0);
}

TEST_CASE("a fault that a pass leaves names the pass") {
  const passes::OnAutomata spoil = [](automata::Module& module, passes::Context&) {
    module.networks[0].wires.clear();
  };
  CHECK_THROWS_WITH(
      passes::optimise(spec_of("formula A: always p;"), {}, {{{"spoil", "", spoil}}}),
      "the pass 'spoil' left ill-formed automata: monitor A, stage 1: an id names nothing");
}

}  // namespace
}  // namespace vigil::testing
