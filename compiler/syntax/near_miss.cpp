#include "vigil/syntax/near_miss.h"

#include <algorithm>
#include <vector>

#include "vigil/syntax/explain.h"
#include "vigil/syntax/quotes.h"
#include "vigil/trace/names.h"

namespace vigil::syntax {
namespace {

constexpr std::size_t kMostPieces = 200;
constexpr int kMoveScope = 4;

bool folds_to_one_of(const std::string& text, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, trace::fold_name(text)) > 0;
}

/// The tokens of the sentence around the error, without its full stop; none if it is not in one.
std::span<const Token> sentence_at(const Source& source, const Site& site, bool bare) {
  const auto colon = std::ranges::find(site.tokens.first(site.at), ":", &Token::text);
  const auto head = static_cast<std::size_t>(colon - site.tokens.begin());
  const std::size_t begin = head < site.at ? head + 1 : 0;
  std::size_t end = begin;
  while (site[end].kind != Token::Kind::End && !folds_to_one_of(site[end].text, {".", ";"}) &&
         !site[end].is_feature_brace() &&
         (end == begin || !starts_declaration(source, site.tokens.subspan(end)))) {
    ++end;
  }
  const std::span<const Token> sentence = site.tokens.subspan(begin, end - begin);
  if (site[0].text == "require") return begin > 0 ? sentence : std::span<const Token>();

  // The text of `-e` could as well be a formula.
  const bool has_no_keyword = bare && (begin == 0 || site[0].text == "per") &&
                              !folds_to_one_of(site[0].text, {"let", "formula"});
  const bool is_english =
      std::ranges::count(sentence, "{", &Token::text) > 0 ||
      folds_to_one_of(site[begin].text, {"it", "it's", "if", "before", "after", "between"}) ||
      site[begin].text == "Globally";
  return has_no_keyword && is_english ? sentence : std::span<const Token>();
}

std::vector<std::string> constants_of(std::span<const Token> file) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i + 2 < file.size(); ++i) {
    if (file[i].text == "const" && file[i + 2].text == "=") {
      names.push_back(trace::fold_name(unquoted(file[i + 1])));
    }
  }
  return names;
}

/// Also tries the sentence with a scope that was written last put first.
std::optional<Repair> cheapest_repair(const std::vector<Piece>& pieces, const Grammar& grammar) {
  std::optional<Repair> best = repair(pieces, grammar);
  for (std::size_t i = pieces.size() - 1; i-- > 1;) {
    if (!folds_to_one_of(pieces[i].text, {"before", "after", "between"}) ||
        !pieces[i + 1].is_condition()) {
      continue;
    }
    std::vector<Piece> turned = pieces;
    turned.push_back({",", {}, {{{Symbol::Kind::Keyword, ","}, ","}}, Piece::Weight::Fixed});
    std::ranges::rotate(turned, turned.begin() + static_cast<std::ptrdiff_t>(i));
    std::optional<Repair> other = repair(turned, grammar);
    if (other) other->cost += kMoveScope;
    return other && (!best || other->cost < best->cost) ? other : best;
  }
  return best;
}

}  // namespace

std::optional<std::string> nearest_sentence(const Source& source, std::span<const Token> file,
                                            const Site& site, bool bare, const Grammar& grammar) {
  const std::span<const Token> sentence = sentence_at(source, site, bare);
  const std::vector<Piece> pieces =
      pieces_of(sentence, grammar.automaton.keywords, constants_of(file));
  if (pieces.empty() || pieces.size() > kMostPieces) return std::nullopt;
  const std::optional<Repair> best = cheapest_repair(pieces, grammar);
  if (!best) return std::nullopt;

  std::string text = best->text + ".";
  const char first = pieces[0].text[0];
  if (first >= 'A' && first <= 'Z' && text[0] != '{') text[0] -= 'a' - 'A';
  std::string written;
  for (const Piece& piece : pieces) written += piece.text + " ";
  // The fault may lie inside a condition, or only in what ends the sentence.
  if (!grammar.is_sentence(text) || grammar.is_sentence(written + ".")) return std::nullopt;
  return text;
}

}  // namespace vigil::syntax
