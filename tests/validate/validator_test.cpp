// Gives the validator passes that are right, and passes that are wrong on purpose.
#include "vigil/validate/validator.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/seeds.h"
#include "vigil/automata/walk.h"
#include "vigil/passes/catalogue.h"

namespace vigil::validate {
namespace {

using automata::Detail;
using automata::Module;
using automata::Phase;
using automata::Term;
using passes::Context;
using Run = decltype(passes::Pass::run);
using testing::spec_of;

/// All that the validator says. A counter-example must be a trace that a check can read.
std::string said(const std::string& spec, std::vector<passes::Pass> passes,
                 Detail detail = Detail::Count) {
  std::string text;
  const auto observer = validator([&](const std::string& line) { text += line; });
  try {
    passes::optimise(spec_of(spec), {.detail = detail, .explains = true},
                     {std::move(passes), {}, {observer}});
  } catch (const Refuted& refuted) {
    const auto checker =
        pipeline::compile(spec_of(spec), {.engine = pipeline::EngineKind::Reference});
    text += refuted.what() + testing::check_text(checker, refuted.trace).error.value_or("");
  }
  return text;
}

std::string said(const std::string& spec, const Run& run, Detail detail = Detail::Count) {
  return said(spec, {{"mine", "", run}}, detail);
}

/// Puts what the second property asks in place of what the first does.
void second_for_first(automata::Obligations& all, Context& /*context*/) {
  all.duties[0] = all.duties[1];
}

std::string replacing(const std::string& first, const std::string& second,
                      Detail detail = Detail::Count, const std::string& head = "formula A") {
  return said(head + ": " + first + ";\nformula B: " + second + ";\n", second_for_first, detail);
}

passes::OnAutomata on_each_edge(const std::function<void(automata::Edge&)>& change) {
  return [change](Module& module, Context&) {
    for (automata::Automaton* automaton : automata_of(module.networks[0])) {
      std::ranges::for_each(automaton->edges, change);
    }
  };
}

std::ptrdiff_t lines_in(const std::string& text) { return std::ranges::count(text, '\n'); }

constexpr const char* kProved = "validate mine: 1 unchanged, 1 proved\n";
std::string refuted_at() { return "the pass mine changes what 'A' says, at "; }

TEST_CASE("finite automata that judge alike are proved to") {
  for (const Detail detail : {Detail::First, Detail::Count, Detail::Each}) {
    CHECK(replacing("always (once once p)", "always (once p)", detail) == kProved);
    CHECK(replacing("always (p since q)", "always (q or (p and previous (p since q)))", detail) ==
          kProved);
    CHECK(replacing("always (next (p and q))", "always (next p and next q)", detail) == kProved);
  }
  CHECK(replacing("always (p -> eventually q)", "always (p -> (not q) until q)") == kProved);
}

TEST_CASE("a change of layout is tested, as is anything with keys or a queue that grows") {
  const auto pack = [](Module& module, Context&) { module.networks[0].packed = true; };
  CHECK(said("formula A: always (once p);", pack) ==
        "validate mine: 1 tested on 256 traces (layout: 1)\n");
  CHECK(said("formula A per id: always (once p);", pack) ==
        "validate mine: 1 tested on 256 traces (keys: 1)\n");
  CHECK(
      replacing("always (eventually[1, 5] p)", "always (eventually[1, 5] (p and (q or not q)))") ==
      "validate mine: 1 unchanged, 1 tested on 256 traces (a queue: 1)\n");
}

TEST_CASE("a difference that needs predicates to contradict each other does not count") {
  CHECK(replacing("always (x > 1 or x > 2)", "always (x > 1)") ==
        "validate mine: 1 unchanged, 1 tested on 256 traces (an unconfirmed difference: 1)\n");
}

TEST_CASE("a wrong threshold is found at its edge") {
  CHECK(replacing("always (x < 1234)", "always (x <= 1234)") ==
        refuted_at() +
            "a closed end\n  before: 1 violation, first on row 0; 1 trigger\n"
            "  after:  no violation; 1 trigger\non this trace:\nrow,x\n0,1234\n");
}

TEST_CASE("the product finds a sequence that chance would not") {
  std::string sequence = "x = 10";
  for (int i = 20; i <= 50; i += 10) {
    sequence = "x = " + std::to_string(i) + " and previous (" + sequence + ")";
  }
  const std::string text = replacing("always (not (" + sequence + "))", "always true");
  CHECK(text.substr(text.find("row,x")) == "row,x\n0,10\n1,20\n2,30\n3,40\n4,50\n");
}

TEST_CASE("a wrong time bound is found at its edge") {
  const std::string text =
      replacing("always (p -> eventually[0, 250ms] q)", "always (p -> eventually[0, 250ms) q)");
  CHECK(text.substr(0, refuted_at().size()) == refuted_at());
  CHECK(text.substr(text.find("time_s,")) == "time_s,p,q\n0,true,false\n0.25,false,false\n");
}

TEST_CASE("what only an open end shows is found") {
  const auto no_doubt = on_each_edge([](automata::Edge& edge) {
    if (has_part(edge.guard, Term::Op::Ends)) edge.guard = automata::flag(false);
  });
  CHECK(said("formula A: eventually p;", no_doubt) ==
        refuted_at() +
            "an open end\n  before: no violation; 1 trigger\n"
            "  after:  1 violation, first on row 0; 1 trigger\non this trace:\nrow,p\n0,false\n");
}

TEST_CASE("a wrong count is found, unless only the first violation is wanted") {
  const auto one_for_all = on_each_edge([](automata::Edge& edge) {
    for (automata::Action& action : edge.actions) {
      if (auto* violate = std::get_if<automata::Violate>(&action))
        violate->copies = automata::count(1);
    }
    edge.guard = {Term::Op::And, automata::Sort::Flag, 0, 0, {edge.guard, edge.guard}};
  });
  const std::string spec = "formula A: always (p -> eventually q);";
  CHECK(said(spec, one_for_all).starts_with(refuted_at() + "a closed end\n  before: 2 violations"));
  CHECK(said(spec, one_for_all, Detail::First) == "validate mine: 1 proved\n");
}

TEST_CASE("a key that is forgotten too soon is found") {
  const auto all_scratch = [](Module& module, Context&) {
    for (automata::Register& reg : module.networks[0].registers) {
      if (reg.role == automata::Role::State) reg.role = automata::Role::Scratch;
    }
  };
  const std::string text =
      said("require A per id: Before {r}, it is never the case that {p} holds.", all_scratch);
  CHECK(text.substr(0, refuted_at().size()) == refuted_at());
  CHECK(lines_in(text) == 5 + 1);
}

TEST_CASE("what only a long trace shows is found") {
  const auto tires = [](Module& module, Context& context) {
    automata::Network& network = module.networks[0];
    const Term rows{Term::Op::Register, automata::Sort::Count, std::ssize(network.registers)};
    on_each_edge([&](automata::Edge& edge) {
      edge.guard = edge.guard & less(rows, automata::count(200));
    })(module, context);
    const automata::Assign add_one{rows, rows + automata::count(1)};
    network.registers.push_back({"rows", automata::Sort::Count});
    network.stages.emplace_back(automata::Automaton{
        "counter", {"on"}, {{Phase::Take, {}, automata::flag(true), {add_one}, {}}}});
  };
  const std::string text = said("formula A: always p;", tires);
  CHECK(text.substr(0, refuted_at().size()) == refuted_at());
  CHECK(lines_in(text) == 5 + 201);
}

TEST_CASE("an error that only the output has is a difference") {
  const auto backwards = [](Module& module, Context&) {
    const logic::Bound one{{{trace::Decimal::kOne}}};
    module.spec.graph.add(logic::Interval{one, logic::Bound()});
    module.networks[0].packed = true;
  };
  CHECK(said("formula A: always (once[0, 2] p);", backwards).find("after:  an error") !=
        std::string::npos);
}

TEST_CASE("lists, odd names and functions are made up too") {
  const std::string text =
      replacing("always (v[1] < 7 or `a,\"b` = \"x\")", "always (v[1] <= 7 or `a,\"b` = \"x\")");
  CHECK(text.substr(0, refuted_at().size()) == refuted_at());
  CHECK(text.ends_with("}\n"));
  CHECK(replacing("always (f(x) > 1 or f(x) > 2)", "always (f(x) > 1)", Detail::Count,
                  "extern f(a: int): int;\nformula A")
            .starts_with("validate mine: 1 unchanged, 1 tested on 256 traces"));
}

TEST_CASE("the built-in passes are valid") {
  for (std::uint64_t seed = 0; seed < testing::seeds(2); ++seed) {
    const auto write =
        std::array{testing::random_kindred, testing::random_sentences, testing::random_formulas,
                   testing::random_streaming_claims, testing::random_expressions}[seed % 5];
    const std::string spec = write(seed, {.properties = 3, .depth = 2, .keys = seed % 4 == 3});
    const std::string text = said(spec, passes::built_in(), static_cast<Detail>(seed % 3));
    INFO("seed " << seed << "\n" << spec << text);
    CHECK(text.find("the pass") == std::string::npos);
    CHECK(text.find("not checked") == std::string::npos);
  }
}

}  // namespace
}  // namespace vigil::validate
