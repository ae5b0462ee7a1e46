// Where requirements may pass only because they and the implementations do not meet.
#include <fmt/core.h>

#include <algorithm>

#include "vigil/explore/judge.h"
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
  for (const std::string& name : rows_.absent()) doubt("field", name, rows_.unread());
  if (fails) return;

  for (std::size_t i = 0; i < triggered_.size(); ++i) {
    if (spec_.properties[i].probability && result.cut > 0) {
      result.warnings.push_back(
          fmt::format("{} bounds a probability, so it is not judged on a path that did not end",
                      trace::printable(spec_.properties[i].name)));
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
