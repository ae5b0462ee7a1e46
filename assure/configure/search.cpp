#include "vigil/configure/search.h"

#include <algorithm>
#include <deque>
#include <span>
#include <utility>

#include "vigil/configure/bounds.h"
#include "vigil/configure/partial.h"

namespace vigil::configure {
namespace {

/// Takes an open demand, and tries each of its suppliers in turn, with those before it barred.
class Brancher {
 public:
  Brancher(const Menu& menu, const Query& query, Partial& partial, const Outlook& root)
      : menu_(menu),
        query_(query),
        partial_(partial),
        bounds_(menu, query, partial, root),
        dead_ends_(partial.demands(), 1) {
    const auto size = static_cast<std::int64_t>(menu.size());
    if (query.above) {
      mark_ = {*query.above, size};
      return;
    }
    // Below every score, so that the prices can show that nothing fits.
    mark_.nearness = -size - 1;
    for (const Item& item : menu) mark_.rank += std::min<std::int64_t>(item.rank, 0);
  }

  Found run() {
    descend(score_of(menu_, partial_.taken(), query_.goal.running), 0);
    Found found{.best = {}, .complete = nodes_ <= query_.most_nodes};
    for (auto& [score, selection] : best_) found.best.push_back(std::move(selection));
    return found;
  }

 private:
  /// False if there is no way on, whatever its score.
  bool descend(Score score, std::size_t depth) {
    if (++nodes_ > query_.most_nodes) return true;
    if (depth == outlooks_.size()) outlooks_.emplace_back();
    Outlook& outlook = outlooks_[depth];
    partial_.look_ahead(outlook);
    if (outlook.open == 0) return offer(score);

    const Outlook::Gap gap = tightest(outlook);
    if (gap.begin == gap.end) {
      ++dead_ends_[gap.demand];
      return false;
    }
    if (!bounds_.may_beat(mark_, score, partial_, outlook)) return true;
    if (!bounds_.may_fit(partial_, outlook) || partial_.has_passenger(outlook)) return false;

    const std::span suppliers = std::span(outlook.items).subspan(gap.begin, gap.end - gap.begin);
    std::ranges::sort(suppliers, [&](std::size_t a, std::size_t b) { return is_likelier(a, b); });
    bool alive = false;
    for (const std::size_t item : suppliers) {
      partial_.take(item);
      alive |= descend({score.rank + menu_[item].rank, score.nearness + (runs(item) ? 1 : -1)},
                       depth + 1);
      partial_.put_back();
      partial_.bar(item);
    }
    for (const std::size_t item : suppliers) partial_.unbar(item);
    if (!alive) ++dead_ends_[gap.demand];
    return alive;
  }

  /// The fewest suppliers for the most dead ends, so that what cannot be met is soon tried first.
  [[nodiscard]] Outlook::Gap tightest(const Outlook& outlook) const {
    return *std::ranges::min_element(
        std::span(outlook.gaps).first(outlook.open), {}, [&](const Outlook::Gap& gap) {
          return static_cast<double>(gap.end - gap.begin) / dead_ends_[gap.demand];
        });
  }

  [[nodiscard]] bool runs(std::size_t item) const {
    return std::ranges::binary_search(query_.goal.running, item);
  }

  [[nodiscard]] bool is_likelier(std::size_t a, std::size_t b) const {
    if (bounds_.worth(a) != bounds_.worth(b)) return bounds_.worth(a) > bounds_.worth(b);
    if (runs(a) != runs(b)) return runs(a);
    return menu_[a].name < menu_[b].name;
  }

  bool offer(Score score) {
    if (score <= mark_) return true;
    if (!partial_.is_minimal()) return false;
    Selection selection = partial_.taken();
    std::ranges::sort(selection);
    if (query_.passed_over.contains(selection)) return true;
    const auto worse = std::ranges::find_if(best_, [&](auto& kept) { return kept.first < score; });
    best_.emplace(worse, score, std::move(selection));
    if (best_.size() > query_.count) best_.pop_back();
    if (best_.size() == query_.count) mark_ = best_.back().first;
    return true;
  }

  const Menu& menu_;
  const Query& query_;
  Partial& partial_;
  Bounds bounds_;
  std::vector<double> dead_ends_;  ///< By demand.
  std::deque<Outlook> outlooks_;   ///< By depth.
  std::vector<std::pair<Score, Selection>> best_;
  Score mark_;  ///< What a candidate must beat.
  std::uint64_t nodes_ = 0;
};

}  // namespace

Score score_of(const Menu& menu, const Selection& selection, const Selection& running) {
  Score score{.rank = rank_of(menu, selection)};
  for (const std::size_t item : selection) {
    score.nearness += std::ranges::binary_search(running, item) ? 1 : -1;
  }
  return score;
}

Found search(const Menu& menu, const Query& query) {
  if (query.count == 0 || std::ranges::any_of(query.conflicts, &Selection::empty)) return {};
  Partial partial(menu, query);
  if (query.through) {
    if (!partial.is_free(*query.through)) return {};
    partial.take(*query.through);
  }
  Outlook root;
  partial.look_ahead(root);
  return Brancher(menu, query, partial, root).run();
}

}  // namespace vigil::configure
