// A candidate in the making: the items taken and barred so far, and what is still asked for.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/configure/search.h"

namespace vigil::configure {

/// A want or a need. Those that the same items would meet are one demand.
struct Demand {
  std::vector<std::size_t> suppliers;  ///< By name.
  bool wanted = false;
  int asked = 0;  ///< By wants, and by items taken.
  int met = 0;    ///< By items taken.
};

/// What could yet be added.
struct Outlook {
  struct Gap {
    std::size_t demand;
    std::size_t begin;  ///< Its suppliers that are free to be taken, in `items`.
    std::size_t end;
  };
  /// The unmet demands: first the `open` ones that are asked, then those that their suppliers
  /// might bring.
  std::vector<Gap> gaps;
  std::size_t open = 0;
  std::vector<std::size_t> items;
  std::vector<double> share;  ///< For each of `items`, 1 over the open demands that it meets.
  std::vector<char> listed;   ///< By demand: whether it is among the gaps.
};

class Partial {
 public:
  Partial(const Menu& menu, const Query& query);

  [[nodiscard]] bool is_free(std::size_t item) const;
  /// `item` must be free. Each call is undone by `put_back`, the last first.
  void take(std::size_t item);
  void put_back();
  void bar(std::size_t item) { ++barred_[item]; }
  void unbar(std::size_t item) { --barred_[item]; }

  void look_ahead(Outlook& outlook) const;
  /// Whether some item would be of no use, whatever is added.
  [[nodiscard]] bool has_passenger(const Outlook& outlook) const;
  /// With no demand open: whether every item is needed. See Note [Candidates].
  [[nodiscard]] bool is_minimal() const;

  [[nodiscard]] const std::vector<std::size_t>& taken() const { return taken_; }
  [[nodiscard]] std::size_t demands() const { return demands_.size(); }
  [[nodiscard]] features::Amount left(std::size_t resource) const { return left_[resource]; }

 private:
  struct Role {
    std::vector<std::size_t> meets;      ///< Demands.
    std::vector<std::size_t> needs;      ///< Demands.
    std::vector<std::size_t> conflicts;  ///< Places in `conflicts_`.
  };

  void list_demands(const Menu& menu, const Goal& goal);
  void add_conflict(Selection conflict);
  [[nodiscard]] bool serves_without(std::size_t item) const;

  const std::vector<Resource>& resources_;
  std::vector<Demand> demands_;
  std::vector<Role> roles_;
  std::vector<Selection> conflicts_;
  std::vector<std::size_t> missing_;  ///< By conflict: how many of its items are not taken.
  std::vector<features::Amount> left_;
  std::vector<int> barred_;  ///< By item: for how many reasons.
  std::vector<std::size_t> taken_;
};

}  // namespace vigil::configure
