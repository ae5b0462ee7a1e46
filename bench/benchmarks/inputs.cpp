#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "benchmarks/benchmarks.h"
#include "workloads/disorder.h"
#include "workloads/metrics.h"
#include "workloads/spellings.h"

namespace vigil::bench {
namespace {

namespace fs = std::filesystem;
using Results = std::vector<Result>;

/// A trace, and how it is checked.
struct Entry {
  std::string name;
  fs::path spec;
  fs::path trace;
  Answer answer;
  double megabytes = 0;  ///< Of its text, unpacked.
  std::vector<std::string> flags = {};

  [[nodiscard]] std::function<Cost()> contestant(const Settings& settings) const {
    return [&] { return check_once(settings, spec, trace, answer, flags); };
  }

  [[nodiscard]] Result result(Cost cost) const {
    return {fmt::format("{}, {}", name, spell_rows(answer.rows)), cost,
            fmt::format("{:.0f} MB/s, {:.1f} M rows/s", megabytes / cost.seconds,
                        static_cast<double>(answer.rows) / 1e6 / cost.seconds)};
  }
};

double megabytes_in(const fs::path& file) { return static_cast<double>(fs::file_size(file)) / 1e6; }

Entry generate_entry(const Settings& settings, const std::string& name, Spelling spelling,
                     std::int64_t rows) {
  const std::string stem = settings.folder / std::to_string(static_cast<int>(spelling));
  Entry entry{name, write_file(stem + ".vigil", spec_for(spelling))};
  entry.trace = write_file(
      stem + ".log", [&](Output& file) { entry.answer = write_spelled(file, spelling, rows); });
  entry.megabytes = megabytes_in(entry.trace);
  entry.flags = flags_for(spelling);
  return entry;
}

double time_against(const Result& result, const Result& baseline) {
  return result.cost->seconds / baseline.cost->seconds;
}

/// Each of the others is held against the first.
Results compare_inputs(const Settings& settings, const std::vector<Entry>& entries) {
  std::vector<std::function<Cost()>> contestants;
  contestants.reserve(entries.size());
  for (const Entry& entry : entries) contestants.push_back(entry.contestant(settings));
  const std::vector<Cost> costs = take_turns(settings, contestants);
  Results results;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Result& result = results.emplace_back(entries[i].result(costs[i]));
    if (i == 0) continue;
    result.figure += fmt::format("; {:.2f} times the time", time_against(result, results[0]));
  }
  return results;
}

Results timestamps(const Settings& settings, const std::string& format, Spelling integers,
                   Spelling iso, std::int64_t rows) {
  constexpr double kMostRatio = 1.25;
  Results results =
      compare_inputs(settings, {generate_entry(settings, format + " with epoch ms", integers, rows),
                                generate_entry(settings, format + " with ISO times", iso, rows)});
  results[1].target = {fmt::format("at most {} times", kMostRatio),
                       time_against(results[1], results[0]) <= kMostRatio};
  return results;
}

Results decimal_commas(const Settings& settings, std::int64_t rows) {
  return compare_inputs(settings, {generate_entry(settings, "CSV", Spelling::Csv, rows),
                                   generate_entry(settings, "CSV with decimal commas",
                                                  Spelling::DecimalCommas, rows)});
}

Results text(const Settings& settings, const std::string& name, Spelling spelling,
             std::int64_t rows, std::optional<double> least_rate = std::nullopt) {
  Entry entry = generate_entry(settings, name, spelling, rows);
  entry.flags.insert(entry.flags.end(), {"--threads", "1"});
  Results results = compare_inputs(settings, {entry});
  if (least_rate) {
    const Cost cost = *results[0].cost;
    results[0].target = {fmt::format("at least {} MB/s on one core", *least_rate),
                         entry.megabytes / std::max(cost.seconds, cost.cpu_seconds) >= *least_rate};
  }
  return results;
}

Results compressed(const Settings& settings, const std::string& tool, std::int64_t rows,
                   std::optional<double> least_share = std::nullopt) {
  const Entry plain = generate_entry(settings, "CSV", Spelling::Csv, rows);
  Entry packed = plain;
  packed.name = "CSV in " + tool;
  packed.trace += ".packed";
  run_or_throw(settings,
               {"sh", "-c", R"(exec "$0" -c "$1" >"$2")", tool, plain.trace, packed.trace});
  const auto unpack = [&] {
    return run_or_throw(settings,
                        {"sh", "-c", R"(exec "$0" -dc <"$1" >/dev/null)", tool, packed.trace})
        .cost;
  };
  const std::vector<Cost> costs =
      take_turns(settings, {plain.contestant(settings), unpack, packed.contestant(settings)});

  Results results{plain.result(costs[0]), plain.result(costs[1]), packed.result(costs[2])};
  results[1].what = fmt::format("`{} -dc`, {}", tool, spell_rows(rows));
  const double share = std::max(costs[0].seconds, costs[1].seconds) / costs[2].seconds;
  results[2].figure += fmt::format("; {:.0f}% of the slower of the two", 100 * share);
  if (least_share) {
    results[2].target = {fmt::format("at least {:.0f}%", 100 * *least_share),
                         share >= *least_share};
  }
  return results;
}

Results order(const Settings& settings, std::int64_t rows) {
  const Entry clean = generate_entry(settings, "CSV in order", Spelling::Csv, rows);
  const fs::path hosts = settings.folder / "hosts";
  fs::create_directory(hosts);
  for (int host = 0; host < kHosts; ++host) {
    write_file(hosts / fmt::format("host{}.csv", host), [&](Output& file) {
      write_header(file, Format::Csv);
      write_host(file, rows, host);
    });
  }
  const fs::path joined = write_file(settings.folder / "joined.csv", [&](Output& file) {
    write_header(file, Format::Csv);
    for (int host = 0; host < kHosts; ++host) write_host(file, rows, host);
  });
  const fs::path late =
      write_file(settings.folder / "late.csv", [&](Output& file) { write_late(file, rows); });
  const fs::path probed = write_file(settings.folder / "probed.csv",
                                     [&](Output& file) { write_with_probes(file, rows); });

  const auto entry = [&](const std::string& name, const fs::path& trace,
                         const std::vector<std::string>& flags) {
    const double megabytes = trace == hosts ? clean.megabytes : megabytes_in(trace);
    return Entry{name, clean.spec, trace, clean.answer, megabytes, flags};
  };
  const std::string window = fmt::format("{}ms", kLatestMs);
  return compare_inputs(
      settings,
      {clean, entry(fmt::format("`--sort` on {} logs, end to end", kHosts), joined, {"--sort"}),
       entry("the same with `--sort-memory 8M`", joined, {"--sort", "--sort-memory", "8M"}),
       entry(fmt::format("`--merge` on {} logs", kHosts), hosts, {"--merge"}),
       entry(fmt::format("`--reorder {}`", window), late, {"--reorder", window}),
       entry("`--where`, which leaves out a fifth", probed, {"--where", std::string(kIsNoProbe)})});
}

}  // namespace

std::vector<Result> inputs(const Settings& settings) {
  constexpr double kLeastTextRate = 300;
  constexpr double kLeastZstdShare = 0.8;
  // The slower the reading, the shorter the trace, so that the whole takes under a minute.
  const auto part = [&](std::int64_t parts) {
    return std::max<std::int64_t>(settings.rows / parts, 1);
  };

  Results all;
  const auto add = [&](Results results) {
    std::ranges::move(results, std::back_inserter(all));
    for (const fs::path& data : fs::directory_iterator(settings.folder)) fs::remove_all(data);
  };
  add(timestamps(settings, "CSV", Spelling::Csv, Spelling::IsoCsv, part(2)));
  add(timestamps(settings, "JSON Lines", Spelling::JsonLines, Spelling::IsoJsonLines, part(5)));
  add(decimal_commas(settings, part(5)));
  add(text(settings, "`lines` with a regex", Spelling::Lines, part(10), kLeastTextRate));
  add(text(settings, "the nginx preset", Spelling::Nginx, part(10), kLeastTextRate));
  add(text(settings, "the syslog preset", Spelling::Syslog, part(10), kLeastTextRate));
  add(text(settings, "logfmt", Spelling::Logfmt, part(10)));
  add(text(settings, "XES", Spelling::Xes, part(100)));
  add(compressed(settings, "zstd", part(2), kLeastZstdShare));
  add(compressed(settings, "gzip", part(10)));
  add(order(settings, part(5)));
  return all;
}

}  // namespace vigil::bench
