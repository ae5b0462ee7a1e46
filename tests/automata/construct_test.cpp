#include "vigil/automata/construct.h"

#include <string>

#include "support/catch.h"
#include "vigil/automata/verify.h"
#include "vigil/check/check.h"

namespace vigil::automata {
namespace {

Module module_of(const std::string& text, Detail detail = Detail::Count) {
  return construct(check::check_spec({"spec", text}, {.bare = true}).spec.value(), {detail});
}

std::size_t queues_in(const std::string& text, Detail detail = Detail::Count) {
  return module_of(text, detail).networks.at(0).queues.size();
}

TEST_CASE("untimed patterns need no queue, in any scope") {
  for (const std::string scope :
       {"Globally", "Before {r}", "After {q}", "Between {q} and {r}", "After {q} until {r}"}) {
    for (const char* pattern :
         {"it is never the case that {p}.", "{p} eventually holds.", "if {p} then in response {s}.",
          "if {p} then it must be the case that {s}."}) {
      INFO(scope << ", " << pattern);
      CHECK(queues_in(scope + ", " + pattern) == 0);
    }
  }
}

TEST_CASE("a deadline needs a queue only to count") {
  const std::string response = "always (p -> eventually[0, 5] q)";
  CHECK(queues_in(response, Detail::Count) == 1);
  CHECK(queues_in(response, Detail::First) == 0);
}

TEST_CASE("nested equivalences do not blow up") {
  const auto stages = [](int depth) {
    std::string formula = "eventually p";
    for (int i = 0; i < depth; ++i) formula = "(next q <-> eventually[0, 3] (" + formula + "))";
    return module_of("always " + formula).networks.at(0).stages.size();
  };
  CHECK(stages(24) < 3 * stages(12));
}

TEST_CASE("the verifier refuses a wire that is read before it is driven") {
  Module module = module_of("always (p since q)");
  std::vector<Stage>& stages = module.networks[0].stages;
  stages.erase(stages.begin());
  CHECK_THROWS_WITH(
      verify(module),
      "ill-formed automata: monitor Property, edge 1: a wire is read where it has no value");
}

TEST_CASE("the verifier refuses a term of the wrong sort") {
  Module module = module_of("always p");
  std::get<Automaton>(module.networks[0].stages.back()).edges.at(0).guard = now();
  CHECK_THROWS_WITH(verify(module),
                    "ill-formed automata: monitor Property, edge 2: a term is of the wrong sort");
}

}  // namespace
}  // namespace vigil::automata
