#include "assure_input.h"

#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <filesystem>
#include <sstream>
#include <utility>

#include "functions.h"
#include "vigil/diagnostics/joined.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

/// A bare number is in seconds.
std::chrono::milliseconds milliseconds_in(const trace::Duration& time, const std::string& flag) {
  constexpr double kAsGoodAsNone = 1e12;
  const auto unit = nanoseconds_in(time.unit.value_or(trace::TimeUnit::Second));
  const double count = static_cast<double>(time.amount.billionths) / trace::Decimal::kOne *
                       static_cast<double>(unit) / 1e6;
  if (count < 1) throw program::UsageError(flag + ": give a time of 1ms or more, such as 30s");
  return std::chrono::milliseconds(std::llround(std::min(count, kAsGoodAsNone)));
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=.,/:@%").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  // Only bash's `$'…'` can say a control character in printable ones.
  const bool is_printable = trace::printable(word) == word;
  std::string quoted = is_printable ? "'" : "$'";
  for (const char c : word) {
    if (c == '\'') {
      quoted += is_printable ? "'\\''" : "\\'";
    } else if (const auto byte = static_cast<unsigned char>(c);
               is_printable || (byte >= ' ' && byte <= '~' && c != '\\')) {
      quoted += c;
    } else {
      constexpr std::string_view kDigits = "0123456789abcdef";
      quoted += {'\\', 'x', kDigits[byte / 16], kDigits[byte % 16]};
    }
  }
  return quoted + "'";
}

/// A name in backticks may have a separator in it, so only what is no name is split.
void add_names_in(const std::string& list, std::string_view separators,
                  const features::Catalog& catalog, std::vector<std::string>& names) {
  if (separators.empty() || catalog.find(list)) {
    if (!list.empty()) names.push_back(list);
    return;
  }
  std::istringstream parts(list);
  for (std::string part; std::getline(parts, part, separators.front());) {
    add_names_in(part, separators.substr(1), catalog, names);
  }
}

/// Whether none of them is an error.
bool tell_of(const std::vector<Diagnostic>& diagnostics, const features::Catalog& catalog) {
  for (const Diagnostic& diagnostic : diagnostics) {
    program::say(render(diagnostic, catalog.source(), program::takes_colour(stderr)));
  }
  return std::ranges::count(diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity) == 0;
}

}  // namespace

void add_flags(Command command, AssureInput& input) {
  using Format = AssureInput::Format;
  command.add("paths", input.paths, "FEATURES", "Files of features, or folders of them");
  command.add("--features", input.features, "A,B", "The configuration (default: all features)");
  command.add("--context", input.context, "NAME=VALUE|FILE",
              "A value of the context, or a JSON object or file of them");
  command.add("--set", input.spec.settings, "NAME=VALUE", "Override a const");
  add_python_flag(command, input.spec);
  command.add("--extern", input.extern_libraries, "LIBRARY.so",
              "A library of the extern functions");
  command.add_choice("--format", input.format,
                     {{"text", Format::Text}, {"json", Format::Json}, {"junit", Format::Junit}},
                     "The form of the report");
  command.add("-o,--output", input.output, "FILE", "Write the report to this file");

  Command bounds = command.add_group("Bounds");
  bounds.add_number("--max-steps", input.max_steps, 1, 1'000'000, "On one path (default: 1000)");
  bounds.add_number("--max-preemptions", input.max_preemptions, 0, 1'000'000,
                    "On one path (default: any number)");
  bounds.add_number("--max-paths", input.max_paths, 1, INT_MAX, "In one search (default: 1000000)");
  bounds.add_duration("--timeout", input.timeout,
                      "For each search, and each question to the solver (default: 10s)");
  bounds.add_duration("--hang", input.hang,
                      "How long code may run with no call of the header (default: 2s)");
  bounds.add_switch("--accept-cut-off", input.accepts_cut_off,
                    "Let a search pass that a bound cut off, if it found nothing");
  bounds.add_switch("--accept-unimplemented", input.accepts_unimplemented,
                    "Judge a feature that has no code by the code of the others");
}

void protect_inputs(const AssureInput& input, const features::Catalog& catalog,
                    const std::string& flag, const std::string& output) {
  std::vector<std::string> files = input.paths;
  files.insert(files.end(), input.context.begin(), input.context.end());
  for (const features::Feature& feature : catalog.features()) {
    files.emplace_back(file_at(catalog.source(), feature.span.begin));
    if (feature.implementation) files.push_back(feature.implementation->library);
  }
  files.insert(files.end(), input.extern_libraries.begin(), input.extern_libraries.end());
  std::error_code absent;
  const bool is_spec = std::filesystem::path(output).extension() == ".vigil";
  const auto is_output = [&](const std::string& file) {
    return std::filesystem::equivalent(output, file, absent);
  };
  if (std::ranges::any_of(files, is_output) ||
      (is_spec && std::filesystem::exists(output, absent))) {
    throw program::UsageError(flag + " " + trace::printable(output) + " would overwrite an input");
  }
}

std::optional<features::Catalog> catalog_of(const AssureInput& input) {
  if (input.paths.empty()) {
    throw program::UsageError("name a file or a folder of features: vigil assure FEATURES");
  }
  features::Catalog catalog(check_options_of(input.spec));
  const features::Added added = catalog.add_paths(input.paths);
  if (!tell_of(added.diagnostics, catalog) || !added.ok()) return std::nullopt;
  if (!tell_of(catalog.loose_ends(), catalog)) return std::nullopt;
  protect_inputs(input, catalog, "--output", input.output);
  return catalog;
}

features::Context context_of(const AssureInput& input) {
  features::Context context;
  try {
    for (const std::string& argument : input.context) context.merge_argument(argument);
  } catch (const features::ContextError& error) {
    throw program::UsageError(error.what());
  }
  return context;
}

checks::Options assessor_options_of(const AssureInput& input) {
  checks::Options options{.accepts_cut_off = input.accepts_cut_off,
                          .accepts_unimplemented = input.accepts_unimplemented};
  explore::Bounds& bounds = options.bounds;
  bounds.steps = input.max_steps.value_or(bounds.steps);
  bounds.preemptions = input.max_preemptions;
  bounds.paths = input.max_paths.value_or(bounds.paths);
  if (input.timeout)
    options.solver_time = bounds.time = milliseconds_in(*input.timeout, "--timeout");
  if (input.hang) options.hang = milliseconds_in(*input.hang, "--hang");
  options.supply = [flags = input.spec, libraries = input.extern_libraries](logic::Spec& spec) {
    if (spec.functions.empty()) return;
    // Python finds its modules beside the file that imports them.
    SpecFlags own = flags;
    const Span first = spec.imports.empty() ? spec.functions.front().span : spec.imports[0].span;
    own.path = file_at(spec.source, first.begin);
    if (!supply_functions(spec, own, libraries)) {
      throw program::UsageError("a requirement's function has no code");
    }
  };
  return options;
}

features::Configuration chosen_features(const AssureInput& input,
                                        const features::Catalog& catalog) {
  if (input.features.empty()) return catalog.all();
  std::vector<std::string> names;
  for (const std::string& list : input.features) add_names_in(list, ", +", catalog, names);
  if (names.empty()) throw program::UsageError("--features: name a feature");
  std::string error;
  std::optional<features::Configuration> chosen = configuration_of(catalog, names, error);
  if (!chosen) throw program::UsageError("--features: " + error);
  return std::move(*chosen);
}

std::string command_for(const AssureInput& input, const features::Catalog& catalog,
                        const features::Configuration& configuration) {
  std::string command = "vigil assure";
  const auto add = [&](const std::string& flag, const std::vector<std::string>& words) {
    for (const std::string& word : words) command += flag + " " + shell_word(word);
  };
  for (const std::string& path : input.paths) add("", {path.starts_with('-') ? "./" + path : path});
  if (configuration != catalog.all()) {
    std::string names;
    for (const std::string& name : names_of(catalog, configuration)) {
      names += (names.empty() ? "" : ",") + name;
    }
    add(" --features", {names});
  }
  add(" --context", input.context);
  add(" --set", input.spec.settings);
  add(" --extern", input.extern_libraries);
  if (input.spec.allow_python) command += " --allow-python";
  if (input.hang) {
    add(" --hang", {std::to_string(milliseconds_in(*input.hang, "--hang").count()) + "ms"});
  }
  return command;
}

}  // namespace vigil::cli
