#include "harness/contest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace vigil::bench {
namespace {

namespace fs = std::filesystem;

Cost better(Cost a, Cost b) {
  Cost best = b.seconds < a.seconds ? b : a;
  best.peak_megabytes = std::max(a.peak_megabytes, b.peak_megabytes);
  return best;
}

Cost best_of(int runs, const std::function<Cost()>& measure) {
  Cost best = measure();
  for (int run = 1; run < runs; ++run) best = better(best, measure());
  return best;
}

void require_status(const std::string& program, const Run& run, int most) {
  if (run.status <= most) return;
  throw std::runtime_error(
      fmt::format("{} ended with status {}\n{}{}", program, run.status, run.output, run.errors));
}

Run run_vigil(const Settings& settings, const fs::path& spec, const fs::path& trace,
              const Writer& input = {}, const std::vector<std::string>& flags = {}) {
  std::vector<std::string> command{settings.vigil, "check", spec, trace, "--format", "json"};
  command.insert(command.end(), flags.begin(), flags.end());
  if (std::ranges::count(flags, "--threads") == 0)
    command.insert(command.end(), {"--threads", "1"});
  return run_program(command, settings.folder, input);
}

}  // namespace

Cost cost_if_right(const Run& run, const Answer& answer) {
  require_status("vigil", run, 1);
  const nlohmann::json report = nlohmann::json::parse(run.output);
  Answer given;
  for (const nlohmann::json& trace : report.at("traces")) {
    given.rows += trace.at("rows").get<std::int64_t>();
    const nlohmann::json& properties = trace.at("properties");
    given.violations.resize(properties.size());
    for (std::size_t i = 0; i < properties.size(); ++i) {
      given.violations[i] += properties[i].at("violations").get<std::int64_t>();
    }
  }
  require_answer(given, answer);
  return run.cost;
}

void require_answer(const Answer& given, const Answer& answer) {
  if (given.rows != answer.rows || given.violations != answer.violations) {
    throw std::runtime_error(fmt::format("vigil found {} violations in {} rows, not {} in {}",
                                         fmt::join(given.violations, "+"), given.rows,
                                         fmt::join(answer.violations, "+"), answer.rows));
  }
}

Cost time_vigil(const Settings& settings, const fs::path& spec, const fs::path& trace,
                const Answer& answer) {
  return best_of(settings.runs,
                 [&] { return cost_if_right(run_vigil(settings, spec, trace), answer); });
}

Cost check_once(const Settings& settings, const fs::path& spec, const fs::path& trace,
                const Answer& answer, const std::vector<std::string>& flags) {
  return cost_if_right(run_vigil(settings, spec, trace, {}, flags), answer);
}

std::vector<Cost> take_turns(const Settings& settings,
                             const std::vector<std::function<Cost()>>& contestants) {
  std::vector<Cost> best(contestants.size());
  for (int turn = 0; turn < settings.runs; ++turn) {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
      const Cost cost = contestants[i]();
      best[i] = turn == 0 ? cost : better(best[i], cost);
    }
  }
  return best;
}

std::vector<Cost> time_in_turns(const Settings& settings, const fs::path& spec,
                                const fs::path& trace, const Answer& answer,
                                const std::vector<Variant>& variants) {
  const Writer copy = [&](Output& pipe) { copy_file(trace, pipe); };
  std::vector<std::function<Cost()>> contestants;
  contestants.reserve(variants.size());
  for (const Variant& variant : variants) {
    contestants.emplace_back([&] {
      if (!variant.piped) return check_once(settings, spec, trace, answer, variant.flags);
      return cost_if_right(run_vigil(settings, spec, "-", copy, variant.flags), answer);
    });
  }
  return take_turns(settings, contestants);
}

Cost stream_to_vigil(const Settings& settings, const fs::path& spec,
                     const std::function<Answer(Output&)>& generate) {
  Answer answer;
  const Run run = run_vigil(settings, spec, "-", [&](Output& pipe) { answer = generate(pipe); });
  return cost_if_right(run, answer);
}

Run run_or_throw(const Settings& settings, const std::vector<std::string>& command) {
  Run run = run_program(command, settings.folder);
  require_status(command[0], run, 0);
  return run;
}

Cost time_command(const Settings& settings, const std::vector<std::string>& command) {
  return best_of(settings.runs, [&] { return run_or_throw(settings, command).cost; });
}

}  // namespace vigil::bench
