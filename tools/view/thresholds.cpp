// Note [Which literal]. Equal nodes are one, with the span of the first that was written. So a
// comparison is first looked for in the property's own text, and its literal is then taken from the
// end of that. Where the place is in doubt there is none, lest an edit change another property.
#include "vigil/view/thresholds.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <set>
#include <string_view>

#include "vigil/reference/expressions.h"

namespace vigil::view {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

bool is_in_token(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '.' || byte >= 0x80;
}

/// Where `wanted` ends if it starts at `at`, blanks apart.
std::optional<std::size_t> match_loosely(std::string_view text, std::size_t at,
                                         std::string_view wanted) {
  for (const char c : wanted) {
    if (kBlanks.find(c) != std::string_view::npos) continue;
    at = text.find_first_not_of(kBlanks, at);
    if (at == std::string_view::npos || text[at] != c) return std::nullopt;
    ++at;
  }
  return at;
}

/// Whether what lies between the two is no part of a longer expression, a string or a comment.
bool stands_alone(std::string_view before, std::string_view after) {
  if (!before.empty() && is_in_token(before.back())) return false;
  if (!after.empty() && is_in_token(after.front())) return false;
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  if (line.find('#') != std::string_view::npos || line.find("//") != std::string_view::npos ||
      std::ranges::count(line, '"') % 2 != 0 || before.rfind("/*") + 1 > before.rfind("*/") + 1) {
    return false;
  }
  const std::size_t last = before.find_last_not_of(kBlanks);
  const std::size_t next = after.find_first_not_of(kBlanks);
  after = next == std::string_view::npos ? "" : after.substr(next);
  constexpr std::string_view kArithmetic = "+-*/%";
  const bool follows_sign =
      last != std::string_view::npos && kArithmetic.find(before[last]) != std::string_view::npos;
  const bool precedes_sign = after.find_first_of(kArithmetic) == 0 && !after.starts_with("->") &&
                             !after.starts_with("//") && !after.starts_with("/*");
  return !follows_sign && !precedes_sign;
}

std::optional<Span> own_comparison(const logic::Spec& spec, const logic::Property& property,
                                   Span first) {
  const auto has_first = [&](const logic::Property& one) {
    return one.span.begin <= first.begin && first.end <= one.span.end;
  };
  if (first.begin == first.end) return std::nullopt;
  if (has_first(property)) return first;
  const std::string_view text = spec.source[property.span];
  const std::string_view wanted = spec.source[first];
  for (std::size_t at = text.find(wanted[0]); at != std::string_view::npos;
       at = text.find(wanted[0], at + 1)) {
    const std::optional<std::size_t> end = match_loosely(text, at, wanted);
    if (!end || !stands_alone(text.substr(0, at), text.substr(*end))) continue;
    return Span{static_cast<std::uint32_t>(property.span.begin + at),
                static_cast<std::uint32_t>(property.span.begin + *end)};
  }
  // Then it stands in a let.
  return std::ranges::none_of(spec.properties, has_first) ? std::optional(first) : std::nullopt;
}

std::optional<Span> digits_in(const Source& source, Span comparison, std::size_t side,
                              double value) {
  const std::string_view text = source[comparison];
  const std::size_t begin = side == 0 ? 0 : text.find_last_of("<>=") + 1;
  std::string_view digits =
      side == 0 ? text.substr(0, text.find_first_of("<>=!")) : text.substr(begin);
  const std::size_t lead = digits.find_first_not_of(" \t\r\n(");
  if (lead == std::string_view::npos) return std::nullopt;
  digits = digits.substr(lead, digits.find_last_not_of(" \t\r\n)") + 1 - lead);
  double read = 0;
  const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), read).ptr;
  if (end != digits.data() + digits.size() || read != value) return std::nullopt;
  const auto from = static_cast<std::uint32_t>(comparison.begin + begin + lead);
  return Span{from, from + static_cast<std::uint32_t>(digits.size())};
}

}  // namespace

bool has_op(const logic::Graph& graph, logic::NodeId id, bool (*test)(logic::Op)) {
  // A node's id is greater than those of its operands, so each is met once.
  for (std::set<logic::NodeId> parts{id}; !parts.empty();) {
    const logic::Node& node = graph[parts.extract(*parts.rbegin()).value()];
    if (test(node.op)) return true;
    parts.insert(node.operands.begin(), node.operands.end());
  }
  return false;
}

bool varies(const logic::Graph& graph, logic::NodeId id) {
  return has_op(graph, id, [](logic::Op op) {
    return op == logic::Op::Field || op == logic::Op::Prev || op == logic::Op::Item ||
           op == logic::Op::Call || is_window(op);
  });
}

std::optional<Threshold> threshold_of(const logic::Spec& spec, const logic::Property& property,
                                      logic::NodeId comparison, std::size_t side) {
  const logic::NodeId operand = spec.graph[comparison].operands[side];
  reference::Trace one_row;
  one_row.times = {0};
  reference::Expressions expressions(spec, one_row, {}, {});
  const Value value = expressions.at(operand, 0);
  if (!value.is_number()) return std::nullopt;
  Threshold threshold{value.tag == Tag::Int ? static_cast<double>(value.integer) : value.real};
  if (!std::isfinite(threshold.value)) return std::nullopt;
  if (const auto* constant = std::get_if<logic::ConstantId>(&spec.graph[operand].detail)) {
    threshold.constant = spec.constants[index(*constant)].name;
  } else if (const auto place = own_comparison(spec, property, spec.graph.span(comparison))) {
    threshold.digits = digits_in(spec.source, *place, side, threshold.value);
  }
  return threshold;
}

}  // namespace vigil::view
