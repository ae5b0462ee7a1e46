#include "runs.h"
#include "support/catch.h"

namespace vigil::runner {
namespace {

/// What a path gives, if it gives the same each time.
std::string repeated(Runner& runner, const Decisions& decisions = {}) {
  std::string first = text_of(runner.run(decisions));
  for (int again = 0; again < 3; ++again) CHECK(text_of(runner.run(decisions)) == first);
  runner.restart();
  CHECK(text_of(runner.run(decisions)) == first);
  return first;
}

constexpr std::string_view kFreshState =
    "state(global=1 thread=1 local=2 map=2 text=41 shared=1 heap=1 rand=1804289383 variable=false "
    "rounding=true hex=false)";

TEST_CASE("each path starts with memory as it was after loading") {
  Runner runner(setup_of("stateful", {"memory"}));
  CHECK(repeated(runner) == kFreshState);
  const std::vector<std::string> warnings = runner.warnings();
  REQUIRE(warnings.size() == 2);
  CHECK(warnings[0].starts_with("an implementation draws real random numbers"));
  CHECK(warnings[1].starts_with("an implementation reads the environment"));
}

TEST_CASE("a large heap is restored too") {
  Runner runner(setup_of("stateful", {"large"}));
  CHECK(repeated(runner) == "large(sum=0)");
  CHECK(runner.warnings().empty());
}

TEST_CASE("blocks of the heap are aligned, and keep their bytes") {
  CHECK(outcomes_of(setup_of("stateful", {"blocks"})) == std::set<std::string>{""});
}

TEST_CASE("once a path uses the system, each has a process of its own") {
  Runner runner(setup_of("stateful", {"system"}));
  std::vector<std::string> texts;
  runner.run_each(std::vector<Decisions>{{0}, {1}, {0}, {1}}, {},
                  [&](std::size_t, const Path& path) {
                    texts.push_back(text_of(path));
                    return true;
                  });
  const std::string fresh = std::string(kFreshState) + " system(file=3 ignored=false)";
  CHECK(texts == std::vector<std::string>{"", fresh, "", fresh});
  CHECK(runner.warnings().at(0).starts_with("an implementation opens a file"));
  CHECK(runner.reads_outside());
}

TEST_CASE("so has each path of a library with much data") {
  Runner runner(setup_of("bulky", {"bulky"}));
  CHECK(repeated(runner) == "count(is=1)");
  CHECK(runner.warnings().at(0).starts_with("the libraries have over 4 MiB of data"));
}

TEST_CASE("the real clock and real randomness are noticed") {
  Runner clock(setup_of("stateful", {"clock"}));
  CHECK(text_of(clock.run({})) == "now(is=true)");
  CHECK(clock.warnings().at(0).starts_with("an implementation reads the real clock"));
  CHECK(clock.reads_outside());

  Runner dice(setup_of("stateful", {"dice"}));
  CHECK(dice.run({}).ending.kind == EndingKind::Done);
  CHECK(dice.warnings().at(0).starts_with("an implementation draws real random numbers"));
}

}  // namespace
}  // namespace vigil::runner
