#include "vigil/syntax/bracing.h"

#include <algorithm>
#include <string_view>

#include "vigil/trace/names.h"

namespace vigil::syntax {
namespace {

constexpr std::size_t kMostPiecesBraced = 40;
constexpr int kDoubtOfEnglish = 8;
constexpr int kMostDoubt = 3 * kDoubtOfEnglish;

bool is_piece_among(const Piece& piece, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, piece.text) > 0;
}

bool is_connective_piece(const Piece& piece) { return is_piece_among(piece, {"and", "or", "not"}); }

int doubt_of(const Piece& piece) {
  if (is_connective_piece(piece) ||
      is_piece_among(piece, {"a", "true", "false", ",", "-", "%", "[", "]"}))
    return 1;
  if (piece.is_english || piece.is_condition()) return kDoubtOfEnglish;
  return piece.weight == Piece::Weight::Fixed || piece.readings.empty() ? 0 : 2;
}

bool can_name_field(const Piece& piece) {
  return piece.text == "a" || (!piece.is_english && !piece.is_amount());
}

/// It names a field. Conditions in it are only joined by connectives, as in `{p} and {q}`.
bool is_plausible(std::span<const Piece> run) {
  const auto is_logic = [](const Piece& piece) {
    return piece.is_condition() || is_connective_piece(piece);
  };
  if (std::ranges::none_of(run, &Piece::is_condition))
    return std::ranges::any_of(run, can_name_field);
  return run.size() > 1 && std::ranges::all_of(run, is_logic);
}

std::string inside(const std::string& brackets) { return brackets.substr(1, brackets.size() - 2); }

std::string as_operand(const Piece& piece) {
  if (!piece.is_condition()) return piece.text;
  const std::string text = inside(piece.text);
  return trace::as_written(text) == text ? text : "(" + text + ")";
}

}  // namespace

std::vector<Bracing> bracings(std::span<const Piece> pieces, std::size_t first,
                              const Grammar& grammar) {
  const auto is_formula = [&](const std::string& text) {
    return grammar.is_sentence("{" + text + "} repeatedly.");
  };
  std::vector<Bracing> found;
  // What follows a number is its unit, known or not.
  if (first > 0 && pieces[first - 1].is_amount()) return found;
  std::string text;
  int doubt = 0;
  for (std::size_t i = first; i < std::min(pieces.size(), first + kMostPiecesBraced); ++i) {
    const bool is_apart =
        i > first && (pieces[i - 1].span.end != pieces[i].span.begin ||
                      is_connective_piece(pieces[i - 1]) || is_connective_piece(pieces[i]));
    text += (is_apart ? " " : "") + as_operand(pieces[i]);
    doubt += doubt_of(pieces[i]);
    if (doubt > kMostDoubt) break;
    if (!is_plausible(pieces.subspan(first, i + 1 - first)) || !is_formula(text)) continue;
    const bool is_group = text.starts_with('(') && text.ends_with(')') && is_formula(inside(text));
    found.push_back({i + 1, "{" + (is_group ? inside(text) : text) + "}", doubt});
  }
  return found;
}

}  // namespace vigil::syntax
