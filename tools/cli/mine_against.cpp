#include "mine_against.h"

#include <chrono>
#include <utility>

#include "functions.h"
#include "mine_flags.h"
#include "solving.h"
#include "vigil/against/review.h"
#include "vigil/program/terminal.h"
#include "vigil/text/read.h"

namespace vigil::cli {

void add_flags(Command command, AgainstFlags& flags, SpecFlags& spec) {
  Command group = command.add_group("Comparing with a specification");
  group.add("--against", flags.path, "SPEC",
            "Write only the rules that it lacks, and show what the traces contradict");
  group.add_duration("--against-timeout", flags.timeout,
                     "The solver's time, after which rules are left undecided (default: 30s)");
  group.add("--set", spec.settings, "NAME=VALUE", "Override one of its consts");
  group.add("--extern", flags.extern_libraries, "LIBRARY.so", "A library of its extern functions");
  add_python_flag(group, spec);
  for (const char* flag : {"--against-timeout", "--set", "--extern", "--allow-python"}) {
    group.require(flag, "--against");
  }
}

std::optional<against::Existing> load_against(const MineFlags& flags) {
  const std::optional<trace::Duration>& timeout = flags.against.timeout;
  if (timeout && timeout->amount.billionths <= 0) {
    throw program::UsageError("--against-timeout: give a time above 0, such as 30s");
  }
  SpecFlags named = flags.spec;
  named.path = flags.against.path.value_or("");
  protect_spec(named, flags.output);
  Source source = source_of(named);
  if (text::holds_automata(source)) {
    throw program::UsageError(source.name + " holds automata, and --against needs a specification");
  }
  against::Read read = against::read_existing(std::move(source), check_options_of(named));
  for (const Diagnostic& diagnostic : read.diagnostics) {
    program::say(render(diagnostic, read.source, program::takes_colour(stderr)));
  }
  if (!read.existing ||
      !supply_functions(read.existing->spec, named, flags.against.extern_libraries)) {
    return std::nullopt;
  }
  return std::move(read.existing);
}

AgainstReport report_against(const MineFlags& flags, const against::Existing& existing,
                             const mine::Miner& miner, std::span<const mine::Rule> rules,
                             const JsonMembers& members, const mine::Progress& progress) {
  against::Traces traces = against::traces_of(miner.sources(), miner.request().load);
  traces.meanwhile = [&] { progress.step("checking the specification", 0); };
  against::Trial trial = against::try_on(existing.spec, traces);
  const against::Options options{
      .most = flags.top,
      .budget = budget_from(flags.against.timeout, std::chrono::seconds(30)),
      .progress = [&](double share) { progress.step("comparing rules", share); }};
  const against::Review review =
      against::review(existing, std::move(trial), miner, rules, options, flags.show);
  AgainstReport made{flags.json ? as_json(review, members) : as_text(review), {}};
  for (const std::string& note : review.comparison.notes) made.messages += "note: " + note + "\n";
  if (!review.comparison.contradictions.empty()) made.status = report::Status::Violated;
  return made;
}

}  // namespace vigil::cli
