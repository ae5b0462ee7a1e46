#include "vigil/text/resolver.h"

#include <fmt/core.h>

#include "vigil/diagnostics/mistake.h"
#include "vigil/logic/print.h"
#include "vigil/trace/printable.h"

namespace vigil::text {

std::string trimmed(std::string_view text) {
  const std::size_t begin = text.find_first_not_of(" \t");
  if (begin == std::string_view::npos) return "";
  return std::string(text.substr(begin, text.find_last_not_of(" \t") + 1 - begin));
}

Resolver::Resolver(const logic::Spec& spec, const std::vector<check::Fragment>& fragments,
                   const std::vector<std::uint32_t>& ids)
    : spec_(spec), names_(spec) {
  for (std::size_t i = 0; i < fragments.size(); ++i) {
    ids_.emplace(std::pair(fragments[i].kind, spec.source[fragments[i].span]), ids[i]);
  }
  for (std::uint32_t i = 0; i < spec.graph.intervals().size(); ++i) {
    const std::string text = logic::to_string(spec, static_cast<logic::IntervalId>(i));
    ids_.emplace(std::pair(Kind::Interval, text), i);
  }
}

std::uint32_t Resolver::id_of(check::Fragment fragment) {
  const auto [entry, is_new] =
      ids_.emplace(std::pair(fragment.kind, spec_.source[fragment.span]), 0);
  if (is_new) missing_.push_back(fragment);
  return entry->second;
}

logic::NodeId Resolver::node(Cursor& cursor, Kind kind) {
  const Token& braced = cursor.expect(Token::Kind::Braced, "a {condition}");
  const std::string text = trimmed(braced.text);
  if (kind != Kind::Key && cursor.is_at(Token::Kind::Tag)) {
    const std::string& tag = cursor.next().text;
    const std::optional<logic::NodeId> tagged = names_.with_tag(tag);
    if (tagged && names_.text_of(*tagged) == text) return *tagged;
    // The printer also tags a call that was written by hand. With no property to have it, that is
    // made anew from its text.
    constexpr std::size_t kPrintedDigits = 12;
    if (!spec_.properties.empty() || tag.size() != kPrintedDigits) {
      fail(cursor.since(braced), "the specification has no formula with this text and tag",
           "to write a new condition, leave out the tag");
    }
  }
  if (kind != Kind::Key && !ids_.contains({kind, std::string(spec_.source[braced.span])})) {
    if (const auto known = names_.with_text(text, kind == Kind::Window)) return *known;
  }
  return static_cast<logic::NodeId>(id_of({kind, braced.span}));
}

void Resolver::expect_node(Cursor& cursor, logic::NodeId node, std::string_view what) const {
  const std::string text = names_.text_of(node);
  if (!cursor.is_at(Token::Kind::Braced) || trimmed(cursor.peek().text) != text) {
    cursor.fail_expecting(
        fmt::format("the property's own {}, {{{}}}", what, trace::printable(text)));
  }
  cursor.next();
}

logic::IntervalId Resolver::interval(Cursor& cursor) {
  const Token& first = cursor.peek();
  if (!cursor.take("[") && !cursor.take("(")) cursor.fail_expecting("an interval, such as [0, 5s]");
  while (!cursor.take("]") && !cursor.take(")")) {
    if (cursor.peek().kind >= Token::Kind::Break) cursor.fail_expecting("']' or ')'");
    cursor.next();
  }
  return static_cast<logic::IntervalId>(id_of({Kind::Interval, cursor.since(first)}));
}

logic::IntervalId Resolver::length(Span written, Kind kind) {
  return static_cast<logic::IntervalId>(id_of({kind, written}));
}

}  // namespace vigil::text
