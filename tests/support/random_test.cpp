// A generator that writes something invalid would silently thin out the tests that rely on it.
#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "vigil/automata/construct.h"
#include "vigil/check/check.h"
#include "vigil/pipeline/plan.h"
#include "vigil/trace/reader.h"

namespace vigil::testing {
namespace {

constexpr int kProperties = 12;
constexpr std::int64_t kRows = 150;

void require_valid(const std::string& spec_text, const std::string& trace_text) {
  const check::Result checked = check::check_spec({"random.vigil", spec_text});
  std::string diagnostics;
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    diagnostics += render(diagnostic, checked.source);
  }
  INFO(spec_text << diagnostics);
  REQUIRE(checked.spec.has_value());
  REQUIRE(checked.spec->properties.size() == kProperties);

  const auto reader =
      trace::open_text("random", trace_text, pipeline::plan_of(*checked.spec).schema, {});
  std::size_t rows = 0;
  while (const trace::Batch* batch = reader->next()) rows += batch->size;
  REQUIRE(rows == kRows);
}

TEST_CASE("random specifications compile, and their traces can be read") {
  const std::uint64_t seed = GENERATE(range(0, 50));
  CAPTURE(seed);
  const SpecOptions options{
      .properties = kProperties, .keys = seed % 2 == 1, .heapless = seed % 5 == 4};
  require_valid(random_formulas(seed, options), random_signals(seed, {kRows}));
  require_valid(random_sentences(seed, options), random_signals(seed, {kRows}));
  require_valid(random_expressions(seed, options), random_values(seed, {kRows}));
  require_valid(random_claims(seed, options), random_events(seed, {kRows}));
  require_valid(random_streaming_claims(seed, options), random_events(seed, {kRows}));
}

TEST_CASE("random sentences take every pattern, in every scope") {
  const check::Result checked =
      check::check_spec({"random.vigil", random_sentences(1, {.properties = 1500, .depth = 1})});
  REQUIRE(checked.spec.has_value());
  std::set<std::pair<logic::Scope::Kind, logic::Wording::Pattern>> drawn;
  for (const logic::Property& property : checked.spec->properties) {
    drawn.emplace(property.scope.kind, property.wording.pattern);
  }
  CHECK(drawn.size() == 5 * static_cast<std::size_t>(logic::Wording::Pattern::Continually));
}

TEST_CASE("random claims take every form") {
  using logic::Claim;
  const check::Result checked =
      check::check_spec({"random.vigil", random_claims(1, {.properties = 1500})});
  REQUIRE(checked.spec.has_value());
  std::set<Claim::Kind> kinds;
  std::set<std::tuple<Claim::Kind, Claim::Which, bool, std::size_t>> scopes;
  for (const Claim& claim : checked.spec->claims) {
    kinds.insert(claim.kind);
    if (claim.kind < Claim::Kind::After || claim.kind > Claim::Kind::Given) continue;
    const std::size_t members = std::min<std::size_t>(claim.events[0].members.size(), 2);
    scopes.emplace(claim.kind, claim.which, claim.within == logic::kUntimed, members);
  }
  CHECK(kinds.size() == 1 + static_cast<std::size_t>(Claim::Kind::Equiv));
  // `given`, and `after` and `before` timed or not; of each match; for an event and for a set.
  CHECK(scopes.size() == std::size_t{5} * 3 * 2);
}

TEST_CASE("random claims that stream take every strategy, with keys and without") {
  using Kind = logic::Strategy::Kind;
  const automata::Module module = automata::construct(
      check::check_spec({"random.vigil", random_streaming_claims(1, {.properties = 300})})
          .spec.value(),
      {});
  std::map<std::pair<Kind, bool>, int> drawn;
  for (const logic::Property& property : module.spec.properties) {
    ++drawn[{property.strategy.kind, property.per.has_value()}];
  }
  for (const Kind kind : {Kind::Tables, Kind::Prompt, Kind::Waiting, Kind::Automata}) {
    CAPTURE(kind);
    CHECK(drawn[{kind, false}] >= 5);
  }
  CHECK(drawn[{Kind::Automata, true}] >= 5);
}

TEST_CASE("scopes can be kept from looking ahead") {
  const check::Result checked = check::check_spec(
      {"random.vigil", random_sentences(1, {.properties = 300, .future_scopes = false})});
  REQUIRE(checked.spec.has_value());
  for (const logic::Property& property : checked.spec->properties) {
    for (const auto& condition : {property.scope.opens, property.scope.closes}) {
      if (condition) CHECK_FALSE(checked.spec->graph.looks_ahead(condition->node));
    }
  }
}

}  // namespace
}  // namespace vigil::testing
