#include "live_drafter.h"

#include <algorithm>
#include <utility>

#include "functions.h"
#include "vigil/change/conflicts.h"
#include "vigil/change/difference.h"
#include "vigil/change/only.h"
#include "vigil/live/refusal.h"
#include "vigil/text/read.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

live::Requirement requirement_of(pipeline::Checker checker, bool calls_functions) {
  return {std::move(checker.plan), std::move(checker.engine), std::move(checker.warm_up),
          std::move(checker.automata), calls_functions};
}

std::vector<std::string> names_of_properties(const logic::Spec& spec) {
  std::vector<std::string> names;
  names.reserve(spec.properties.size());
  for (const logic::Property& property : spec.properties) names.push_back(property.name);
  return names;
}

[[noreturn]] void refuse_save(const std::string& reason) {
  throw live::Refusal("error: " + reason);
}

/// Gives a warning, if it cannot tell. Throws live::Refusal.
std::string vet_conflicts(const logic::Spec& spec, std::span<const std::size_t> fresh,
                          const std::function<bool()>& is_cancelled) {
  const std::string way_out = "\n  help: --allow-conflicts takes a change without this check";
  solver::Budget budget = solver::Budget::of(std::chrono::seconds(10));
  budget.cancelled = is_cancelled;
  try {
    const change::Conflicts conflicts = change::conflicts_brought_in(spec, fresh, budget);
    const std::string reason = trace::printable(conflicts.reason);
    if (conflicts.found()) refuse_save(reason + way_out);
    return reason.empty() ? "" : "warning: " + reason + "\n";
  } catch (const solver::Error& error) {
    refuse_save(std::string("conflicts cannot be looked for: ") + error.what() + way_out);
  }
}

}  // namespace

SpecDrafter::SpecDrafter(const CheckFlags& flags, logic::Spec running)
    : flags_(flags), running_(std::move(running)) {}

live::Requirement SpecDrafter::compile(const logic::Spec& spec, std::size_t property) const {
  pipeline::Options options = flags_.compile;
  logic::Spec own = change::only(spec, property);
  const bool calls_functions = !own.functions.empty();
  if (flags_.live.checkpoint) {
    // Automata are read back against the whole text, and so must have all its functions.
    own = spec;
    own.properties = {spec.properties[property]};
    own.where.reset();
    options.preamble = text::preamble_of(spec.source, check_options_of(flags_.spec));
  }
  return requirement_of(pipeline::compile(std::move(own), options), calls_functions);
}

std::vector<std::string> SpecDrafter::names() const { return names_of_properties(running_); }

live::Draft SpecDrafter::first() const {
  live::Draft draft{names(), {}};
  for (std::size_t i = 0; i < draft.names.size(); ++i) draft.fresh.push_back(compile(running_, i));
  return draft;
}

std::optional<live::Requirement> SpecDrafter::stored(const std::string& automata) const {
  text::Result read = text::read_automata({running_.source.name, automata});
  if (!read.module || !supply_functions(read.module->spec, flags_.spec, flags_.extern_libraries)) {
    return std::nullopt;
  }
  pipeline::Options options = flags_.compile;
  options.passes = passes::Pipeline();
  const bool calls_functions = !read.module->spec.functions.empty();
  live::Requirement requirement =
      requirement_of(pipeline::compile(*std::move(read.module), options), calls_functions);
  requirement.automata = automata;
  return requirement;
}

live::Draft SpecDrafter::draft(const std::string& text, std::span<const std::string> stopped,
                               const std::function<bool()>& is_cancelled) {
  check::Result checked =
      check::check_spec({flags_.spec.path, text}, check_options_of(flags_.spec));
  std::string said;
  for (const Diagnostic& each : checked.diagnostics) said += render(each, checked.source);
  if (!checked.spec) throw live::Refusal(said.substr(0, said.find_last_not_of('\n') + 1));
  logic::Spec& spec = *checked.spec;
  if (spec.properties.empty()) refuse_save("the specification has no property");
  if (const auto obstacle = change::obstacle(running_, spec)) refuse_save(*obstacle);
  if (!supply_functions(spec, flags_.spec, flags_.extern_libraries)) {
    refuse_save("a function is not supplied");
  }

  const change::Difference difference = change::difference(running_, spec);
  std::vector<std::size_t> fresh = difference.fresh();
  if (!fresh.empty() && !flags_.live.allows_conflicts) {
    said += vet_conflicts(spec, fresh, is_cancelled);
  }
  live::Draft draft{names_of_properties(spec), {}, std::move(said), !difference.removed.empty()};
  for (const auto [before, after] : difference.kept) {
    if (std::ranges::count(stopped, draft.names[after]) != 0) fresh.push_back(after);
  }
  for (const std::size_t property : fresh) {
    if (is_cancelled()) refuse_save("the check has ended");
    draft.fresh.push_back(compile(spec, property));
  }
  drafted_ = std::move(spec);
  return draft;
}

}  // namespace vigil::cli
