// Declares commands and their flags. CLI11 is slow to compile, so only one file here includes it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace vigil::report {
struct Request;
}
namespace vigil::trace {
struct Duration;
struct ReadOptions;
}  // namespace vigil::trace

namespace vigil::cli {

/// The flags of one command. A name with no dash is that of an argument. A target must outlive the
/// parsing, and what takes a word may throw UsageError.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  /// `value` is how the help writes the word, such as FILE.
  void add(const std::string& name, std::string& target, const std::string& value,
           const std::string& help);
  void add(const std::string& name, std::optional<std::string>& target, const std::string& value,
           const std::string& help);
  /// A flag that may be repeated, or all the arguments.
  void add(const std::string& name, std::vector<std::string>& target, const std::string& value,
           const std::string& help);
  void add_word(const std::string& name, const std::function<void(const std::string&)>& take,
                const std::string& value, const std::string& help);
  /// The same for a flag that may be repeated.
  void add_words(const std::string& name, const std::function<void(const std::string&)>& take,
                 const std::string& value, const std::string& help);
  /// With no help, it is hidden.
  void add_switch(const std::string& name, bool& target, const std::string& help);

  template <class T>
  void add_number(const std::string& name, T& target, int least, int most,
                  const std::string& help) {
    add_number(name, least, most, help, [&target](int number) { target = number; });
  }

  template <class T>
  void add_choice(const std::string& name, T& target,
                  const std::vector<std::pair<std::string, T>>& choices, const std::string& help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& choice : choices) words.push_back(choice.first);
    add_choice(name, words, help, [=, &target](std::size_t i) { target = choices[i].second; });
  }

  /// For flags that the help sets apart.
  Command add_group(const std::string& title);
  /// What it returns tells, once the flags have been parsed.
  [[nodiscard]] std::function<bool()> is_given(const std::string& name) const;
  /// Refuses the first flag without the second.
  void require(const std::string& name, const std::string& needed);

  // Those of vigil/program/flags.h, which emitted programs share.
  void add_report_flags(report::Request& request, std::string& output, bool& is_html);
  void add_dialect_flags(trace::ReadOptions& reading);
  /// Gives their group.
  Command add_row_flags(report::Request& request);
  void add_duration(const std::string& name, std::optional<trace::Duration>& target,
                    const std::string& help);

 private:
  void add_number(const std::string& name, int least, int most, const std::string& help,
                  const std::function<void(int)>& take);
  void add_choice(const std::string& name, const std::vector<std::string>& words,
                  const std::string& help, const std::function<void(std::size_t)>& take);

  CLI::App* app_;
};

class CommandLine {
 public:
  CommandLine(const std::string& name, const std::string& version, const std::string& help);
  ~CommandLine();

  /// `declare` adds the flags, and is called only if the command is named. `run` gives the exit
  /// status.
  void add(const std::string& name, const std::string& help, std::function<void(Command)> declare,
           std::function<int()> run);

  /// Runs the command that is named, or gives the help or the version. Throws UsageError.
  int run(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
  std::vector<std::pair<const CLI::App*, std::function<int()>>> commands_;
};

}  // namespace vigil::cli
