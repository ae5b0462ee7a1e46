#include "vigil/check/kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/item_steps.h"

namespace vigil::check {
namespace {

using logic::Kind;
using Use = Kinds::Use;

constexpr std::string_view kEach = trace::ItemRequest::kEach;

bool overlap(Need a, Need b) { return (static_cast<int>(a) & static_cast<int>(b)) != 0; }

/// Any needs that overlap in pairs have a kind in common, so a clash is always between two uses.
const Use* clash(const std::vector<Use>& uses, Need need) {
  const auto found =
      std::ranges::find_if(uses, [&](const Use& use) { return !overlap(use.need, need); });
  return found == uses.end() ? nullptr : &*found;
}

void remember(std::vector<Use>& uses, const Use& use) {
  if (std::ranges::count(uses, use.need, &Use::need) == 0) uses.push_back(use);
}

Diagnostic::Note note_on(const Use& use) {
  return {use.span, fmt::format("'{}' is {} as {} here", use.field,
                                use.declared ? "declared" : "used", describe(use.need))};
}

}  // namespace

bool meets(Kind kind, Need need) {
  switch (kind) {
    case Kind::Formula:
    case Kind::Bool: return overlap(need, Need::Bool);
    case Kind::Number: return overlap(need, Need::Number);
    case Kind::Text: return overlap(need, Need::Text);
    case Kind::List: return overlap(need, Need::List);
    default: return true;
  }
}

Need need_like(Kind kind) {
  switch (kind) {
    case Kind::Number: return Need::Number;
    case Kind::Text: return Need::Text;
    case Kind::List: return Need::List;
    default: return Need::Bool;
  }
}

std::string_view describe(Need need) {
  switch (need) {
    case Need::Bool: return "a Boolean";
    case Need::Number: return "a number";
    case Need::Text: return "text";
    case Need::List: return "a list";
    case Need::Truth: return "a condition";
    case Need::Order: return "a number or text";
    default: return "text or a list";
  }
}

std::string_view describe(Kind kind) {
  switch (kind) {
    case Kind::Formula: return "a condition";
    case Kind::Bool: return "a Boolean";
    case Kind::Number: return "a number";
    case Kind::Text: return "text";
    case Kind::List: return "a list";
    default: return "a value";
  }
}

trace::FieldType type_of(Kind kind) {
  switch (kind) {
    case Kind::Bool: return trace::FieldType::Bool;
    case Kind::Number: return trace::FieldType::Number;
    case Kind::Text: return trace::FieldType::Text;
    case Kind::List: return trace::FieldType::List;
    default: return trace::FieldType::Any;
  }
}

Place Kinds::add(std::string name) {
  groups_.push_back({groups_.size()});
  names_.push_back(std::move(name));
  return static_cast<Place>(groups_.size() - 1);
}

Place Kinds::field(std::size_t index, const std::string& name) {
  if (const auto known = fields_.find(index); known != fields_.end()) return known->second;
  const Place place = fields_[index] = add(name);
  groups_.back().has_field = true;
  return place;
}

Place Kinds::part(Place whole, const std::string& step, Span use) {
  const std::map<std::string, Place>& parts = groups_[root(whole)].parts;
  if (const auto known = parts.find(step); known != parts.end()) return known->second;
  const Place place = add(name(whole) + step);
  attach(whole, step, place, use);
  return place;
}

void Kinds::attach(Place whole, const std::string& step, Place part, Span use) {
  groups_[root(whole)].parts.emplace(step, part);
  // A copy, since a list may be compared with its own item.
  const std::map<std::string, Place> parts = groups_[root(whole)].parts;
  for (const auto& [other_step, other] : parts) {
    const bool overlaps = other_step == step || (other_step == kEach && step.starts_with('[')) ||
                          (step == kEach && other_step.starts_with('['));
    if (overlaps && other != part) unite(other, part, use);
  }
}

std::size_t Kinds::root(Place place) const {
  std::size_t group = logic::index(place);
  while (groups_[group].parent != group) group = groups_[group].parent;
  return group;
}

void Kinds::require(Place place, Need need, Span span, bool declared) {
  const Use use{need, name(place), span, declared};
  std::vector<Use>& uses = groups_[root(place)].uses;
  if (const Use* other = clash(uses, use.need)) {
    const std::string elsewhere =
        other->field == use.field ? "" : fmt::format("is compared with '{}', which ", other->field);
    const bool text_as_condition = (use.need == Need::Truth && other->need == Need::Text) ||
                                   (use.need == Need::Text && other->need == Need::Truth);
    fail(use.span,
         fmt::format("'{}' is used as {} here, but {}is {} as {}", use.field, describe(use.need),
                     elsewhere, other->declared ? "declared" : "also used", describe(other->need)),
         text_as_condition ? fmt::format("to test that it has a value, write 'has({})'", use.field)
                           : "",
         {note_on(*other)});
  }
  remember(uses, use);
  groups_[root(place)].only_words = false;
}

void Kinds::require_word(Place place, Span span) {
  const bool only_words = groups_[root(place)].only_words;
  require(place, Need::Text, span);
  groups_[root(place)].only_words = only_words;
}

void Kinds::join(Place a, Place b, Span comparison) {
  unite(a, b, comparison);
  groups_[root(a)].joined = true;
}

void Kinds::unite(Place a, Place b, Span comparison) {
  Group* kept = &groups_[root(a)];
  Group* merged = &groups_[root(b)];
  kept->compared = merged->compared = true;
  if (kept == merged) return;
  for (const Use& use : merged->uses) {
    if (const Use* other = clash(kept->uses, use.need)) {
      fail(comparison,
           fmt::format("cannot compare {} with {}", describe(other->need), describe(use.need)), "",
           {note_on(*other), note_on(use)});
    }
  }
  if (kept->size < merged->size) std::swap(kept, merged);
  for (const Use& use : merged->uses) remember(kept->uses, use);
  kept->size += merged->size;
  kept->has_field = kept->has_field || merged->has_field;
  kept->joined = kept->joined || merged->joined;
  kept->exposed = kept->exposed || merged->exposed;
  kept->only_words = kept->only_words && merged->only_words;
  merged->parent = kept->parent;
  for (const auto& [step, part] : std::exchange(merged->parts, {}))
    attach(a, step, part, comparison);
}

bool Kinds::allows(Place place, Need need) const {
  return clash(groups_[root(place)].uses, need) == nullptr;
}

Kind Kinds::kind_of(Place place) const {
  const Group& group = groups_[root(place)];
  if (group.uses.empty() || (group.joined && group.only_words)) return Kind::Any;
  if (allows(place, Need::Bool)) return Kind::Bool;
  if (allows(place, Need::Number)) return Kind::Number;
  return allows(place, Need::Text) ? Kind::Text : Kind::List;
}

std::vector<trace::ItemRequest> Kinds::items_of(Place place) const {
  std::vector<std::size_t> open;
  return items_of(place, false, open);
}

std::vector<trace::ItemRequest> Kinds::items_of(Place place, bool joined,
                                                std::vector<std::size_t>& open) const {
  std::vector<trace::ItemRequest> items;
  if (std::ranges::count(open, root(place)) > 0) return items;
  open.push_back(root(place));
  joined = (joined || groups_[root(place)].joined) && !is_exposed(place);
  const std::map<std::string, Place>& parts = groups_[root(place)].parts;
  for (const auto& [step, part] : parts) {
    if (step.starts_with('[') && step != kEach && parts.contains(std::string(kEach))) continue;
    const Kind kind = kind_of(part);
    trace::ItemRequest item{step, type_of(kind), kind == Kind::Text && allows(part, Need::List),
                            items_of(part, joined, open)};
    // Beside a field of no known kind, an item must be read as that field is.
    if (kind != Kind::Any || !item.items.empty() || groups_[root(part)].has_field) {
      if (excused_.contains(step)) item.items.push_back({trace::kMayBeAbsent});
      items.push_back(std::move(item));
    }
  }
  const bool may_have_parts = kind_of(place) == Kind::Any || allows(place, Need::List);
  if (joined && may_have_parts && !parts.contains(std::string(kEach))) {
    items.push_back({trace::kOtherParts});
  }
  open.pop_back();
  return items;
}

}  // namespace vigil::check
