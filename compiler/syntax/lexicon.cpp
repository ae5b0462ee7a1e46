#include "vigil/syntax/lexicon.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace vigil::syntax {
namespace {

/// A keyword, and words with spaces between them.
using WordPair = std::pair<std::string_view, std::string_view>;

constexpr WordPair kSynonyms[] = {
    {"if", "when whenever"},
    {"never", "not no cannot newer"},
    {"always", "continually continuously constantly invariably forever"},
    {"continually", "always continuously constantly forever"},
    {"eventually", "finally sometime sometimes later"},
    {"repeatedly", "periodically regularly repeats recurs"},
    {"within", "in"},
    {"until", "till til"},
    {"every", "each"},
    {"must", "should shall"},
    {"holds", "hold happens happen occurs occur"},
    {"hold", "holds happen occur"},
    {"has", "have had"},
    {"have", "has had"},
    {"occurred", "happened held"},
    {"remains", "stays lasts remain stay"},
    {"satisfied", "true"},
    {"afterwards", "later"},
    {"times", "time occurrences"},
    {"most", "maximum max"},
    {"least", "minimum"},
    {"less", "shorter"},
    {"lower", "smaller below"},
    {"greater", "higher more larger above"},
    {"probability", "chance likelihood"},
};

constexpr WordPair kImplied[] = {
    {"if", "then response"},   {"eventually", "within between"},
    {"repeatedly", "every"},   {"without", "until interruption"},
    {"until", "interruption"}, {"between", "without"},
    {"times", "most"},         {"rows", "on"},
    {"for", "remains once"},   {"long", "run"},
    {"or", "equal"},
};

bool is_in(std::string_view words, std::string_view word) {
  while (!words.empty()) {
    const std::size_t end = std::min(words.find(' '), words.size());
    if (words.substr(0, end) == word) return true;
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return false;
}

}  // namespace

bool is_adverb(std::string_view keyword) {
  return is_in("always never eventually continually repeatedly", keyword);
}

bool is_weighty(std::string_view word) {
  return is_adverb(word) ||
         is_in(
             "if before after between until within without every followed afterwards most least "
             "less lower greater or equal times rows row for long probability percent % - "
             // These have no place in a sentence, so one that has them gets no suggestion.
             "unless except only nor neither since while during previously earlier exactly "
             "immediately next rarely false absent forbidden prohibited impossible",
             word);
}

bool is_filler(std::string_view word) {
  return is_in("shall should must will would be is are true to the a an of , : [ ] { }", word);
}

std::vector<std::string> synonyms_of(std::string_view word, std::string_view previous) {
  if (previous == "and" && word == "then") return {"afterwards"};
  std::vector<std::string> keywords;
  for (const auto& [keyword, words] : kSynonyms) {
    if (is_in(words, word)) keywords.emplace_back(keyword);
  }
  return keywords;
}

bool implies(std::string_view written, std::string_view keyword) {
  return std::ranges::any_of(kImplied, [&](const WordPair& entry) {
    return entry.first == keyword && is_in(entry.second, written);
  });
}

std::optional<std::string> digits_for(std::string_view word) {
  constexpr std::string_view kNumbers[] = {"zero", "one once", "two twice", "three", "four", "five",
                                           "six",  "seven",    "eight",     "nine",  "ten"};
  for (std::size_t i = 0; i < std::size(kNumbers); ++i) {
    if (is_in(kNumbers[i], word)) return std::to_string(i);
  }
  return std::nullopt;
}

}  // namespace vigil::syntax
