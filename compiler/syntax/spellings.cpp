#include "vigil/syntax/spellings.h"

#include <initializer_list>
#include <utility>
#include <vector>

#include "vigil/trace/names.h"

namespace vigil::syntax {
namespace {

using Aliases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::optional<std::string> guess(std::string_view word, Aliases aliases,
                                 const std::vector<std::string>& keywords) {
  for (const auto& [alias, keyword] : aliases) {
    if (word == alias) return std::string(keyword);
  }
  // `next_state` is a name of its own, not a slip for `next`.
  if (word.find_first_of("_ .") != std::string_view::npos) return std::nullopt;
  return trace::nearest_name(word, keywords);
}

}  // namespace

std::optional<std::string> prefix_meant_by(std::string_view word) {
  return guess(
      word,
      {{"G", "always"},
       {"F", "eventually"},
       {"X", "next"},
       {"H", "historically"},
       {"O", "once"},
       {"Y", "previous"},
       {"globally", "always"},
       {"finally", "eventually"},
       {"never", "always not"},
       {"prev", "previous"}},
      {"always", "eventually", "historically", "once", "next", "previous", "strictly", "not"});
}

std::optional<std::string> infix_meant_by(std::string_view word) {
  return guess(word,
               {{"U", "until"},
                {"S", "since"},
                {"W", "unless"},
                {"is", "=="},
                {"equals", "=="},
                {"then", "->"},
                {"xor", "!="},
                {"mod", "%"}},
               {"and", "or", "until", "since", "unless", "implies", "iff", "strictly"});
}

std::optional<std::string> window_meant_by(std::string_view word) {
  return guess(word,
               {{"mean", "avg"},
                {"average", "avg"},
                {"total", "sum"},
                {"minimum", "min"},
                {"maximum", "max"}},
               {"count", "sum", "min", "max", "avg"});
}

std::optional<std::string> claim_keyword_meant_by(std::string_view word) {
  const std::vector<std::string> keywords{
      "absence_of", "occurrence_of", "followed_by", "preceded_by", "prevents", "after",
      "before",     "between",       "since",       "until",       "given",    "within",
      "forall",     "exists",        "where",       "implies",     "equiv"};
  if (word == "iff") return "equiv";
  if (word == "when" || word == "with" || word == "if") return "where";
  return trace::nearest_name(word, keywords);
}

std::optional<std::string> unit_meant_by(std::string_view word) {
  return guess(word, {{"m", "min"}, {"S", "s"}, {"H", "h"}, {"D", "d"}},
               {"ms", "us", "ns", "sec", "min", "nanoseconds", "microseconds", "milliseconds",
                "seconds", "minutes", "hours", "days"});
}

}  // namespace vigil::syntax
