#include "command_line.h"

#include <CLI/CLI.hpp>

#include <algorithm>

#include "vigil/program/flags.h"
#include "vigil/program/terminal.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

using program::UsageError;

void Command::add(const std::string& name, std::string& target, const std::string& value,
                  const std::string& help) {
  add_word(name, [&target](const std::string& word) { target = word; }, value, help);
}

void Command::add(const std::string& name, std::optional<std::string>& target,
                  const std::string& value, const std::string& help) {
  // A word in brackets, as `[FILE]`, may be left out, and is then empty.
  if (value.starts_with('[')) {
    const auto take = [&target](const CLI::results_t& words) {
      target = words.empty() ? "" : words.back();
      return true;
    };
    app_->add_option(name, take, help)->type_name(value)->expected(0, 1);
    return;
  }
  app_->add_option(name, target, help)->type_name(value);
}

void Command::add(const std::string& name, std::vector<std::string>& target,
                  const std::string& value, const std::string& help) {
  CLI::Option* option = app_->add_option(name, target, help)->type_name(value);
  // A flag takes one word each time, unless its help says `TRACE...` or the like.
  if (value.ends_with("...")) {
    option->type_name(value.substr(0, value.size() - 3));
  } else if (name.starts_with('-')) {
    option->allow_extra_args(false);
  }
}

void Command::add_word(const std::string& name, const std::function<void(const std::string&)>& take,
                       const std::string& value, const std::string& help) {
  app_->add_option_function<std::string>(name, take, help)->type_name(value);
}

void Command::add_words(const std::string& name,
                        const std::function<void(const std::string&)>& take,
                        const std::string& value, const std::string& help) {
  app_->add_option_function<std::string>(name, take, help)->type_name(value)->trigger_on_parse();
}

void Command::add_switch(const std::string& name, bool& target, const std::string& help) {
  CLI::Option* option = app_->add_flag(name, target, help);
  if (help.empty()) option->group("");
}

void Command::add_number(const std::string& name, int least, int most, const std::string& help,
                         const std::function<void(int)>& take) {
  app_->add_option_function<int>(name, take, help)
      ->type_name("N")
      ->check(CLI::Range(least, most).description(""));
}

void Command::add_choice(const std::string& name, const std::vector<std::string>& words,
                         const std::string& help, const std::function<void(std::size_t)>& take) {
  std::string all;
  for (const std::string& word : words) all += (all.empty() ? "" : "|") + word;
  const auto choose = [=](const std::string& word) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) throw UsageError(name + " " + word + ": choose one of " + all);
    take(found - words.begin());
  };
  add_word(name, choose, all, help);
}

Command Command::add_group(const std::string& title) {
  return Command(*app_->add_option_group(title));
}

std::function<bool()> Command::is_given(const std::string& name) const {
  return [option = app_->get_option(name)] { return option->count() != 0; };
}

void Command::require(const std::string& name, const std::string& needed) {
  app_->get_option(name)->needs(app_->get_option(needed));
}

void Command::add_report_flags(report::Request& request, std::string& output, bool& is_html) {
  program::add_report_flags(*app_, request, output, &is_html);
}

void Command::add_dialect_flags(trace::ReadOptions& reading) {
  program::add_dialect_flags(*app_, reading);
}

Command Command::add_row_flags(report::Request& request) {
  return Command(program::add_row_flags(*app_, request));
}

void Command::add_duration(const std::string& name, std::optional<trace::Duration>& target,
                           const std::string& help) {
  const auto take = [name, &target](const std::string& word) {
    target = program::duration_in(word, name);
  };
  add_word(name, take, "DURATION", help);
}

CommandLine::CommandLine(const std::string& name, const std::string& version,
                         const std::string& help)
    : app_(std::make_unique<CLI::App>(help, name)) {
  app_->set_version_flag("--version", name + " " + version);
  app_->require_subcommand(0, 1);
}

CommandLine::~CommandLine() = default;

void CommandLine::add(const std::string& name, const std::string& help,
                      std::function<void(Command)> declare, std::function<int()> run) {
  CLI::App* command = app_->add_subcommand(name, help);
  commands_.emplace_back(command, std::move(run));
  command->preparse_callback([command, declare = std::move(declare)](std::size_t /*words*/) {
    declare(Command(*command));
  });
}

int CommandLine::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app_->exit(request);
  } catch (const CLI::ParseError& error) {
    throw UsageError(
        std::string(error.what()) +
        "\n  help: vigil --help lists the commands, and vigil COMMAND --help their flags");
  }
  for (const auto& [command, action] : commands_) {
    if (command->parsed()) return action();
  }
  program::say(app_->help());
  return static_cast<int>(report::Status::Failed);
}

}  // namespace vigil::cli
