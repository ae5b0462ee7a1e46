// Where requirements may pass only because they and the implementations do not meet.
#include <fmt/core.h>

#include <algorithm>

#include "vigil/explore/judge.h"
#include "vigil/explore/trail.h"
#include "vigil/report/wording.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::explore {
namespace {

std::vector<logic::NodeId> roots_in(const logic::Property& property) {
  std::vector<logic::NodeId> roots{property.demand.node};
  for (const auto* condition : {&property.trigger, &property.scope.opens, &property.scope.closes}) {
    if (*condition) roots.push_back((*condition)->node);
  }
  if (property.per && property.per->until) roots.push_back(property.per->until->node);
  return roots;
}

/// Whether a bound on time counts from the first row of the trace.
bool counts_from_the_start(const logic::Graph& graph, const logic::Property& property) {
  using Scope = logic::Scope::Kind;
  if (property.claim || property.per) return false;
  if (property.scope.kind != Scope::Globally && property.scope.kind != Scope::Before) return false;
  if (property.at == logic::Property::At::EveryRow) return property.window != logic::kUntimed;
  // Below a search with no bound, time counts from the row that it finds.
  std::vector<logic::NodeId> pending = roots_in(property);
  std::set<logic::NodeId> seen;
  while (!pending.empty()) {
    const logic::NodeId id = pending.back();
    pending.pop_back();
    if (!seen.insert(id).second) continue;
    const logic::Node& node = graph[id];
    if (const auto* timing = std::get_if<logic::Timing>(&node.detail)) {
      if (timing->interval != logic::kUntimed) return true;
    } else {
      pending.insert(pending.end(), node.operands.begin(), node.operands.end());
    }
  }
  return false;
}

/// The texts that formulas compare the event's field with.
std::set<std::string> events_named(const logic::Spec& spec, const std::string& event_field) {
  const auto is_event = [&](logic::NodeId id) {
    const auto* field = std::get_if<logic::FieldId>(&spec.graph[id].detail);
    return field != nullptr && trace::fold_name(spec.fields[index(*field)].request.name) ==
                                   trace::fold_name(event_field);
  };
  std::set<std::string> named;
  const auto add = [&](logic::NodeId id) {
    const auto* literal = std::get_if<logic::Literal>(&spec.graph[id].detail);
    if (const auto* text = std::get_if<std::string>(literal)) named.insert(*text);
  };
  std::vector<bool> is_used(spec.graph.size());
  for (const logic::Property& property : spec.properties) {
    for (const logic::NodeId root : roots_in(property)) is_used[index(root)] = true;
  }
  for (std::size_t i = is_used.size(); i-- > 0;) {
    if (!is_used[i]) continue;
    const logic::Node& node = spec.graph[static_cast<logic::NodeId>(i)];
    for (const logic::NodeId operand : node.operands) is_used[index(operand)] = true;
    const bool compares =
        node.op == logic::Op::Equal || node.op == logic::Op::NotEqual || node.op == logic::Op::In;
    if (!compares || std::ranges::none_of(node.operands, is_event)) continue;
    for (const logic::NodeId operand : node.operands) {
      add(operand);
      if (spec.graph[operand].op == logic::Op::List) {
        std::ranges::for_each(spec.graph[operand].operands, add);
      }
    }
  }
  return named;
}

}  // namespace

void Judge::add_doubts(Result& result) const {
  const char* const none = result.is_complete() ? "no path" : "no path that was tried";
  // A search that fails has left paths out, so only a likely slip is worth a word.
  const bool fails = result.finding.has_value();
  const auto doubt = [&](const char* what, const std::string& name,
                         const std::vector<std::string>& others) {
    const std::optional<std::string> nearest = trace::nearest_name(name, others);
    if (fails && !nearest) return;
    result.warnings.push_back(
        fmt::format("{} emits the {} {}{}", none, what, trace::excerpt(name),
                    nearest ? "; did you mean " + trace::excerpt(*nearest) + "?" : ""));
  };
  std::set<std::string> named = events_named(spec_, event_field_);
  named.insert(checker_.plan.schema.events.begin(), checker_.plan.schema.events.end());
  std::vector<std::string> unnamed(events_.begin(), events_.end());
  std::erase_if(unnamed, [&](const std::string& name) { return named.contains(name); });
  for (const std::string& name : named) {
    if (!events_.contains(name)) doubt("event", name, unnamed);
  }
  for (const std::string& name : rows_.absent()) {
    if (!events_.contains(name)) {
      doubt("field", name, rows_.unread());
      continue;
    }
    result.warnings.push_back(
        fmt::format("{} emits the field {}; to test for the event of that name, put it in double "
                    "quotes",
                    none, trace::excerpt(name)));
  }
  if (fails) return;

  for (std::size_t i = 0; i < triggered_.size(); ++i) {
    if (spec_.properties[i].probability && result.cut > 0) {
      result.warnings.push_back(
          fmt::format("{} bounds a probability, so it is not judged on a path that did not end",
                      trace::printable(spec_.properties[i].name)));
    }
    if (latest_start_ > 0 && clock_.unit &&
        counts_from_the_start(spec_.graph, spec_.properties[i])) {
      result.warnings.push_back(
          fmt::format("{} counts time from a path's first event, which comes as late as {}; to "
                      "count from the start, emit an event there",
                      trace::printable(spec_.properties[i].name), time_words(latest_start_)));
    }
    if (triggered_[i]) continue;
    result.untriggered.push_back(trace::printable(spec_.properties[i].name));
    result.warnings.push_back(
        fmt::format("{} triggers {}, so it holds only vacuously", none, result.untriggered.back()));
  }
  if (silent_paths_ > 0 && result.untriggered.size() < triggered_.size()) {
    result.warnings.push_back(fmt::format("on {} there is no event, and so nothing to judge",
                                          report::counted(silent_paths_, "path")));
  }
}

}  // namespace vigil::explore
