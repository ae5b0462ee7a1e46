#include "vigil/program/flags.h"

#include <charconv>

namespace vigil::program {
namespace {

std::size_t count_in(const std::string& word, std::size_t least, const char* flag,
                     const char* what) {
  std::size_t count = 0;
  const char* end = word.data() + word.size();
  const auto [rest, error] = std::from_chars(word.data(), end, count);
  if (error != std::errc() || rest != end || count < least) {
    throw UsageError(flag + (" " + word) + ": give a number of " + what);
  }
  return count;
}

void add_verdict(report::FailOn& fail_on, const std::string& word) {
  if (word != "vacuous" && word != "inconclusive") {
    throw UsageError("--fail-on " + word + ": give vacuous, inconclusive, or both with a comma");
  }
  (word == "vacuous" ? fail_on.vacuous : fail_on.inconclusive) = true;
}

}  // namespace

void add_report_flags(CLI::App& command, report::Request& request, std::string& output) {
  using report::Format;
  add_choice(command, "--end", request.end, {{"closed", End::Closed}, {"open", End::Open}},
             "Whether the trace is complete, or more rows may come");
  add_choice(command, "--format", request.format,
             {{"text", Format::Text}, {"json", Format::Json}, {"junit", Format::Junit}},
             "The report's form");
  command.add_option("-o,--output", output, "Write the report to a file")->type_name("FILE");
  command
      .add_option_function<std::string>(
          "--show",
          [&](const std::string& word) {
            request.show = count_in(word, 0, "--show", "violations, such as 10");
          },
          "Explain this many violations of each property (default 3)")
      ->type_name("N");
  add_choice(command, "--explain", request.explains_all, {{"violations", false}, {"all", true}},
             "With all, also show why a ParTraP property holds, scope by scope");
  command.add_flag("--all", request.all, "Write every violation as a line of JSON");
  command.add_flag("--by-key", request.by_key, "Count the violations of each key");
  const auto fail_on = [&](const std::vector<std::string>& words) {
    for (const std::string& word : words) add_verdict(request.fail_on, word);
  };
  command
      .add_option_function<std::vector<std::string>>("--fail-on", fail_on,
                                                     "Exit with 1 on these too")
      ->type_name("vacuous,inconclusive")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_flag("--fail-fast", request.fail_fast, "Stop at the first violation");
  const auto threads = [&](const std::string& word) {
    request.threads = count_in(word, 1, "--threads", "threads, such as 4");
  };
  command
      .add_option_function<std::string>("--threads", threads,
                                        "Check this many traces at once (default: one a core)")
      ->type_name("N");
  command.footer("Exit status: 0 nothing is violated, 1 something is, 2 an input is wrong.");
}

}  // namespace vigil::program
