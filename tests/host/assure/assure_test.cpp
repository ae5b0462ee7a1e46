#include <limits>
#include <stdexcept>

#include "host/assure/rig.h"

namespace vigil::host::test {
namespace {

using Outcome = Check::Outcome;

struct Device {
  Device() {
    REQUIRE(catalog.add_path(EHEALTH "/features").features.size() == 3);
    context.set("memory", 128).set("cpu", 2400).set("screen_width", 1024);
    REQUIRE(!context.merge(R"({"oximeter": true, "respirometer": true})"));
  }
  Catalog catalog;
  Context context;
};

}  // namespace

TEST_CASE_METHOD(Device, "features that pass alone fail together, on a path that replays") {
  REQUIRE(catalog.add_path(EHEALTH "/repository").errors.empty());
  const Assurance alone = assure(catalog, {"Oximeter", "OxygenGraph"}, context);
  CHECK(alone.assured);
  CHECK(alone.paths.complete);

  const Names both = {"Oximeter", "OxygenGraph", "Respirometer", "RespiratoryGraph"};
  const Assurance together = assure(catalog, both, context);
  CHECK(!together.assured);
  CHECK(together.requirements.outcome == Outcome::Passes);
  CHECK(together.context.outcome == Outcome::Passes);
  REQUIRE(together.paths.outcome == Outcome::Fails);
  CHECK_THAT(together.paths.violated.at(0), Catch::Matchers::EndsWith("Graph.Shown"));
  CHECK_THAT(together.paths.events.back().text, saying("foreign=3"));
  CHECK_THAT(together.text, saying(together.paths.token));
  CHECK_THAT(together.json, saying(together.paths.token));

  const PathsCheck again = replay(catalog, both, context, together.paths.token);
  CHECK(again.violated == together.paths.violated);
  CHECK(again.steps == together.paths.steps);
  CHECK(replay(catalog, both, context, "nonsense").outcome == Outcome::Error);
}

TEST_CASE_METHOD(Device, "a misfit says by how much") {
  context.set("memory", 50).set("screen_width", 640).set("oximeter", {});
  const ContextCheck check = assure(catalog, {"Oximeter", "OxygenGraph"}, context).context;
  std::map<std::string, std::optional<double>> found;
  for (const ContextCheck::Misfit& misfit : check.misfits) found[misfit.subject] = misfit.by;
  CHECK(found == decltype(found){{"memory", 10}, {"screen_width >= 800", 160}, {"oximeter", {}}});
}

TEST_CASE_METHOD(Device, "every permitted configuration is visited, until the visitor says no") {
  std::vector<Names> assured;
  const auto visit = [&](const Assurance& one) {
    if (one.assured) assured.push_back(one.features);
    return assured.size() != 4;
  };
  CHECK(assure_all(catalog, context, visit).empty());
  CHECK(assured ==
        std::vector<Names>{{"Oximeter"}, {"Oximeter", "OxygenGraph"}, {"Oximeter", "OxygenText"}});
  CHECK(assure_all(catalog, context, visit).empty());
  CHECK(assured.size() == 4);
}

TEST_CASE_METHOD(Device, "nothing is assured by a faulty call") {
  const Assurance misspelt = assure(catalog, {"Oxymeter"}, context);
  CHECK(!misspelt.assured);
  CHECK_THAT(misspelt.errors.at(0).text, saying("Oximeter"));
  CHECK(assure(catalog, {}, context).errors.size() == 1);
  CHECK(assure(catalog, {"OxygenGraph"}, context).objections.size() == 1);

  const std::atomic<bool> stop = true;
  CHECK(assure(catalog, {"Oximeter"}, context, {.stop = &stop}).paths.outcome == Outcome::NotShown);
}

TEST_CASE("conflicting requirements are named") {
  Catalog catalog;
  const Added added = catalog.add_text(
      "feature Hot { formula High: always heat > 5; }\n"
      "feature Cold { formula Low: always heat < 3; }");
  CHECK(added.features == Names{"Hot", "Cold"});
  const RequirementsCheck check = assure(catalog, {"Hot", "Cold"}, {}).requirements;
  CHECK(check.outcome == Outcome::Fails);
  CHECK(check.at_fault == Names{"Hot.High", "Cold.Low"});
}

TEST_CASE_METHOD(Device, "a text with an error adds nothing, and is named") {
  const Added added = catalog.add_text("\nfeature Odd { rank high; }", "odd.vigil");
  CHECK(added.errors.at(0).line == 2);
  CHECK_THAT(added.errors.at(0).text, Catch::Matchers::StartsWith("odd.vigil:2:"));
  CHECK(catalog.features().size() == 3);
}

TEST_CASE("requirements call the host's functions, and its settings count") {
  const std::string text =
      "const most = 2;\nextern twice(x: int): int;\n"
      "feature Dice { implementation \"libhost_crew.so\"; formula Low: always twice(n) <= most; }";
  const auto outcome = [&](const std::string& most, const Functions& functions) {
    Catalog catalog({{"most", most}}, functions);
    REQUIRE(catalog.add_text(text, FEATURES "/dice.vigil").errors.empty());
    return assure(catalog, {"Dice"}, {}).paths.outcome;
  };
  const Functions twice = {{"twice", [](const std::vector<Value>& x) { return 2 * x[0].integer; }}};
  CHECK(outcome("10", twice) == Outcome::Passes);
  CHECK(outcome("9", twice) == Outcome::Fails);
  CHECK(outcome("10", {}) == Outcome::Error);
}

TEST_CASE("a context refuses what it cannot hold, and stays as it was") {
  Context context;
  const std::vector<Value> sizes = {1, 2.5};
  context.set("kind", "pda").set("sizes", Value::list(sizes.data(), sizes.size()));
  const Context before = context;
  CHECK_THROWS_AS(context.set("x", std::numeric_limits<double>::infinity()), std::invalid_argument);
  CHECK_THROWS_AS(context.set("x", "\xff"), std::invalid_argument);
  CHECK(context.merge(R"({"x": 1,)"));
  context.set("kind", {});
  CHECK(context.json() == R"({"sizes":[1,2.5]})");
  CHECK(before.json() == R"({"kind":"pda","sizes":[1,2.5]})");
}

TEST_CASE_METHOD(Device, "an evolution tells each decision, with its reason") {
  std::vector<std::size_t> numbers;
  Evolution evolution(catalog, context,
                      {.repository = {EHEALTH "/repository"},
                       .on_decision = [&](const Decision& one) { numbers.push_back(one.number); }});
  CHECK(evolution.start({"oxygen_view"}).added == Names{"Oximeter", "OxygenGraph"});

  const Decision wanted = evolution.want("respiratory_view");
  CHECK(wanted.added == Names{"RespiratoryText", "Respirometer"});
  CHECK(wanted.turned_down.at(0).kind == Refusal::Kind::Paths);
  CHECK(evolution.drop("respiratory_view").removed == wanted.added);

  const Decision starved = evolution.set_context(context.set("memory", 1));
  CHECK(starved.outcome == Decision::Outcome::NothingFits);
  CHECK(starved.invalid.value().kind == Refusal::Kind::Context);
  CHECK(evolution.context().json() == context.json());
  CHECK(numbers == std::vector<std::size_t>{1, 2, 3, 4});
}

}  // namespace vigil::host::test
