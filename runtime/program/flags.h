// The flags that `vigil check` and an emitted program share.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <utility>
#include <vector>

#include "vigil/program/terminal.h"
#include "vigil/report/check_all.h"

namespace vigil::program {

/// A flag that takes one of a few words.
template <class T>
void add_choice(CLI::App& command, const std::string& flag, T& target,
                const std::vector<std::pair<std::string, T>>& choices, const std::string& help) {
  std::string words;
  for (const auto& choice : choices) words += (words.empty() ? "" : "|") + choice.first;
  const auto choose = [=, &target](const std::string& word) {
    for (const auto& choice : choices) {
      if (choice.first != word) continue;
      target = choice.second;
      return;
    }
    throw UsageError(flag + " " + word + ": choose one of " + words);
  };
  command.add_option_function<std::string>(flag, choose, help)->type_name(words);
}

/// Parsing throws UsageError for a word that a flag does not take. With `is_html`, that is one
/// more format, which the caller must write.
void add_report_flags(CLI::App& command, report::Request& request, std::string& output,
                      bool* is_html = nullptr);

/// How a trace was written.
void add_dialect_flags(CLI::App& command, trace::ReadOptions& reading);
/// Which rows make up a trace, and in what order. Gives their group.
CLI::App& add_row_flags(CLI::App& command, report::Request& request);

/// A length of time that is not negative. Throws UsageError.
trace::Duration duration_in(const std::string& word, const std::string& flag);

}  // namespace vigil::program
