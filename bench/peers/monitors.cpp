#include "peers/monitors.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace vigil::bench::peers {
namespace {

/// {0} and {1} are the bounds, {2} the end of a scope from q to r, and {3} a response.
struct Form {
  std::string_view name;
  std::string_view reelay;  ///< With each signal in capitals, for want of braces.
  std::string_view hydra;
};

constexpr std::array<Form, 10> kForms{{
    {"AbsentAQ", "once[:{1}] Q -> (not P since Q)", "(NOT (ONCE[0,{1}] q)) OR ((NOT p) SINCE q)"},
    {"AbsentBR", "R -> historically[:{1}] (not P)", "NOT (r AND (ONCE[0,{1}] p))"},
    {"AbsentBQR", "{2} -> (not P since[{0}:{1}] Q)", "(NOT {2}) OR ((NOT p) SINCE[{0},{1}] q)"},
    {"AlwaysAQ", "once[:{1}] Q -> (P since Q)", "(NOT (ONCE[0,{1}] q)) OR (p SINCE q)"},
    {"AlwaysBR", "R -> historically[:{1}] P", "(NOT r) OR (PAST_ALWAYS[0,{1}] p)"},
    {"AlwaysBQR", "{2} -> (P since[{0}:{1}] Q)", "(NOT {2}) OR (p SINCE[{0},{1}] q)"},
    {"RecurGLB", "once[:{1}] P", "ONCE[0,{1}] p"},
    {"RecurBQR", "{2} -> (once[:{1}] (P or Q) since Q)",
     "(NOT {2}) OR ((ONCE[0,{1}] (p OR q)) SINCE q)"},
    {"RespondGLB", "{3}", "{3}"},
    {"RespondBQR", "{2} -> ({3} since Q)", "(NOT {2}) OR ({3} SINCE q)"},
}};

std::string with_braces(std::string_view formula) {
  std::string text;
  for (const char letter : formula) {
    if (letter >= 'P' && letter <= 'S') {
      text += {'{', static_cast<char>(letter - 'P' + 'p'), '}'};
    } else {
      text += letter;
    }
  }
  return text;
}

std::int64_t occurrences(std::string_view text, std::string_view word) {
  std::int64_t count = 0;
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    ++count;
  }
  return count;
}

/// Reelay writes a line such as `{"time":7,"value":false}` where the verdict changes.
std::int64_t false_rows(const std::string& changes, std::int64_t rows) {
  std::istringstream lines(changes);
  std::int64_t count = 0;
  bool held = true;
  for (std::string line; std::getline(lines, line);) {
    const bool holds = line.find("true") != std::string::npos;
    const std::int64_t rest = rows - std::stoll(line.substr(line.find(':') + 1));
    if (holds != held) count += holds ? -rest : rest;
    held = holds;
  }
  return count;
}

}  // namespace

Notations notations_of(const timescales::Property& property, timescales::Bounds bounds) {
  const Form& form = *std::ranges::find(kForms, property.name, &Form::name);
  const auto fill = [&](std::string_view body, std::string_view scope, std::string_view response) {
    const auto [lower, upper] = bounds;
    return fmt::format(fmt::runtime(body), lower, upper, scope,
                       fmt::format(fmt::runtime(response), lower, upper));
  };
  return {with_braces(fill(form.reelay, "(R and not Q and once Q)",
                           "((S -> once[{0}:{1}] P) and not (not S since[{1}:] P))")),
          fill(form.hydra, "(r AND (NOT q) AND (ONCE q))",
               "(((NOT s) OR (ONCE[{0},{1}] p)) AND (NOT ((NOT s) SINCE[{1},INFINITY] p)))")};
}

Rate loomrv(const Trial& trial, const std::string& formula, const Workload& json) {
  const Path& program = trial.settings().peers.loomrv;
  if (program.empty()) return 0;
  return trial.best(json.answer.rows, [&] {
    const Run run = run_or_throw(
        trial.settings(), {program, "--discrete", json.trace, trial.write(".loomrv", formula)});
    return run.cost.cpu_seconds;
  });
}

Rate reelay(const Trial& trial, const std::string& formula, const Workload& json) {
  const Path& program = trial.settings().peers.reelay;
  if (program.empty()) return 0;
  return trial.best(json.answer.rows, [&] {
    const Run run = run_or_throw(trial.settings(), {program, "--discrete", formula, json.trace});
    const std::string changes = read_file(json.trace.string() + ".ryl");
    trial.require("Reelay", false_rows(changes, json.answer.rows), json.answer);
    return run.cost.cpu_seconds;
  });
}

Rate reelay_in_memory(const Trial& trial, const std::string& formula,
                      std::span<const timescales::Row> rows, const Answer& answer) {
  const Path& program = trial.settings().peers.reelay_memory;
  if (program.empty()) return 0;
  const Path bytes =
      trial.write(".rows", {reinterpret_cast<const char*>(rows.data()), rows.size()});
  return trial.best(answer.rows, [&] {
    std::istringstream words(run_or_throw(trial.settings(), {program, formula, bytes}).output);
    std::int64_t found = 0;
    double seconds = 0;
    words >> found >> seconds;
    trial.require("Reelay in memory", words ? found : -1, answer);
    return seconds;
  });
}

Rate hydra(const Trial& trial, const std::string& formula, std::span<const timescales::Row> rows,
           const Answer& answer) {
  const Path& program = trial.settings().peers.hydra;
  if (program.empty()) return 0;
  const Path log = trial.write(".hydra.log", [&](Output& file) {
    spell("pqrs", rows, timescales::Text::Hydra, [&](std::string_view text) { file.write(text); });
  });
  return trial.best(answer.rows, [&] {
    const Run run = run_or_throw(trial.settings(), {program, trial.write(".hydra", formula), log});
    trial.require("Hydra", occurrences(run.output, "false"), answer);
    return run.cost.cpu_seconds;
  });
}

Rate monpoly(const Trial& trial, std::string_view signature, std::string_view formula,
             const std::function<Answer(Output&)>& generate) {
  const Path& program = trial.settings().peers.monpoly;
  if (program.empty()) return 0;
  Answer answer;
  const Path log = trial.write(".monpoly.log", [&](Output& file) { answer = generate(file); });
  return trial.best(answer.rows, [&] {
    const Run run =
        run_or_throw(trial.settings(), {program, "-sig", trial.write(".sig", signature), "-formula",
                                        trial.write(".mfotl", formula), "-log", log});
    // A line is such as `@7 (time point 7): (12) (40)`.
    trial.require("MonPoly", occurrences(run.output, "(") - occurrences(run.output, "(time"),
                  answer);
    return run.cost.cpu_seconds;
  });
}

}  // namespace vigil::bench::peers
