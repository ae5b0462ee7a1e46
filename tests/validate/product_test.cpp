// Holds the interpreter, and the proofs that rest on it, to the JIT.
#include "vigil/validate/product.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_spec.h"
#include "support/seeds.h"
#include "vigil/automata/walk.h"
#include "vigil/passes/catalogue.h"
#include "vigil/run/bind.h"
#include "vigil/validate/contrast.h"
#include "vigil/validate/outcome.h"

namespace vigil::validate {
namespace {

using automata::Detail;
using automata::Module;

Module random_module(std::uint64_t seed, int depth) {
  const auto write = std::array{testing::random_formulas, testing::random_sentences,
                                testing::random_kindred}[seed % 3];
  return passes::optimise(testing::spec_of(write(seed, {.depth = depth})),
                          {.detail = static_cast<Detail>(seed / 3 % 3), .explains = seed % 4 == 0},
                          {passes::at_level(seed % 2 == 0 ? 0 : 2)});
}

struct Facts : World {
  bool holds(logic::NodeId predicate) override { return letter.at(predicate); }
  void feed(logic::NodeId /*formula*/, bool /*truth*/) override {}
  bool is_positive(const Number& number, automata::Sort /*sort*/) override {
    return number.constant > 0;
  }
  Number bound(logic::IntervalId interval, bool upper) override {
    const TickRange range = ranges[logic::index(interval)];
    return {upper ? range.upper : range.lower};
  }
  Number anything(automata::Sort /*sort*/) override { return {}; }

  Letter letter;
  std::vector<TickRange> ranges;
};

std::vector<logic::NodeId> predicates_of(const logic::Graph& graph) {
  std::vector<logic::NodeId> predicates;
  for (std::size_t i = 0; i < graph.size(); ++i) {
    const auto id = static_cast<logic::NodeId>(i);
    if (graph[id].op >= logic::Op::Truth && graph[id].op < logic::Op::Not) predicates.push_back(id);
  }
  return predicates;
}

/// Time also passes by itself before every third row, which must change nothing.
Judgement interpreted(const Module& module, std::size_t property, const std::vector<Ticks>& times,
                      const std::vector<Letter>& word, Facts& facts, Ending ending) {
  const Cone cone = cone_of(module, property);
  State state(cone);
  Judgement judgement;
  const auto run = [&](const Event& event) {
    for (const Violation& violation : interpret(module.spec.graph, cone, event, state, facts)) {
      judgement.rows.push_back({static_cast<RowNumber>(violation.row.constant),
                                static_cast<Ticks>(violation.time.constant)});
      judgement.violations += static_cast<std::int64_t>(violation.copies.constant);
    }
  };
  for (RowNumber row = 0; row < std::ssize(times); ++row) {
    facts.letter = word[row];
    if (row % 3 == 2) run({Event::Kind::TimePasses, {times[row]}, {row}});
    run({Event::Kind::Row, {times[row]}, {row}});
  }
  run({Event::Kind::End, {times.back()}, {std::ssize(times) - 1}, ending});
  std::ranges::sort(judgement.rows);
  judgement.triggers = static_cast<std::int64_t>(triggers_of(cone, state).constant);
  return judgement;
}

TEST_CASE("the interpreter agrees with the JIT") {
  for (std::uint64_t seed = 0; seed < testing::seeds(12); ++seed) {
    const Module module = random_module(seed, 3);
    const pipeline::Checker jit =
        pipeline::compile(module, {.input_bytes = 0, .passes = passes::Pipeline()});
    const Traces traces(module.spec);
    for (const std::uint64_t kind : {0, 2, 6}) {
      const Rows rows = traces.random(8 * seed + kind);
      const std::string text = traces.sheet().text_of(rows);
      INFO("seed " << seed << "\n" << module.spec.source.text << text);
      const auto reader = trace::open_text("trace", text, jit.plan.schema, {});
      const trace::Batch& batch = *reader->next();
      const std::vector<Ticks> times(batch.times, batch.times + batch.size);
      Facts facts;
      facts.ranges = run::bind_intervals(jit.plan.intervals, reader->time_base());
      const auto word = traces.word_of(rows, predicates_of(module.spec.graph)).value();
      const auto outcomes = outcomes_of(jit, traces.sheet(), text).value();
      for (std::size_t i = 0; i < outcomes.size(); ++i) {
        for (const Ending ending : {Ending::Closed, Ending::Best, Ending::Worst}) {
          INFO("P" << i << ", ending " << static_cast<int>(ending));
          const Judgement& want = outcomes[i][static_cast<std::size_t>(ending)];
          Judgement got = interpreted(module, i, times, word, facts, ending);
          got.clock = want.clock;
          const Detail detail = detail_of(module, i);
          REQUIRE(words_for(got, ending, detail) == words_for(want, ending, detail));
        }
      }
    }
  }
}

/// Changes one edge, which may or may not matter.
void mutate(automata::Network& network, testing::Random& random) {
  const std::vector<automata::Automaton*> all = automata_of(network);
  automata::Automaton* automaton = all.empty() ? nullptr : random.pick(all);
  if (automaton == nullptr || automaton->edges.empty()) return;
  const auto edge = automaton->edges.begin() + random.between(0, std::ssize(automaton->edges) - 1);
  switch (random.between(0, 4)) {
    case 0: automaton->edges.erase(edge); break;
    case 1: std::iter_swap(edge, automaton->edges.begin()); break;
    case 2:
      if (edge->guard.op == automata::Term::Op::And)
        edge->guard = random.pick(edge->guard.operands);
      break;
    case 3:
      if (edge->phase == automata::Phase::Take) edge->to = {};
      break;
    default:
      if (edge->actions.size() > 1) {
        edge->actions.erase(edge->actions.begin() + random.between(0, 1));
      }
  }
}

TEST_CASE("no trace tells a mutant from its original once the two are proved alike") {
  std::map<Proof::Kind, int> proofs;
  for (std::uint64_t seed = 0; seed < testing::seeds(9); ++seed) {
    const Module original = random_module(seed, 1);
    Module mutant = original;
    testing::Random random(seed);
    for (std::size_t i = 0; i < 3 * mutant.networks.size(); ++i) {
      const std::size_t property = i / 3;
      const automata::Network before = mutant.networks[property];
      mutate(mutant.networks[property], random);
      if (mutant.networks[property] == before) continue;
      const Proof proof =
          prove_alike(original.spec.graph, cone_of(original, property), cone_of(mutant, property),
                      detail_of(original, property), 500);
      ++proofs[proof.kind];
      if (proof.kind != Proof::Kind::Proved) mutant.networks[property] = before;
    }
    const Contrast contrast(original, mutant);
    for (std::uint64_t trace = 0; trace < 40; ++trace) {
      const Rows rows = contrast.traces().random(trace);
      INFO("seed " << seed << "\n"
                   << original.spec.source.text << contrast.traces().sheet().text_of(rows));
      const std::vector<Difference> differences = contrast.differences(rows).value();
      for (const Difference& difference : differences) {
        FAIL("P" << difference.property << ": " << difference.input << " / " << difference.output);
      }
    }
  }
  REQUIRE(proofs[Proof::Kind::Proved] > 0);
  REQUIRE(proofs[Proof::Kind::Suspect] > 0);
}

}  // namespace
}  // namespace vigil::validate
