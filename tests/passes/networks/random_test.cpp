// Holds the passes that rewrite automata to their input, through the JIT, on networks that no
// construction would make. VIGIL_SEEDS=N runs N seeds.
#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "passes/networks/random_network.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/automata/verify.h"
#include "vigil/passes/automata/fuse.h"
#include "vigil/passes/automata/minimise.h"
#include "vigil/passes/automata/one_clock.h"
#include "vigil/passes/automata/prune.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"

namespace vigil::testing {
namespace {

using automata::Detail;
using automata::Module;

/// What one property did on one trace.
struct Outcome {
  /// The row, time and copies of each, by key and in order.
  using Violations = std::map<std::string, std::vector<std::array<std::int64_t, 3>>>;
  std::array<Violations, 3> violations;  ///< By Ending.
  std::vector<std::int64_t> triggers;    ///< The same.
  std::vector<std::int64_t> live_keys;   ///< After each batch.
};

struct Collector : run::Listener {
  void failed(const run::Failure& failure) override {
    violations[failure.property][std::string(failure.key)].push_back(
        {failure.row, failure.time, failure.copies});
  }
  std::vector<Outcome::Violations> violations;
};

/// By trace, and then by property.
std::vector<Outcome> outcomes_of(const Module& module, const std::vector<std::string>& traces) {
  const pipeline::Checker checker =
      pipeline::compile(module, {.optimisation = 0, .passes = passes::Pipeline()});
  const std::size_t properties = module.networks.size();
  std::vector<Outcome> all;
  for (const std::string& text : traces) {
    std::vector<Outcome> outcomes(properties);
    const auto reader = trace::open_text("trace.csv", text, checker.plan.schema, {.batch_rows = 7});
    const trace::Batch* batch = reader->next();
    const auto monitor =
        checker.engine(run::bind_intervals(checker.plan.intervals, reader->time_base()));
    Collector so_far;
    so_far.violations.resize(properties);
    for (; batch != nullptr; batch = reader->next()) {
      monitor->read(*batch, so_far);
      for (std::size_t i = 0; i < properties; ++i) {
        outcomes[i].live_keys.push_back(monitor->live_keys(i));
      }
    }
    for (const Ending ending : {Ending::Closed, Ending::Best, Ending::Worst}) {
      Collector whole = so_far;
      const std::vector<std::int64_t> triggers = monitor->finish(ending, whole);
      for (std::size_t i = 0; i < properties; ++i) {
        outcomes[i].violations[logic::index(ending)] = whole.violations[i];
        outcomes[i].triggers.push_back(triggers[i]);
      }
    }
    all.insert(all.end(), outcomes.begin(), outcomes.end());
  }
  return all;
}

std::map<std::string, RowNumber> first_rows(const Outcome::Violations& violations) {
  std::map<std::string, RowNumber> rows;
  for (const auto& [key, all] : violations) rows[key] = std::ranges::min(all)[0];
  return rows;
}

void require_same(const Outcome& got, const Outcome& want, Detail detail) {
  REQUIRE(got.triggers == want.triggers);
  for (std::size_t i = 0; i < want.violations.size(); ++i) {
    REQUIRE(first_rows(got.violations[i]) == first_rows(want.violations[i]));
  }
  // A queue that is cut short for want of detail may hold another entry than it would have.
  if (detail == Detail::First) return;
  REQUIRE(got.violations == want.violations);
  REQUIRE(std::ranges::equal(got.live_keys, want.live_keys, std::less_equal()));
}

TEST_CASE("each pass on automata, and any order of them, leaves a random network's violations") {
  const std::array<std::pair<std::string, passes::OnAutomata>, 4> all{
      {{"one-clock", passes::one_clock},
       {"fuse", passes::fuse_regardless},
       {"minimise", passes::minimise},
       {"prune", passes::prune}}};
  std::map<std::string, passes::Context> contexts;

  for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
    const Detail detail = seed % 4 == 3 ? Detail::First : Detail::Each;
    const Module input = random_module(seed, detail);
    std::vector<std::string> traces;
    for (const std::int64_t rows : {1, 3, 8, 20, 50, 120, 300}) {
      traces.push_back(random_signals(seed * 1000 + rows, {rows}));
    }
    const std::vector<Outcome> want = outcomes_of(input, traces);

    std::vector<std::vector<std::size_t>> orders{{0}, {1}, {2}, {3}, {}};
    Random random(seed);
    for (int i = 0; i < 8; ++i) orders.back().push_back(random.between(0, all.size() - 1));
    for (const std::vector<std::size_t>& order : orders) {
      Module output = input;
      std::string names;
      for (const std::size_t i : order) {
        names += " " + all[i].first;
        INFO("seed " << seed << ", after" << names);
        all[i].second(output, contexts[all[i].first]);
        REQUIRE_NOTHROW(verify(output));
      }
      const std::vector<Outcome> got = outcomes_of(output, traces);
      for (std::size_t i = 0; i < want.size(); ++i) {
        INFO("seed " << seed << ", P" << i % input.networks.size() << ", after" << names);
        require_same(got[i], want[i], detail);
      }
    }
  }

  const std::map<std::string, std::vector<std::string>> deeds{
      {"one-clock",
       {"queues that never hold two entries", "queues whose newest entry will do",
        "queues whose oldest entry will do"}},
      {"fuse", {"automata fused", "flags fused"}},
      {"minimise", {"locations merged", "edges removed", "choices shortened"}},
      {"prune",
       {"automata removed", "locations removed", "edges removed", "wires removed", "clocks removed",
        "registers removed", "queues removed", "columns removed"}}};
  for (const auto& [pass, counted] : deeds) {
    for (const std::string& what : counted) {
      INFO(pass << ": " << what);
      CHECK(contexts[pass].counts[what] > 0);
    }
    INFO(pass);
    CHECK(contexts[pass].counts["networks put back"] <= static_cast<std::int64_t>(seeds(8)));
  }
}

}  // namespace
}  // namespace vigil::testing
