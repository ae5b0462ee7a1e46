#include "automata_input.h"

#include <algorithm>
#include <string>

#include "vigil/automata/walk.h"
#include "vigil/automata/words.h"
#include "vigil/logic/readings.h"
#include "vigil/program/terminal.h"
#include "vigil/text/read.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using automata::Detail;
using program::UsageError;

std::string word_for(Detail detail) {
  return std::string(automata::words::kDetails.at(logic::index(detail)));
}

[[noreturn]] void refuse_detail(const std::string& flag, Detail wanted, Detail detail) {
  throw UsageError(flag + " needs automata with 'detail " + word_for(wanted) +
                   "', and these have 'detail " + word_for(detail) +
                   "'\n  help: print them with vigil opt --detail " + word_for(wanted));
}

bool gives_no_clues(const automata::Network& network) {
  for (const automata::Automaton* automaton : automata_of(network)) {
    for (const automata::Edge& edge : automaton->edges) {
      for (const automata::Action& action : edge.actions) {
        const auto* violate = std::get_if<automata::Violate>(&action);
        if (violate != nullptr) return violate->clues.empty();
      }
    }
  }
  return false;
}

/// Whether `vigil opt --explain` would have built in more.
bool explains_less(const logic::Spec& spec, const automata::Network& network) {
  const logic::Property& property = spec.properties[network.property];
  if (network.inquiry) return !network.inquiry->takes_notes;
  if (property.claim) return gives_no_clues(network);
  return (property.scope.opens && gives_no_clues(network)) ||
         network.readings.size() < logic::readings_of(spec, property).size();
}

void prepare_to_report(automata::Module& module, bool explains_all) {
  text::count_rows_by_default(module);
  for (const automata::Network& network : module.networks) {
    const logic::Property& property = module.spec.properties[network.property];
    if (explains_all && property.claim)
      refuse_for_automata("--explain all", "it needs monitors of its own");
    if (network.triggers) continue;
    throw UsageError("the monitor " + trace::excerpt(property.name) +
                     " does not count its triggers, which a report states\n  help: count them in "
                     "a register, and name it with 'triggers'");
  }
}

}  // namespace

void refuse_for_automata(const std::string& flag, const std::string& why) {
  throw UsageError(flag + " cannot go with automata, as " + why +
                   "\n  help: give the specification in their place");
}

void lower_detail(automata::Module& module, Detail detail) {
  if (detail > module.detail) refuse_detail("--detail " + word_for(detail), detail, module.detail);
  module.detail = detail;
}

void prepare_to_check(automata::Module& module, const pipeline::Options& options,
                      const report::Request& request, const char* flag) {
  if (options.engine == pipeline::EngineKind::Reference) {
    refuse_for_automata("--engine reference", "it evaluates formulas");
  }
  if (options.warm_up) refuse_for_automata("--warm-up", "it rewrites formulas");
  if (flag != nullptr && module.detail != Detail::Each) {
    refuse_detail(flag, Detail::Each, module.detail);
  }
  if (module.detail == Detail::First) {
    program::say("warning: with 'detail first', a count of violations may be too low\n");
  }
  const auto is_terse = [&](const auto& network) { return explains_less(module.spec, network); };
  if (request.show > 0 && std::ranges::any_of(module.networks, is_terse)) {
    program::say("note: automata that vigil opt --explain prints say more of a violation\n");
  }
  prepare_to_report(module, request.explains_all);
}

void prepare_to_emit(automata::Module& module, const emit::Options& options) {
  if (options.detail) lower_detail(module, *options.detail);
  if (options.main) prepare_to_report(module, options.explains_all);
}

}  // namespace vigil::cli
