#include "vigil/check/kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/diagnostics/mistake.h"

namespace vigil::check {
namespace {

using logic::Kind;
using Use = Kinds::Use;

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

std::size_t Kinds::root(std::size_t field) const {
  while (field < groups_.size() && groups_[field].parent != field) field = groups_[field].parent;
  return field;
}

Kinds::Group& Kinds::group(std::size_t field) {
  while (groups_.size() <= field) groups_.push_back({groups_.size()});
  return groups_[root(field)];
}

void Kinds::require(std::size_t field, const Use& use) {
  std::vector<Use>& uses = group(field).uses;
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
}

void Kinds::unite(std::size_t a, std::size_t b, Span comparison) {
  group(std::max(a, b));  // So that neither reference below is invalidated.
  Group* kept = &group(a);
  Group* merged = &group(b);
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
  merged->parent = kept->parent;
}

bool Kinds::allows(std::size_t field, Need need) const {
  return field >= groups_.size() || clash(groups_[root(field)].uses, need) == nullptr;
}

Kind Kinds::kind_of(std::size_t field) const {
  if (field >= groups_.size() || groups_[root(field)].uses.empty()) return Kind::Any;
  if (allows(field, Need::Bool)) return Kind::Bool;
  if (allows(field, Need::Number)) return Kind::Number;
  return allows(field, Need::Text) ? Kind::Text : Kind::List;
}

}  // namespace vigil::check
