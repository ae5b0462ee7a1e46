// Branch and bound for the best candidates, by all that is cheap to check.
//
// Note [Candidates]. A candidate is a permitted selection that serves each want, and of which no
// proper part does so too. So no item is in it for its rank alone.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vigil/configure/menu.h"
#include "vigil/features/amount.h"

namespace vigil::configure {

struct Goal {
  std::vector<std::string> wants;
  Selection kept;     ///< Wanted as they are.
  Selection barred;   ///< Not to be used.
  Selection running;  ///< Among equal ranks, the candidate nearest to this is the best.
};

struct Resource {
  features::Amount available;
  std::vector<features::Amount> uses;  ///< By item; none is negative.
};

struct Query {
  Goal goal;
  std::vector<Resource> resources;
  std::vector<Selection> conflicts;    ///< No candidate may contain one of these.
  std::set<Selection> passed_over;     ///< Nor be one of these.
  std::optional<std::size_t> through;  ///< An item that each must contain.
  std::optional<std::int64_t> above;   ///< A rank that each must exceed.
  std::size_t count = 1;
  std::uint64_t most_nodes = 5'000'000;
};

/// Greater is better.
struct Score {
  std::int64_t rank = 0;
  std::int64_t nearness = 0;  ///< Items that run already, less those that do not.

  auto operator<=>(const Score&) const = default;
};

Score score_of(const Menu& menu, const Selection& selection, const Selection& running);

struct Found {
  std::vector<Selection> best;  ///< Best first. Ties go by names, not by places in the menu.
  bool complete = true;         ///< False if `most_nodes` ended the search.
};

Found search(const Menu& menu, const Query& query);

}  // namespace vigil::configure
