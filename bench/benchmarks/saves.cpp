// `vigil check --follow --watch`: the pause at a save, memory over many, and the cost of a row.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "benchmarks/benchmarks.h"
#include "harness/follower.h"

namespace vigil::bench {
namespace {

constexpr int kReplacedAtOnce = 10;
constexpr std::int64_t kFormerListed = 100;

/// `Ping` shows how far vigil has read. The others hold, and have a live key for each `ask`.
std::string spec_of_save(std::int64_t save, int replaced) {
  std::string text = "time t in ms;\nformula Ping: always not \"ping\";\n";
  for (int i = 0; i < replaced; ++i) {
    text += fmt::format(
        "require Answered{} per id: if {{\"ask\"}} then in response {{\"answer\"}} within {}h.\n",
        i, 100 + save);
  }
  return text;
}

class Saver {
 public:
  Saver(const Settings& settings, int replaced, std::vector<std::string> flags)
      : spec_(write_file(settings.folder / "saved.vigil", spec_of_save(0, replaced))),
        replaced_(replaced),
        vigil_(settings, spec_, "-", with_metrics(std::move(flags))) {
    vigil_.input().write("t,event,id\n");
    ask(0);
  }

  Follower& vigil() { return vigil_; }

  /// Returns once the rows have been checked. With `answers`, none of them waits.
  void ask(std::int64_t keys, bool answers = false) {
    for (std::int64_t key = 0; key < keys; ++key) {
      const char* const event = answers && key % 2 == 1 ? "answer" : "ask";
      vigil_.input().write(fmt::format("{},{},{}\n", rows_++, event, answers ? key / 2 : key));
    }
    vigil_.input().write(fmt::format("{},ping,\n", rows_++));
    vigil_.input().flush();
    vigil_.arrival(pings_++ + saves_);
  }

  /// Gives the pause, in microseconds.
  double save() {
    const std::filesystem::path draft = spec_.string() + "~";
    const std::string text = spec_of_save(saves_ + 1, replaced_);
    write_file(draft, [&](Output& out) { out.write(text); }, Life::Brief);
    std::filesystem::rename(draft, spec_);
    vigil_.arrival(pings_ + saves_++);
    const double before = std::exchange(paused_, vigil_.metric("vigil_spec_pause_seconds_total"));
    return (paused_ - before) * 1e6;
  }

  Cost stop() {
    const auto former = static_cast<std::size_t>(std::min(saves_ * replaced_, kFormerListed));
    Answer answer{rows_, std::vector<std::int64_t>(former + 1 + replaced_)};
    answer.violations[former] = pings_;
    vigil_.interrupt();
    return vigil_.finish(answer, pings_ + saves_);
  }

 private:
  static std::vector<std::string> with_metrics(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--metrics", "0"});
    return flags;
  }

  std::filesystem::path spec_;
  int replaced_;
  Follower vigil_;
  std::int64_t rows_ = 0;
  std::int64_t pings_ = 0;
  std::int64_t saves_ = 0;
  double paused_ = 0;
};

Result pause_of_saves(std::string what, std::vector<double> pauses) {
  std::ranges::sort(pauses);
  const double most = pauses[(pauses.size() - 1) * 99 / 100];
  return {std::move(what), std::nullopt,
          fmt::format("{:.0f} µs at the median, {:.0f} µs for 99%, {:.0f} µs at worst",
                      pauses[pauses.size() / 2], most, pauses.back()),
          Target{"under 1 ms for 99%", most < 1000}};
}

std::vector<Result> many_saves(const Settings& settings, std::int64_t count) {
  constexpr double kMostGrowth = 1.05;
  Saver saver(settings, kReplacedAtOnce, {"--watch", "--allow-conflicts"});
  std::vector<double> pauses;
  double early = 0;
  for (std::int64_t save = 0; save < count; ++save) {
    if (save == std::max<std::int64_t>(count / 10, 15)) early = saver.vigil().resident_megabytes();
    pauses.push_back(saver.save());
    saver.ask(100);
  }
  const double late = saver.vigil().resident_megabytes();
  return {
      pause_of_saves(fmt::format("The pause to replace {} requirements", kReplacedAtOnce), pauses),
      {fmt::format("{} saves, which replace {} requirements", count, count * kReplacedAtOnce),
       saver.stop(), fmt::format("{:.1f} MB early on, {:.1f} MB at the end", early, late),
       Target{fmt::format("no growth: at most {} times", kMostGrowth),
              late <= early * kMostGrowth}}};
}

Result large_state_saves(const Settings& settings, std::int64_t keys) {
  Saver saver(settings, 1, {"--watch"});
  std::vector<double> pauses;
  for (int save = 0; save < 5; ++save) {
    saver.ask(keys);
    pauses.push_back(saver.save());
  }
  saver.stop();
  return pause_of_saves(fmt::format("The pause to replace one with {} live keys", keys), pauses);
}

Result cost_of_watching(const Settings& settings, int properties, std::int64_t rows) {
  const auto nanoseconds = [&](std::vector<std::string> flags) {
    Saver saver(settings, properties - 1, std::move(flags));
    const double start = saver.vigil().cpu_seconds();
    saver.ask(rows, true);
    const double seconds = saver.vigil().cpu_seconds() - start;
    saver.stop();
    return seconds / static_cast<double>(rows) * 1e9;
  };
  const double without = nanoseconds({});
  return {
      fmt::format("A row of CSV, for {} requirements", properties), std::nullopt,
      fmt::format("{:.0f} ns with --watch, {:.0f} ns without", nanoseconds({"--watch"}), without)};
}

}  // namespace

std::vector<Result> saves(const Settings& settings) {
  const std::int64_t rows = std::max<std::int64_t>(settings.rows / 10, 10'000);
  std::vector<Result> results = many_saves(settings, std::max<std::int64_t>(rows / 1000, 20));
  results.push_back(large_state_saves(settings, rows));
  for (const int properties : {2, 11})
    results.push_back(cost_of_watching(settings, properties, rows));
  return results;
}

}  // namespace vigil::bench
