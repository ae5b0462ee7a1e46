#include "vigil/syntax/repair.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "vigil/syntax/bracing.h"
#include "vigil/syntax/lexicon.h"
#include "vigil/trace/names.h"

namespace vigil::syntax {
namespace {

using Weight = Piece::Weight;
using Edge = SentenceAutomaton::Edge;

constexpr int kRespell = 2;
constexpr int kInsertChoice = 3;
constexpr int kInsertSequel = 1;  ///< A word that must follow the one before it.
constexpr int kDropFiller = 2;
constexpr int kDropUnknown = 7;
constexpr int kDropKeyword = 5;
constexpr int kMove = 2;  ///< For each of the two halves of a move.
constexpr int kBrace = 3;
constexpr int kMostCost = 32;

constexpr std::size_t kMostWeighty = 64;
constexpr std::size_t kMostVisits = 50'000;

struct Position {
  std::size_t piece = 0;
  std::size_t state = 0;
  std::uint64_t placed = 0;  ///< The weighty pieces that the text so far has.

  auto operator<=>(const Position&) const = default;
};

class Search {
 public:
  Search(std::span<const Piece> pieces, const Grammar& grammar)
      : pieces_(pieces), grammar_(grammar) {
    std::size_t weighty = 0;
    for (const Piece& piece : pieces) {
      const bool counts = piece.weight == Weight::Weighty;
      bits_.push_back(counts ? std::uint64_t{1} << weighty++ : 0);
      all_ |= bits_.back();
    }
  }

  std::optional<Repair> run() {
    offer({}, 0, {});
    for (std::size_t visits = 0; !queue_.empty() && visits < kMostVisits; ++visits) {
      const auto [cost, order, at] = queue_.extract(queue_.begin()).value();
      const Path path = best_.at(at);
      if (path.cost < cost) continue;
      const SentenceAutomaton::State& state = grammar_.automaton.states[at.state];
      if (state.accepts && at.piece == pieces_.size() && at.placed == all_) {
        return Repair{cost, path.text};
      }
      const bool is_sequel = state.edges.size() == 1 && !state.accepts;
      for (const Edge& edge : state.edges) {
        if (at.piece < pieces_.size()) take(at, path, edge);
        if (edge.symbol.kind == Symbol::Kind::Condition) brace(at, path, edge);
        if (edge.symbol.kind == Symbol::Kind::Keyword) insert(at, path, edge, is_sequel);
      }
      if (at.piece < pieces_.size()) drop(at, path);
    }
    return std::nullopt;
  }

 private:
  struct Path {
    int cost;
    std::string text;
  };

  void offer(Position at, int cost, std::string text) {
    if (cost > kMostCost) return;
    const auto known = best_.find(at);
    if (known != best_.end() && known->second.cost <= cost) return;
    best_[at] = {cost, std::move(text)};
    queue_.emplace(cost, offers_++, at);
  }

  static std::string joined(const std::string& text, const std::string& word, bool touches) {
    const bool tight = touches || text.empty() || text.ends_with('[') || word == "," || word == "]";
    return text + (tight ? "" : " ") + word;
  }

  /// Whether the piece was written with no space after the one before it, as in `5s` and `0,95`.
  [[nodiscard]] bool touches(std::size_t i) const {
    return i > 0 && pieces_[i].span.begin > 0 && pieces_[i - 1].span.end == pieces_[i].span.begin;
  }

  void take(Position at, const Path& path, const Edge& edge) {
    const Piece& piece = pieces_[at.piece];
    if ((at.placed & bits_[at.piece]) != 0) return;
    const bool tight = touches(at.piece) && path.text.ends_with(pieces_[at.piece - 1].text);
    int doubt = 0;
    for (const auto& [symbol, text] : piece.readings) {
      if (symbol.kind == edge.symbol.kind && symbol.text == edge.symbol.text) {
        const bool as_written = trace::fold_name(text) == trace::fold_name(piece.text);
        offer({at.piece + 1, edge.target, at.placed | bits_[at.piece]},
              path.cost + (as_written ? 0 : kRespell + doubt), joined(path.text, text, tight));
      }
      ++doubt;
    }
  }

  void drop(Position at, const Path& path) {
    const Weight weight = pieces_[at.piece].weight;
    if (weight == Weight::Fixed) return;
    const int cost = weight == Weight::Filler    ? kDropFiller
                     : weight == Weight::Unknown ? kDropUnknown
                     : weight == Weight::Keyword ? kDropKeyword
                                                 : kMove;
    offer({at.piece + 1, at.state, at.placed}, path.cost + cost, path.text);
  }

  void insert(Position at, const Path& path, const Edge& edge, bool is_sequel) {
    const std::string& keyword = edge.symbol.text;
    // Each of these has a plainer form.
    if (keyword == "[" || keyword == "it's" || keyword == "time") return;
    if (!is_weighty(keyword) || is_implied(keyword)) {
      offer({at.piece, edge.target, at.placed},
            path.cost + (is_sequel ? kInsertSequel : kInsertChoice),
            joined(path.text, keyword, false));
    }
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      if ((bits_[i] & ~at.placed) == 0) continue;
      if (const std::optional<int> cost = cost_of_move(i, at.piece, keyword)) {
        offer({at.piece, edge.target, at.placed | bits_[i]}, path.cost + *cost,
              joined(path.text, keyword, false));
      }
    }
  }

  [[nodiscard]] bool is_implied(const std::string& keyword) {
    const auto [known, is_new] = implied_.try_emplace(keyword, false);
    for (std::size_t i = 0; is_new && i < pieces_.size(); ++i) {
      for (const Piece::Reading& reading : pieces_[i].readings) {
        known->second = known->second || implies(reading.symbol.text, keyword);
      }
    }
    return known->second;
  }

  /// Only an adverb may pass a condition or a bound; another word would then govern something else.
  [[nodiscard]] std::optional<int> cost_of_move(std::size_t from, std::size_t to,
                                                const std::string& keyword) const {
    if (std::ranges::count(pieces_[from].readings, keyword, &Piece::Reading::text) == 0) {
      return std::nullopt;
    }
    const auto [first, last] = std::minmax(from, to);
    const auto passed =
        std::ranges::count(pieces_.subspan(first, last - first), Weight::Fixed, &Piece::weight);
    if (!is_adverb(keyword) && (passed > 0 || last - first > 2)) return std::nullopt;
    return kMove + static_cast<int>(passed);
  }

  /// Puts braces around the next pieces.
  void brace(Position at, const Path& path, const Edge& edge) {
    auto known = bracings_.find(at.piece);
    if (known == bracings_.end()) {
      known = bracings_.emplace(at.piece, bracings(pieces_, at.piece, grammar_)).first;
    }
    for (const Bracing& bracing : known->second) {
      std::uint64_t taken = 0;
      for (std::size_t i = at.piece; i < bracing.end; ++i) taken |= bits_[i];
      if ((taken & at.placed) != 0) return;
      offer({bracing.end, edge.target, at.placed | taken}, path.cost + kBrace + bracing.doubt,
            joined(path.text, bracing.text, false));
    }
  }

  std::span<const Piece> pieces_;
  const Grammar& grammar_;
  std::vector<std::uint64_t> bits_;  ///< For each piece, its bit in Position::placed, or 0.
  std::uint64_t all_ = 0;
  std::map<Position, Path> best_;
  std::set<std::tuple<int, std::size_t, Position>> queue_;  ///< Of equals, the first offered wins.
  std::size_t offers_ = 0;
  std::map<std::string, bool> implied_;
  std::map<std::size_t, std::vector<Bracing>> bracings_;  ///< By their first piece.
};

}  // namespace

std::optional<Repair> repair(std::span<const Piece> pieces, const Grammar& grammar) {
  if (std::cmp_greater(std::ranges::count(pieces, Weight::Weighty, &Piece::weight), kMostWeighty)) {
    return std::nullopt;
  }
  return Search(pieces, grammar).run();
}

}  // namespace vigil::syntax
