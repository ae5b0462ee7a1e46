#include "studio_command.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <utility>

#include "signals.h"
#include "vigil/program/terminal.h"
#include "vigil/prometheus/source.h"
#include "vigil/report/files.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it.

namespace vigil::cli {
namespace {

std::uint64_t upload_limit_in(const std::string& word) {
  const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  std::string unit = trace::fold_name(word.substr(digits));
  if (unit.ends_with('b')) unit.pop_back();
  const std::size_t power = unit.size() == 1 ? std::string("kmg").find(unit) : std::string::npos;
  if (digits == 0 || digits > 6 || power == std::string::npos) {
    throw program::UsageError("--max-upload " + word + ": give a size, such as 200M or 4G");
  }
  return std::stoull(word) << (10 * (power + 1));
}

/// The specification is told by its ending, so that a save can never replace a trace.
void sort_studio_files(const std::vector<std::string>& files, studio::Options& options) {
  std::vector<std::string> traces;
  for (const std::string& path : files) {
    const std::string ending = trace::fold_name(std::filesystem::path(path).extension().string());
    if (ending != ".vigil" && ending != ".partrap") {
      traces.push_back(path);
    } else if (std::exchange(options.spec, path)) {
      throw program::UsageError("the studio edits one specification at a time");
    }
  }
  if (std::ranges::count(traces, "-") > 1) {
    throw program::UsageError("standard input can be read only once");
  }
  report::Files listed = report::list_files(traces);
  program::say(listed.notes);
  options.traces = std::move(listed.paths);
}

/// The browser gets a process group of its own, so that Ctrl-C does not end it too.
void start_browser(std::string address) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
  pid_t child = 0;
  const int fault = posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (fault == 0) return;
  program::say("warning: cannot run " + opener + ": " + std::strerror(fault) +
               "\n  help: open the address in a browser yourself\n");
}

/// A terminal that is closed should leave no temporary file either, but `nohup` is respected.
int descriptor_of_stop() {
  const int stop = bell_of_signals().descriptor();
  struct sigaction action = {};
  sigaction(SIGHUP, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return stop;
  sigaction(SIGTERM, nullptr, &action);
  sigaction(SIGHUP, &action, nullptr);
  return stop;
}

}  // namespace

void add_flags(Command command, StudioFlags& flags) {
  studio::Options& options = flags.options;
  command.add("files", flags.files, "SPEC TRACE",
              "A .vigil or .partrap file, which need not exist yet; and traces");
  command.add_switch("--open", flags.opens, "Open the page in a browser");
  command.add_number("--port", options.port, 0, 65535, "On 127.0.0.1 (default: a free one)");
  command.add_word(
      "--max-upload",
      [&](const std::string& word) { options.upload_bytes = upload_limit_in(word); }, "SIZE",
      "For one upload, unpacked (default 1G); all may take four times that");
  command.add("--prometheus", options.prometheus, "URL",
              "The one server that gets the credentials in the environment");
  add_override_flags(command, flags.spec);
  command.add_choice("--end", options.end, {{"closed", End::Closed}, {"open", End::Open}},
                     "Whether the trace is complete, or more rows may come");
  command.add_dialect_flags(options.reading);
  Command rows = command.add_group("Which rows, in what order");
  rows.add_switch("--sort", options.reading.sort, "Sort the rows by time");
  rows.add_duration("--reorder", options.reading.reorder, "Accept rows that come this much late");
  rows.add("--from", options.reading.choice.from, "TIME", "Leave out earlier rows");
  rows.add("--to", options.reading.choice.to, "TIME", "Leave out later rows");
  rows.add("--where", flags.spec.where, "CONDITION",
           "Leave out the rows on which this does not hold");
}

bool run_studio(StudioFlags flags) {
  studio::Options& options = flags.options;
  if (options.reading.sort && options.reading.reorder) {
    throw program::UsageError("--reorder excludes --sort");
  }
  if (!options.prometheus.empty()) {
    const auto fault = prometheus::fault_in({options.prometheus, {{"", "up"}}});
    if (fault) throw program::UsageError(*fault);
  }
  sort_studio_files(flags.files, options);
  options.checking = check_options_of(flags.spec);
  options.version = VIGIL_VERSION;
  std::signal(SIGPIPE, SIG_IGN);
  try {
    studio::Studio studio(std::move(options), descriptor_of_stop());
    program::Output("").write(studio.address() + "\n");
    program::say("The studio is at that address. Ctrl-C ends it.\n");
    if (flags.opens) start_browser(studio.one_time_address());
    studio.serve();
  } catch (const studio::Refusal& refusal) {
    throw program::UsageError(refusal.what());
  }
  return true;
}

}  // namespace vigil::cli
