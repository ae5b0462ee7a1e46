// Each benchmark is one file of this folder, and one entry here.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "harness/contest.h"
#include "harness/table.h"

namespace vigil::bench {

std::vector<Result> inputs(const Settings& settings);
std::vector<Result> startup(const Settings& settings);
std::vector<Result> bounds(const Settings& settings);
std::vector<Result> memory(const Settings& settings);
std::vector<Result> turnover(const Settings& settings);
std::vector<Result> population(const Settings& settings);
std::vector<Result> windows(const Settings& settings);
std::vector<Result> explanations(const Settings& settings);
std::vector<Result> archive(const Settings& settings);
std::vector<Result> joins(const Settings& settings);
std::vector<Result> refine(const Settings& settings);
std::vector<Result> examples(const Settings& settings);
std::vector<Result> lint(const Settings& settings);
std::vector<Result> mine_temporal(const Settings& settings);
std::vector<Result> mine_rules(const Settings& settings);
std::vector<Result> mine_cruise(const Settings& settings);
std::vector<Result> mine_noise(const Settings& settings);
std::vector<Result> changes(const Settings& settings);
std::vector<Result> choosing(const Settings& settings);
std::vector<Result> live(const Settings& settings);
std::vector<Result> paths(const Settings& settings);
std::vector<Result> saves(const Settings& settings);
std::vector<Result> pages(const Settings& settings);
std::vector<Result> studio(const Settings& settings);
std::vector<Result> step(const Settings& settings);
std::vector<Result> footprint(const Settings& settings);
std::vector<Result> compile(const Settings& settings);
std::vector<Result> passes(const Settings& settings);
std::vector<Result> handwritten(const Settings& settings);
std::vector<Result> side_by_side(const Settings& settings);

/// Runs one of optimiser/optimiser.h.
std::vector<Result> in_process(const Settings& settings, const std::string& name);

struct Benchmark {
  std::string_view name;
  std::string_view summary;
  std::vector<Result> (*run)(const Settings&);
};

inline constexpr std::array kBenchmarks{
    Benchmark{"inputs", "service metrics in many formats, compressed, and out of order", inputs},
    Benchmark{"startup", "five properties on a short trace", startup},
    Benchmark{"bounds", "a bound of 10 against one of 1,000,000", bounds},
    Benchmark{"memory", "a stream, and one ten times as long", memory},
    Benchmark{"turnover", "keys that open and close, and ten times as many", turnover},
    Benchmark{"population", "the memory that a live key takes", population},
    Benchmark{"windows", "a window of 10 against one of 1,000,000", windows},
    Benchmark{"explanations", "being ready to explain, while properties hold", explanations},
    Benchmark{"archive", "six ParTraP properties on 100 short traces", archive},
    Benchmark{"joins", "ParTraP joined on keys: a log, and one ten times as long", joins},
    Benchmark{"refine", "finding a deadline, a threshold or a count, against one check", refine},
    Benchmark{"examples", "an example and a counter-example of each pattern and scope", examples},
    Benchmark{"lint", "fifty requirements, loosely and tightly coupled", lint},
    Benchmark{"mine-temporal", "temporal rules from events of 100 types", mine_temporal},
    Benchmark{"mine-rules", "rules of three conditions, among twenty fields", mine_rules},
    Benchmark{"mine-cruise", "mined rules against the true ones of a cruise control", mine_cruise},
    Benchmark{"mine-noise", "rules that are mined from independent random columns", mine_noise},
    Benchmark{"changes", "requirements that change in the library: memory, pause and rate",
              changes},
    Benchmark{"choosing", "the best valid configuration of fifty features", choosing},
    Benchmark{"live", "following a log: delay, load, memory, idling and checkpoints", live},
    Benchmark{"paths", "every interleaving of two features, with a monitor on each", paths},
    Benchmark{"saves", "--watch: the pause at a save, memory over many, and a row's cost", saves},
    Benchmark{"pages", "an HTML report against a check: size, time and memory", pages},
    Benchmark{"studio", "a check in the studio, as a threshold is dragged", studio},
    Benchmark{"step", "an emitted timed response, against one written by hand", step},
    Benchmark{"footprint", "firmware with ten requirements, on a Cortex-M3", footprint},
    Benchmark{"compile", "the JIT on 100 and 1,000 properties, and g++ on 50 that are emitted",
              compile},
    Benchmark{"passes", "what each pass buys, and -O2 against -O0", passes},
    Benchmark{"handwritten", "-O2 against five monitors written by hand, from memory", handwritten},
    // Last, as it holds whole traces, which would add to the peak memory of later children.
    Benchmark{"peers", "side by side with simdjson, mawk and other monitors", side_by_side},
};

}  // namespace vigil::bench
