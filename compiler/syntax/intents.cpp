#include "vigil/syntax/intents.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <vector>

namespace vigil::syntax {
namespace {

struct Intent {
  std::vector<std::string_view> words;  ///< The sentence has all of them.
  std::string_view help;
};

constexpr std::string_view kBefore =
    "for what must come first, write 'if {P} then it must be the case that {S} has occurred'";

/// The first that fits is taken.
const std::vector<Intent>& intents() {
  static const std::vector<Intent> all{
      {{"remains"}, "a duration is 'for at least t', 'for less than t' or 'for at most t'"},
      {{"times"},
       "a sentence counts with 'at most n times'; for a least number, write "
       "'{count(P) >= n} eventually holds'"},
      {{"then", "never"}, "write 'if {P} then in response {not S} holds continually within t'"},
      {{"previously"}, kBefore},
      {{"earlier"}, kBefore},
      {{"precedes"}, kBefore},
      {{"later", "than"}, "a deadline is 'within t'"},
      {{"unless"},
       "to accept either answer, write '{S or Z}'; to excuse the trigger, '{P and not Z}'"},
      {{"Until"}, "a scope that ends at R is 'Before {R},' or 'After {true} until {R},'"},
      {{"if", "eventually"}, "write 'if {P} then in response {S} eventually holds'"},
  };
  return all;
}

}  // namespace

std::string help_with_intent(const Site& site) {
  std::set<std::string_view> words;
  int depth = 0;
  bool has_condition = false;
  for (std::size_t i = 0; i < site.tokens.size(); ++i) {
    const std::string& text = site[i].text;
    if (i == site.at && depth > 0) return {};
    if (i >= site.at && depth == 0 && (text == "." || text == ";")) break;
    depth += text == "{" ? 1 : (text == "}" ? -1 : 0);
    has_condition = has_condition || text == "{";
    if (depth == 0) words.insert(text);
  }
  const bool is_bare =
      !words.contains("formula") && !words.contains("let") && !words.contains("const");
  if (!has_condition || (site[0].text != "require" && !is_bare)) return {};
  for (const auto& [needed, help] : intents()) {
    if (std::ranges::all_of(needed, [&](auto word) { return words.contains(word); })) {
      return std::string(help);
    }
  }
  return {};
}

}  // namespace vigil::syntax
