#include "peers/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace vigil::bench::peers {

Rate rate_of(std::int64_t rows, double seconds) {
  return static_cast<double>(rows) / 1e6 / std::max(seconds, 1e-9);
}

Trial::Trial(const Settings& settings, std::string name)
    : settings_(settings), name_(std::move(name)), scratch_(settings.folder) {
  fmt::print(stderr, "{}\n", name_);
}

Path Trial::write(std::string_view suffix, const Writer& writer, Life life) const {
  const Path& folder = settings_.peers.keep.empty() ? scratch_.path() : settings_.peers.keep;
  return write_file(folder / (name_ + std::string(suffix)), writer, life);
}

Path Trial::write(std::string_view suffix, std::string_view text) const {
  return write(suffix, [&](Output& file) { file.write(text); });
}

Cost Trial::check(const Workload& workload, int threads) const {
  return check_once(settings_, workload.spec, workload.trace, workload.answer,
                    {"--threads", std::to_string(threads)});
}

Rate Trial::best(std::int64_t rows, const std::function<double()>& seconds) const {
  Rate most = 0;
  for (int run = 0; run < settings_.runs; ++run) most = std::max(most, rate_of(rows, seconds()));
  return most;
}

Rate Trial::vigil(const Workload& workload) const {
  return best(workload.answer.rows, [&] { return check(workload, 1).cpu_seconds; });
}

Rate Trial::compiled_first(const std::string& source, const Workload& workload) const {
  const Run run =
      run_or_throw(settings_, {VIGIL_COMPILED_FIRST, source, std::to_string(settings_.runs),
                               workload.spec, workload.trace});
  std::istringstream words(run.output);
  double seconds = 0;
  Answer given;
  words >> seconds >> given.rows;
  for (std::int64_t count = 0; words >> count;) given.violations.push_back(count);
  require_answer(given, workload.answer);
  return rate_of(given.rows, seconds);
}

Rate Trial::vigil_compiled(const Workload& workload) const {
  return compiled_first("file", workload);
}

Rate Trial::vigil_in_memory(const Workload& workload, int batch_rows) const {
  return compiled_first(std::to_string(batch_rows), workload);
}

Rate Trial::counter(const Command& command, const Answer& answer) const {
  return best(answer.rows, [&] {
    const Run run = run_or_throw(settings_, command);
    require(command.front(), std::stoll(run.output), answer);
    return run.cost.cpu_seconds;
  });
}

Rate Trial::floor(const Workload& workload) const {
  return best(workload.answer.rows, [&] {
    return run_or_throw(settings_, {"wc", "-l", workload.trace}).cost.cpu_seconds;
  });
}

void Trial::require(std::string_view program, std::int64_t found, const Answer& answer) const {
  if (found == answer.violations.at(0)) return;
  throw std::runtime_error(fmt::format("{}: {} found {} violations, not {}", name_, program, found,
                                       answer.violations[0]));
}

}  // namespace vigil::bench::peers
