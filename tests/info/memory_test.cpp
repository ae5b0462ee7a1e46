// What is said of memory, and what compiled monitors then do with their keys.
#include <malloc.h>

#include <algorithm>
#include <memory>
#include <string>

#include "info/describing.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "vigil/run/bind.h"

namespace vigil::testing {
namespace {

using automata::Detail;
using info::Growth;

/// The windows, or what it grows with, or nothing if it is constant.
std::string memory(const std::string& property, Detail detail = Detail::Count) {
  const info::Memory memory = description_of(property + ";", {.detail = detail}).memory;
  std::string text;
  for (const std::string& item :
       memory.growth == Growth::Growing ? memory.grows_with : memory.windows) {
    text += (text.empty() ? "" : ", ") + item;
  }
  return text;
}

struct Deaf : run::Listener {
  void failed(const run::Failure& /*failure*/) override {}
};

std::unique_ptr<run::Monitor> after_reading(const pipeline::Checker& checker,
                                            const std::string& trace) {
  const auto reader = trace::open_text("trace.csv", trace, checker.plan.schema, {});
  const trace::Batch* batch = reader->next();
  auto monitor = checker.engine(run::bind_intervals(checker.plan.intervals, reader->time_base()));
  Deaf deaf;
  for (; batch != nullptr; batch = reader->next()) monitor->read(*batch, deaf);
  return monitor;
}

/// Long after the last row.
std::int64_t keys_left(const logic::Spec& spec, const std::string& trace) {
  const pipeline::Checker checker = pipeline::compile(spec, {.input_bytes = 0, .advances = true});
  const auto monitor = after_reading(checker, trace);
  Deaf deaf;
  monitor->advance(Ticks{1} << 60, deaf);
  return monitor->live_keys(0);
}

TEST_CASE("obligations take room until their deadline, or share registers") {
  CHECK(memory("require A: if {p} then in response {s} within 5s") == "5s");
  CHECK(memory("require A: if {p} then in response {s} within 5s", Detail::First).empty());
  CHECK(memory("require A: if {p} then in response {s}").empty());
  CHECK(memory("require A: if {p} then in response {s} after 2s") == "2s");
  CHECK(memory("require A: if {p} then in response {s}", Detail::Each) ==
        "obligations that wait with no deadline");
  CHECK(memory("formula A: always (p -> eventually (q and next s))") ==
        "obligations that wait with no deadline");
  CHECK(memory("formula A: always (p -> next next s)").empty());
  CHECK(memory("require A: Before {r}, it is never the case that {p}", Detail::Each) ==
        "violations that wait for their stretch to close");
}

TEST_CASE("one obligation takes constant room") {
  CHECK(memory("require A: {p} eventually holds within 5s").empty());
  CHECK(memory("require A: {p} holds in the long run", Detail::Each).empty());
  CHECK(memory("require A: After {q}, {p} holds in the long run").empty());
  CHECK(memory("require A: After {q and x > 1}, {p} eventually holds", Detail::Each).empty());
  CHECK(memory("require A: After {q}, {p} eventually holds within 5s") == "5s");
}

TEST_CASE("a run-length queue grows only with changes, and only while an inner operator waits") {
  CHECK(memory("formula A: eventually (p and always[0, 5s] q)") == "5s");
  CHECK(memory("formula A: p until eventually[1s, inf) q") ==
        "the changes during a wait with no deadline");
  CHECK(memory("formula A: eventually[0, 5s] always q") ==
        "the rows during a wait with no deadline");
}

TEST_CASE("a queue that the passes remove takes no room") {
  CHECK(memory("formula A: eventually (p and eventually[0, 5s] q)").empty());
  CHECK(memory("formula A: p until eventually q").empty());
  CHECK(memory("formula A: always (p -> eventually (q and next eventually r))", Detail::First)
            .empty());
  CHECK(memory("formula A: always (p -> eventually (q and next eventually r))") ==
        "obligations that wait with no deadline");
}

TEST_CASE("the past takes room only in windows and at exact times") {
  CHECK(memory("formula A: always (once[1s, 5s] p)").empty());
  CHECK(memory("formula A: always (once[5s, 5s] p)") == "5s");
  CHECK(memory("formula A: always (count[0, 1min](p) < 3)") == "1min");
  CHECK(memory("formula A: always (sum(x) < 3)").empty());
  CHECK(memory("let busy = count[0, 2s](p); formula A per busy: always q") == "2s");
}

TEST_CASE("keys are said to pile up where they do") {
  const std::string trace = "time,k,p,s,x\n0,a,1,0,1\n1,b,1,0,1\n2,a,0,1,1\n3,b,0,1,1\n";
  const auto piles_up = [&](const std::string& property) {
    INFO(property);
    const logic::Spec spec = spec_of(property + ";");
    const std::vector<info::Warning> warnings = info::describe(spec).back().warnings;
    const bool warned = std::ranges::count(warnings, "keys-pile-up", &info::Warning::trap) > 0;
    CHECK(keys_left(spec, trace) == (warned ? 2 : 0));
    return warned;
  };
  CHECK(piles_up("formula A per k: always (s -> once p)"));
  CHECK(piles_up("formula A per k: always (x >= prev(x))"));
  CHECK(piles_up("field x hold; formula A per k: always (x > 0)"));
  CHECK(piles_up("formula A per k: always (sum(x) < 9)"));
  CHECK(piles_up("formula A per k: always not rise(p)"));
  CHECK(piles_up("formula A per k: false -> next p"));
  CHECK(piles_up("require A per k: {s} eventually holds"));
  CHECK(piles_up("require A per k: {p} holds on at most 3 rows"));
  CHECK(!piles_up("require A per k idle 9: {s} eventually holds"));
  CHECK(!piles_up("require A per k until {s}: if {s} then it must be the case that {p}"));
  CHECK(!piles_up("require A per k: if {p} then in response {s}"));
  CHECK(!piles_up("require A per k: After {p} until {s}, it is never the case that {x > 1}"));
  CHECK(!piles_up("formula A per k: always (s -> once[0, 9] p and sum[0, 9](x) > 0)"));
}

TEST_CASE("a property is told who shares its keys") {
  const auto all =
      info::describe(spec_of("formula A per k: always p; formula B per j: always p;"
                             "formula C per k: always (s -> once p);"));
  CHECK(all[0].memory.keys ==
        "It needs no key from one row to the next. It shares its keys with C, which may keep one "
        "for longer.");
  CHECK(all[1].memory.keys == "No key is kept from one row to the next.");
  CHECK(all[2].memory.keys.find("shares its keys with A,") != std::string::npos);
}

TEST_CASE("time frees all keys, unless memory is said to grow with them") {
  int checked = 0;
  for (std::uint64_t seed = 0; seed < seeds(160); ++seed) {
    const SpecOptions options{.properties = 1, .depth = 2, .keys = true};
    const std::string text = (seed % 2 == 0 ? random_formulas : random_sentences)(seed, options);
    const logic::Spec spec = spec_of(text);
    const info::Memory memory = info::describe(spec).back().memory;
    if (memory.keys.empty() || std::ranges::count(memory.grows_with, "live keys") > 0) continue;
    INFO(text << memory.keys);
    REQUIRE(keys_left(spec, random_signals(seed, {60, Clock::Integers})) == 0);
    ++checked;
  }
  CHECK(checked > 0);
}

/// Each signal stays true, stays false or flickers, so that whatever can wait does.
std::string relentless(std::uint64_t seed, int step) {
  Random random(seed);
  std::vector<std::int64_t> periods(5);
  for (std::int64_t& period : periods) period = random.between(0, 3);
  std::string text = "time,p,q,r,s,x\n";
  for (int row = 0; row < 6000; ++row) {
    text += std::to_string(row * step);
    for (const std::int64_t period : periods) text += period > 0 && row % period == 0 ? ",1" : ",0";
    text += '\n';
  }
  return text;
}

/// What the heap gets back when the monitor goes.
std::int64_t bytes_held(const pipeline::Checker& checker, const std::string& trace) {
  const auto in_use = [] {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
  };
  auto monitor = after_reading(checker, trace);
  const std::int64_t before = in_use();
  monitor.reset();
  return before - in_use();
}

TEST_CASE("a monitor stays small unless it is said to grow") {
  constexpr std::int64_t kSmall = 24'000;
  const auto compiled = [](const logic::Spec& spec, Detail detail) {
    return pipeline::compile(spec, {.detail = detail, .input_bytes = 0});
  };
  const auto waits = compiled(spec_of("formula A: always eventually (x > 1);"), Detail::Each);
  const std::int64_t large = bytes_held(waits, relentless(0, 1));
  if (large == 0) {
    WARN("a sanitizer has replaced the heap, so nothing is measured");
    return;
  }
  REQUIRE(large > kSmall);

  for (std::uint64_t seed = 0; seed < seeds(40); ++seed) {
    const std::string text =
        (seed % 2 == 0 ? random_formulas : random_sentences)(seed, {.properties = 1, .depth = 2});
    const logic::Spec spec = spec_of(text);
    const Detail detail = seed % 3 == 0 ? Detail::Each : Detail::Count;
    const Growth growth = info::describe(spec, {.detail = detail}).back().memory.growth;
    if (growth == Growth::Growing) continue;
    INFO("seed " << seed << "\n" << text);
    const pipeline::Checker checker = compiled(spec, detail);
    // Where time stands still, every row lies in every window.
    for (const int step : {growth == Growth::Constant ? 0 : 50, 20}) {
      REQUIRE(bytes_held(checker, relentless(seed + step, step)) < kSmall);
    }
  }
}

}  // namespace
}  // namespace vigil::testing
