#include "spec_input.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "vigil/check/check.h"
#include "vigil/program/terminal.h"
#include "vigil/text/read.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using program::UsageError;

std::string read_spec(const std::string& path) {
  // A trace that is given first by mistake should be refused at once.
  constexpr std::size_t kLargest = std::size_t{16} << 20;
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  std::string text;
  std::array<char, 1 << 16> buffer;
  while (file && text.size() <= kLargest) {
    const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (size == 0) break;
    text.append(buffer.data(), size);
  }
  if (!file || std::ferror(file.get()) != 0) {
    std::string fault = "cannot read the specification " + path + ": " + std::strerror(errno);
    if (path.find(' ') != std::string::npos) fault += "\n  help: give a requirement's text with -e";
    throw UsageError(fault);
  }
  if (text.size() > kLargest) {
    throw UsageError(path + " is over 16 MB, too large for a specification, which comes first");
  }
  return text;
}

void tell(const std::vector<Diagnostic>& diagnostics, const Source& source) {
  for (const Diagnostic& diagnostic : diagnostics) {
    program::say(render(diagnostic, source, program::takes_colour(stderr)));
  }
}

std::optional<logic::Spec> checked(Source source, const SpecFlags& flags) {
  check::Result result = check::check_spec(std::move(source), check_options_of(flags));
  tell(result.diagnostics, result.source);
  return std::move(result.spec);
}

}  // namespace

check::Options check_options_of(const SpecFlags& flags) {
  check::Options options{.bare = flags.text.has_value(),
                         .time = flags.time,
                         .event = flags.event,
                         .allow_python = flags.allow_python,
                         .where = flags.where};
  for (const std::string& setting : flags.settings) {
    const std::size_t sign = setting.find('=');
    if (sign == std::string::npos) throw UsageError("--set " + setting + ": write NAME=VALUE");
    options.settings.emplace_back(setting.substr(0, sign), setting.substr(sign + 1));
  }
  for (const std::string& list : flags.features) {
    for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + 1) {
      end = list.find(',', begin);
      const std::string_view name = std::string_view(list).substr(begin, end - begin);
      const std::size_t first = name.find_first_not_of(' ');
      if (first == std::string::npos) throw UsageError("--features needs names, parted by commas");
      options.features.emplace_back(name.substr(first, name.find_last_not_of(' ') + 1 - first));
    }
  }
  if (flags.time_unit) options.time_unit = time_unit_in(*flags.time_unit);
  return options;
}

Source source_of(const SpecFlags& flags) {
  return flags.text ? Source{"-e", *flags.text} : Source{flags.path, read_spec(flags.path)};
}

void add_flags(Command command, SpecFlags& flags) {
  command.add("-e", flags.text, "TEXT",
              "A sentence, formula or ParTraP property, in place of SPEC");
  command.add("--features", flags.features, "A,B", "Only these features' requirements");
  add_override_flags(command, flags);
}

void add_override_flags(Command command, SpecFlags& flags) {
  command.add("--set", flags.settings, "NAME=VALUE",
              "Override a const, or give a free name a value");
  command.add("--time", flags.time, "FIELD|rows", "The clock");
  command.add("--time-unit", flags.time_unit, "ns|us|ms|s|min|h|d",
              "The unit of the clock's numbers");
  command.add("--event", flags.event, "FIELD", "The field that names a row's event");
}

void add_python_flag(Command command, SpecFlags& flags) {
  command.add_switch("--allow-python", flags.allow_python, "Let the specification run Python");
}

void ignore_python_flag(Command command, SpecFlags& flags) {
  flags.allow_python = true;
  command.add_switch("--allow-python", flags.allow_python, "");
}

void protect_spec(const SpecFlags& flags, const std::string& output) {
  if (std::error_code absent; std::filesystem::equivalent(output, flags.path, absent)) {
    throw UsageError("--output " + output + " would overwrite the specification");
  }
}

std::size_t property_named(const logic::Spec& spec, const std::string& name) {
  std::vector<std::string> names;
  for (const logic::Property& property : spec.properties) {
    if (property.name == name) return names.size();
    names.push_back(property.name);
  }
  const std::optional<std::string> nearest = trace::nearest_name(name, names);
  throw UsageError("--property " + trace::printable(name) + ": no property has this name" +
                   (nearest ? "\n  help: did you mean " + trace::excerpt(*nearest) + "?" : ""));
}

trace::TimeUnit time_unit_in(const std::string& word) {
  const std::optional<trace::TimeUnit> unit = trace::parse_time_unit(word);
  if (!unit) throw UsageError("--time-unit " + word + ": the units are ns us ms s min h d");
  return *unit;
}

std::optional<logic::Spec> load_spec(const SpecFlags& flags) {
  return load_spec(source_of(flags), flags);
}

std::optional<logic::Spec> load_spec(Source source, const SpecFlags& flags) {
  if (text::holds_automata(source)) {
    throw UsageError(source.name + " holds automata, and this command needs a specification");
  }
  return checked(std::move(source), flags);
}

std::optional<Loaded> load_input(const SpecFlags& flags) {
  Source source = source_of(flags);
  if (!text::holds_automata(source)) {
    std::optional<logic::Spec> spec = checked(std::move(source), flags);
    if (!spec) return std::nullopt;
    return Loaded{std::move(spec), std::nullopt};
  }
  text::Result result = text::read_automata(std::move(source), check_options_of(flags));
  tell(result.diagnostics, result.source);
  if (!result.module) return std::nullopt;
  return Loaded{std::nullopt, std::move(result.module), std::move(result.preamble)};
}

std::string preamble_of(const Loaded& input, const SpecFlags& flags) {
  return input.written ? text::preamble_of(input.written->source, check_options_of(flags))
                       : input.preamble;
}

}  // namespace vigil::cli
