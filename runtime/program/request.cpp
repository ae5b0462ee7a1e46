#include "vigil/program/request.h"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <utility>
#include <vector>

#include "vigil/program/progress.h"
#include "vigil/program/terminal.h"
#include "vigil/report/files.h"

namespace vigil::program {

void allow_many_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void vet_request(const report::Request& request, const std::string& output,
                 const std::string& spec_path) {
  if (std::ranges::count(request.traces, "-") > 1) {
    throw UsageError("standard input can be read only once");
  }
  if (request.all && request.format == report::Format::Junit) {
    throw UsageError("--all writes JSON Lines, so it cannot go with --format junit");
  }
  if (request.explains_all && request.show == 0) {
    throw UsageError("--show 0 explains nothing, so it cannot go with --explain all");
  }
  if (output.empty()) return;
  std::vector<std::string> inputs = report::files_of(request.traces);
  std::ranges::replace(inputs, std::string("-"), std::string("/dev/stdin"));
  inputs.push_back(spec_path);
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (std::filesystem::is_regular_file(input, absent) &&
        std::filesystem::equivalent(input, output, absent)) {
      throw UsageError("--output " + output + " would overwrite an input");
    }
  }
}

const char* flag_that_needs_each_row(const report::Request& request) {
  if (request.all) return "--all";
  if (request.verdicts) return "--verdicts";
  // The first violation in time need not be the first in the file.
  if (request.reading.sort) return "--sort";
  return request.reading.reorder ? "--reorder" : nullptr;
}

report::Status serve_request(const run::Plan& plan, const run::Engine& engine,
                             report::Request request, const std::string& output,
                             std::function<void(std::string_view)> violations) {
  std::signal(SIGPIPE, SIG_IGN);
  // Listed before the output is made, which may lie in one of the folders.
  report::Files files = report::list_files(request.traces);
  request.traces = std::move(files.paths);
  say(files.notes);
  if (request.merge) allow_many_open_files();
  Output results(output);
  request.colour = request.streams() ? takes_colour(stderr) : results.takes_colour();
  ProgressBar bar(request.traces);
  request.reading.bytes_read = bar.counter();
  const auto tell = [&](std::string_view text) { bar.make_way([&] { say(text); }); };
  const auto write = [&](std::string_view text) {
    try {
      bar.make_way([&] { results.write(text); });
      return true;
    } catch (const OutputClosed&) {
      return false;
    }
  };
  return report::check_and_report(plan, engine, request, {write, tell, std::move(violations)});
}

}  // namespace vigil::program
