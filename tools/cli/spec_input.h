// The flags that name a specification and adjust it, which every command shares.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command_line.h"
#include "pass_flags.h"
#include "vigil/automata/module.h"
#include "vigil/check/check.h"
#include "vigil/logic/spec.h"

namespace vigil::cli {

struct SpecFlags {
  std::string path;
  std::optional<std::string> text;  ///< `-e`, in place of the path.
  std::vector<std::string> settings;
  std::optional<std::string> time;
  std::optional<std::string> time_unit;
  std::optional<std::string> event;
  std::optional<std::string> where;
  bool allow_python = false;
  std::vector<std::string> features;  ///< Each a list, with commas.
};

/// All but the path, `--where` and `--allow-python`, in which commands differ.
void add_flags(Command command, SpecFlags& flags);
/// Those of them that override a declaration.
void add_override_flags(Command command, SpecFlags& flags);
/// Throws UsageError.
check::Options check_options_of(const SpecFlags& flags);
void add_python_flag(Command command, SpecFlags& flags);
/// For a command that runs none of the specification's code.
void ignore_python_flag(Command command, SpecFlags& flags);

template <class Target>
void add_detail_flag(Command command, Target& detail, const std::string& help) {
  using automata::Detail;
  command.add_choice("--detail", detail,
                     {{"first", Detail::First}, {"count", Detail::Count}, {"each", Detail::Each}},
                     help);
}

/// Throws UsageError if `--output` names the specification.
void protect_spec(const SpecFlags& flags, const std::string& output);

/// The position of the property that `--property` names. Throws UsageError.
std::size_t property_named(const logic::Spec& spec, const std::string& name);

/// The word after `--time-unit`. Throws UsageError.
trace::TimeUnit time_unit_in(const std::string& word);

/// Its bytes, not yet decoded. Throws UsageError.
Source source_of(const SpecFlags& flags);

/// Prints the specification's errors and warnings. Gives nothing if there was an error.
std::optional<logic::Spec> load_spec(const SpecFlags& flags);
std::optional<logic::Spec> load_spec(Source source, const SpecFlags& flags);

/// A specification, or the automata of a `.automata` file.
struct Loaded {
  std::optional<logic::Spec> written;
  std::optional<automata::Module> module;
  std::string preamble = {};  ///< Of the automata that were read. See `preamble_of`.

  logic::Spec& spec() { return module ? module->spec : *written; }
  [[nodiscard]] Input kind() const { return module ? Input::Automata : Input::Specification; }
};

/// As load_spec, for either kind of file.
std::optional<Loaded> load_input(const SpecFlags& flags);

/// With this, automata::to_string gives a file that reads back.
std::string preamble_of(const Loaded& input, const SpecFlags& flags);

}  // namespace vigil::cli
