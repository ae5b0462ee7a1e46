#include "vigil/change/only.h"

#include <string>
#include <vector>

#include "change/checked.h"
#include "support/random_spec.h"
#include "support/seeds.h"
#include "vigil/change/difference.h"
#include "vigil/logic/print.h"

namespace vigil::testing {
namespace {

TEST_CASE("a part has only what its properties use") {
  const logic::Spec spec = checked(
      "extern f(int): int; formula A: always (f(x) > 0 and eventually[0, 3] y > 1);"
      "property B: absence_of Error e where e.code > 3; formula C: always once[0, 7] z;");
  const logic::Spec part = change::only(spec, 2);
  REQUIRE(part.fields.size() == 1);
  CHECK(part.fields[0].request.name == "z");
  CHECK(part.graph.intervals().size() == 2);
  CHECK((part.functions.empty() && part.claims.empty() && part.variables.empty()));
  CHECK(change::only(spec, std::vector<std::size_t>{}).fields.empty());
}

// tests/host/live_random_test.cpp runs such parts.
TEST_CASE("a part says what the whole said") {
  for (std::uint64_t seed = 0; seed < seeds(10); ++seed) {
    const SpecOptions options{.keys = seed % 2 == 1, .externs = true};
    for (const auto write :
         {random_formulas, random_sentences, random_expressions, random_claims}) {
      const logic::Spec spec = checked(write(seed, options));
      INFO(spec.source.text);
      const std::vector<change::Identity> identities = change::identities_of(spec);
      const std::vector<std::size_t> some{5, seed % 5};
      const logic::Spec part = change::only(spec, some);
      for (std::size_t i = 0; i < some.size(); ++i) {
        CHECK(change::identities_of(part)[i] == identities[some[i]]);
        CHECK(to_string(part, part.properties[i].demand.node) ==
              to_string(spec, spec.properties[some[i]].demand.node));
      }
    }
  }
}

}  // namespace
}  // namespace vigil::testing
