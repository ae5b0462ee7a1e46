#include "runs.h"
#include "support/catch.h"

namespace vigil::runner {
namespace {

using Outcomes = std::set<std::string>;

TEST_CASE("each interleaving is one path") {
  Runner runner(setup_of("plain", {"letters", "digits"}));
  CHECK(all_paths(runner) == std::multiset<std::string>{"a b 1 2", "a 1 b 2", "a 1 2 b", "1 2 a b",
                                                        "1 a 2 b", "1 a b 2"});
  CHECK(runner.warnings().empty());
  CHECK_FALSE(runner.reads_outside());
}

TEST_CASE("a step says who paused where, and who went on") {
  Runner runner(setup_of("plain", {"letters", "digits"}));
  const Path& path = runner.run(Decisions{1, 1});
  REQUIRE(path.steps.size() == 4);
  const std::string_view file = path.events.at(0).place.file;
  CHECK(file.ends_with("plain.c"));
  CHECK(path.steps[0] == Step{StepKind::Start, false, 1, 1, 2, 1, 0, {}});
  CHECK(path.steps[1] == Step{StepKind::Yield, true, 1, 0, 2, 1, 0, {file, 12}});
  CHECK(path.steps[2] == Step{StepKind::Yield, true, 0, 0, 2, 0, 0, {file, 6}});
  CHECK(path.steps[3] == Step{StepKind::Finish, false, 0, 1, 1, 0, 0, {}});
  CHECK(path.tasks[path.events[1].task].name == "letters");
  CHECK(path.events[1].steps == 2);
}

TEST_CASE("a path of just as many steps as the bound is done") {
  Runner runner(setup_of("plain", {"letters"}));
  CHECK(text_of(runner.run({}, {.steps = 2})) == "a b");
  CHECK(text_of(runner.run({}, {.steps = 1})) == "a[step bound] it takes over 1 steps");
}

TEST_CASE("decisions that do not fit are a divergence") {
  Runner runner(setup_of("plain", {"picky"}));
  CHECK(runner.run(Decisions{3}).ending.kind == EndingKind::Diverged);
  CHECK(text_of(runner.run(Decisions{0, 0})) == "[diverged] it ends after 1 of 2 decisions");
}

TEST_CASE("a race shows on some path, and a mutex removes it") {
  CHECK(outcomes_of(setup_of("plain", {"bank"}, {{"locking", false}})) ==
        Outcomes{"total(is=1)", "total(is=2)"});
  CHECK(outcomes_of(setup_of("plain", {"bank"}, {{"locking", true}})) == Outcomes{"total(is=2)"});
}

TEST_CASE("the clock moves when all tasks wait, and one that waits is no alternative") {
  Runner runner(setup_of("plain", {"saver", "spender"}));
  CHECK(all_paths(runner) == std::multiset<std::string>{"spent(at=30)", "spent(at=30)"});
  CHECK(runner.run({}).events.at(0).time == 30'000'000);
}

TEST_CASE("only a daemon may be left waiting") {
  CHECK(outcomes_of(setup_of("plain", {"clerk"})) == Outcomes{""});
  CHECK(outcomes_of(setup_of("plain", {"clerk", "spender"})) ==
        Outcomes{"[deadlock] deadlock: spender waits for its condition"});
}

TEST_CASE("assumptions and assertions end a path") {
  CHECK(outcomes_of(setup_of("plain", {"picky"})) ==
        Outcomes{"", "[assumed away] assumption is false: n != 1",
                 "[assertion] assertion failed: n != 2"});
}

TEST_CASE("fields keep their kinds, in C and in C++") {
  for (const Setup& setup :
       {setup_of("plain", {"c_fields"}), setup_of("stateful", {"cxx_fields"})}) {
    Runner runner(setup);
    const Path& path = runner.run({});
    CHECK(text_of(path) == "all(b=true i=-3 n=0.5 t=x none=)");
    std::vector<std::size_t> kinds;
    for (const Field& field : path.events.at(0).fields) kinds.push_back(field.value.index());
    CHECK(kinds == std::vector<std::size_t>{1, 2, 3, 4, 0});
  }
}

TEST_CASE("the context is read by name, and a lack is never silent") {
  Runner runner(setup_of("plain", {"reader"},
                         {{"width", std::int64_t{800}}, {"unit", std::string("px")}, {"x", true}}));
  CHECK(text_of(runner.run({})) == "read(width=800 unit=px tall=false)");
  CHECK(runner.context_read() == std::vector<std::string>{"height", "unit", "width"});
  CHECK(outcomes_of(setup_of("plain", {"bank"})) ==
        Outcomes{"[assertion] assertion failed: the context has no Boolean `locking`"});
}

TEST_CASE("each task has its own errno and its own exception in hand") {
  CHECK(outcomes_of(setup_of("stateful", {"handlers"})) ==
        Outcomes{"a(caught=a errno=1) b(caught=b errno=2)",
                 "b(caught=b errno=2) a(caught=a errno=1)"});
}

TEST_CASE("what a path prints is kept only if that is asked") {
  Runner runner(setup_of("stateful", {"talker"}));
  CHECK(runner.run({}).output.empty());
  CHECK(runner.run(Decisions{1}, {.keep_output = true}).output == "out 1\nerr\n");
  CHECK(runner.run({}, {.keep_output = true}).output == "out 0\nerr\n");
  CHECK(runner.warnings().empty());
}

TEST_CASE("more paths than fit in a turn come in order, until the visitor stops") {
  Runner runner(setup_of("plain", {"picky"}));
  std::vector<Decisions> prefixes(3000);
  for (std::uint32_t i = 0; i < prefixes.size(); ++i) prefixes[i] = {i % 3};
  std::size_t in_order = 0;
  runner.run_each(prefixes, {}, [&](std::size_t index, const Path& path) {
    if (index == in_order && path.steps.back().taken == index % 3) ++in_order;
    return index < 2499;
  });
  CHECK(in_order == 2500);
}

TEST_CASE("libraries share an object, and a library that they link can use the header") {
  Setup setup = setup_of("plain", {"saver"});
  setup.entries.push_back(setup_of("linking", {"auditor"}).entries[0]);
  CHECK(outcomes_of(setup) == Outcomes{"audit(balance=5)"});
}

TEST_CASE("with no entry there is one empty path") { CHECK(outcomes_of({}) == Outcomes{""}); }

}  // namespace
}  // namespace vigil::runner
