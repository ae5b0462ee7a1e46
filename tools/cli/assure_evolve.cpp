#include "assure_evolve.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <sstream>
#include <system_error>
#include <utility>

#include "vigil/evolve/event.h"
#include "vigil/evolve/log.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

/// Lines of events, as they arrive.
class EventLines {
 public:
  static constexpr std::size_t kLongest = 1 << 20;

  explicit EventLines(const std::string& path) {
    if (path.empty() || path == "-") return;
    name_ = trace::printable(path);
    file_ = {std::fopen(path.c_str(), "rbe"), [](std::FILE* file) {
               if (file != nullptr) std::fclose(file);
             }};
    if (!file_) fail(errno);
    if (std::filesystem::is_directory(path)) fail(EISDIR);
  }

  /// The next that is not blank. One that is too long is cut just past kLongest.
  std::optional<std::string> next() {
    for (int byte = 0; byte != EOF;) {
      std::string line;
      ++number_;
      while ((byte = std::getc(file_.get())) != EOF && byte != '\n') {
        if (line.size() <= kLongest) line += static_cast<char>(byte);
      }
      if (std::ferror(file_.get()) != 0) fail(errno);
      if (line.size() > kLongest || line.find_first_not_of(" \t\r") != std::string::npos) {
        return line;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string place() const { return name_ + ":" + std::to_string(number_); }

 private:
  [[noreturn]] void fail(int error) const {
    throw program::UsageError("--evolve: cannot read " + name_ + ": " +
                              std::generic_category().message(error));
  }

  std::string name_ = "<stdin>";
  std::shared_ptr<std::FILE> file_{stdin, [](std::FILE*) {}};
  std::size_t number_ = 0;
};

/// Prints and logs decisions, and keeps the worst status.
class Announcer {
 public:
  Announcer(const AssureInput& input, const EvolveFlags& flags)
      : is_json_(input.format == AssureInput::Format::Json), output_(input.output) {
    try {
      if (flags.log) log_.emplace(*flags.log);
    } catch (const evolve::LogError& error) {
      throw program::UsageError(std::string("--log: ") + error.what());
    }
  }

  void announce(const evolve::Decision& decision) {
    try {
      if (log_) log_->append(decision);
    } catch (const evolve::LogError& error) {
      complain(std::string("error: --log: ") + error.what());
    }
    output_.write(is_json_ ? as_json(decision) + "\n" : as_text(decision));
    if (decision.outcome != evolve::Decision::Outcome::NothingFits &&
        decision.standing != evolve::Decision::Standing::Invalid) {
      return;
    }
    const auto is_error = [](const evolve::Refusal& refusal) {
      return refusal.reason.kind == evolve::Reason::Kind::Error;
    };
    const bool in_error = std::ranges::any_of(decision.turned_down, is_error);
    status_ = std::max(status_, in_error ? report::Status::Failed : report::Status::Violated);
  }

  void complain(const std::string& message) {
    program::say(message + "\n");
    status_ = report::Status::Failed;
  }

  [[nodiscard]] report::Status status() const { return status_; }

 private:
  bool is_json_;
  program::Output output_;
  std::optional<evolve::Log> log_;
  report::Status status_ = report::Status::Passed;
};

std::vector<std::string> wants_in(const EvolveFlags& flags) {
  std::vector<std::string> wants;
  for (const std::string& list : flags.wants) {
    const std::size_t before = wants.size();
    std::istringstream names(list);
    for (std::string name; std::getline(names >> std::ws, name, ',');) {
      name.erase(name.find_last_not_of(' ') + 1);
      if (!name.empty()) wants.push_back(name);
    }
    if (wants.size() == before) throw program::UsageError("--want: name what is wanted");
  }
  return wants;
}

void refuse_bad_evolution(const AssureInput& input, const EvolveFlags& flags) {
  const auto refuse_if = [](bool wrong, const std::string& message) {
    if (wrong) throw program::UsageError(message);
  };
  refuse_if(flags.best == flags.events.has_value(),
            "give either --best, to choose once, or --evolve, to follow events");
  refuse_if(flags.best && flags.wants.empty(), "--best: say what is wanted, with --want");
  refuse_if(!input.features.empty(),
            "the features are chosen here, so leave out --features\n"
            "  help: --want takes a feature's name too");
  refuse_if(input.format == AssureInput::Format::Junit,
            "decisions come as text or json, not junit");
  std::error_code absent;
  for (const std::string& path : flags.repository) {
    refuse_if(!std::filesystem::exists(path, absent),
              "--repository: there is no folder " + trace::printable(path));
  }
  const auto is_output = [&](const std::optional<std::string>& path) {
    return !input.output.empty() && path &&
           (*path == input.output || std::filesystem::equivalent(*path, input.output, absent));
  };
  refuse_if(is_output(flags.events), "--output would overwrite the events");
  refuse_if(is_output(flags.log), "--output would overwrite the log");
}

}  // namespace

void add_flags(Command command, EvolveFlags& flags) {
  Command group = command.add_group("Evolution");
  group.add_switch("--best", flags.best, "Choose the best valid configuration for the wants");
  group.add("--evolve", flags.events, "[EVENTS]",
            "Go on choosing, as JSON lines change the context and the wants (default: -)");
  group.add("--want", flags.wants, "NAME", "Something provided, a feature or a requirement");
  group.add("--repository", flags.repository, "DIR", "More features, read afresh for each want");
  group.add("--log", flags.log, "FILE", "Append each decision to this file, as a line of JSON");
  group.add_number("--patience", flags.patience, 0, INT_MAX,
                   "Failures before those with a part that fails are passed over (default: " +
                       std::to_string(evolve::Settings().patience) + ")");
  group.add_number("--decision-seconds", flags.seconds, 1, 1'000'000,
                   "The time for all the checks of one decision (default: 60)");
}

report::Status run_evolve(const AssureInput& input, const EvolveFlags& flags) {
  refuse_bad_evolution(input, flags);
  std::vector<std::string> wants = wants_in(flags);
  evolve::Settings settings{.checks = assessor_options_of(input), .repository = flags.repository};
  settings.patience = flags.patience.value_or(settings.patience);
  if (flags.seconds) settings.time = std::chrono::seconds(*flags.seconds);
  settings.command = [&](const features::Catalog& catalog, const features::Configuration& some,
                         const features::Context& now) {
    AssureInput alike = input;
    alike.paths.insert(alike.paths.end(), flags.repository.begin(), flags.repository.end());
    alike.context.assign(now.entries().empty() ? 0 : 1, to_json(now));
    return command_for(alike, catalog, some);
  };
  features::Context context = context_of(input);
  std::optional<features::Catalog> catalog = catalog_of(input);
  if (!catalog) return report::Status::Failed;
  std::optional<EventLines> lines;
  if (flags.events) lines.emplace(*flags.events);
  Announcer announcer(input, flags);

  evolve::System system(std::move(*catalog), std::move(context), std::move(settings));
  announcer.announce(system.start(std::move(wants)));
  while (const std::optional<std::string> line = lines ? lines->next() : std::nullopt) {
    try {
      if (line->size() > EventLines::kLongest) throw evolve::EventError("it is longer than 1 MiB");
      announcer.announce(apply(system, evolve::parse_event(*line)));
    } catch (const evolve::EventError& error) {
      announcer.complain(lines->place() + ": error: " + error.what());
    }
  }
  return announcer.status();
}

}  // namespace vigil::cli
