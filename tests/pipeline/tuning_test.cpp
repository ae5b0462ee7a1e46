// Machine code that is replaced while it runs.
#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "vigil/jit/footprint.h"
#include "vigil/run/bind.h"

namespace vigil::testing {
namespace {

struct Counter : run::Listener {
  void failed(const run::Failure& failure) override {
    violations.resize(std::max(violations.size(), failure.property + 1));
    violations[failure.property] += failure.copies;
  }
  std::vector<std::int64_t> violations;
};

/// With `units`, waits halfway through the trace until so many have been tuned.
std::vector<std::int64_t> violations_of(const pipeline::Checker& checker, const std::string& text,
                                        std::size_t units) {
  const auto reader = trace::open_text("trace.csv", text, checker.plan.schema, {});
  const trace::Batch* batch = reader->next();
  const auto monitor =
      checker.engine(run::bind_intervals(checker.plan.intervals, reader->time_base()));
  Counter counter;
  for (; batch != nullptr; batch = reader->next()) {
    const bool is_halfway = batch->first > 120'000;
    for (int tries = 0; is_halfway && tries < 6000; ++tries) {
      if (jit::footprint_of(*monitor).units_tuned_later >= units) break;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (is_halfway) REQUIRE(jit::footprint_of(*monitor).units_tuned_later == units);
    monitor->read(*batch, counter);
  }
  monitor->finish(Ending::Closed, counter);
  return counter.violations;
}

}  // namespace

TEST_CASE("code that is tuned as it runs carries on from the same state") {
  std::string spec;
  for (int i = 0; i < 6; ++i) {
    const std::string n = std::to_string(i + 3);
    spec += "formula A" + n + ": always (x = " + n + " -> eventually[0, 40] x = 20);\n";
    spec += "formula B" + n + " per id: always (x = " + n + " -> eventually[0, 300] x = 21);\n";
    spec +=
        "formula C" + n + ": always (x = " + n + " -> eventually[0, 30] (x = 1 and next x < 9));\n";
  }
  std::string trace = "x,id\n";
  for (std::uint32_t row = 0, dice = 1; row < 200'000; ++row) {
    dice = dice * 1'664'525 + 1'013'904'223;
    trace += std::to_string((dice >> 16) % 30) + "," + std::to_string((dice >> 8) % 7) + "\n";
  }
  const auto untuned =
      violations_of(pipeline::compile(spec_of(spec), {.input_bytes = 0}), trace, 0);
  REQUIRE(untuned.size() == 18);
  // The properties, and the look-up of their key.
  REQUIRE(violations_of(pipeline::compile(spec_of(spec), {.may_tune_later = true}), trace, 19) ==
          untuned);
}

}  // namespace vigil::testing
