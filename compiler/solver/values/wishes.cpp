#include "vigil/solver/values/wishes.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <map>

namespace vigil::solver {
namespace {

/// Each wish that is granted stays required, in a scope of its own.
class Granter {
 public:
  explicit Granter(Session& session) : session_(session), model_(session.model()) {}

  Model run(std::span<const Term> assumptions, std::span<const Wish> wishes) {
    session_.push();
    for (const Term assumption : assumptions) session_.require(assumption);
    settle(wishes);
    for (int i = 0; i <= scopes_; ++i) session_.pop();
    return std::move(model_);
  }

 private:
  static constexpr std::uint32_t kEffort = 200'000;
  static constexpr int kPatience =
      1000;  ///< In checks, of which one that gives up counts for many.
  static constexpr int kCostOfGivingUp = 200;

  /// Most can be granted together, so it halves the list only where they cannot.
  void settle(std::span<const Wish> wishes) {
    if (wishes.size() == 1) {
      for (const Term rung : wishes.front().rungs) {
        if (attempt(rung)) return;
      }
      return;
    }
    std::vector<Term> best;
    for (const Wish& wish : wishes) best.push_back(wish.rungs.front());
    // That many are too hard together says little of each.
    if (attempt(session_.terms().all(best), kCostOfGivingUp / 10)) return;
    settle(wishes.first(wishes.size() / 2));
    settle(wishes.subspan(wishes.size() / 2));
  }

  bool attempt(Term wanted, int cost_of_giving_up = kCostOfGivingUp) {
    const auto spare = std::chrono::milliseconds(200);
    if (session_.terms().budget().deadline - spare < Budget::Clock::now()) patience_ = 0;
    if (wanted.is_false() || patience_ <= 0) return false;
    if (model_.holds(wanted)) {
      session_.require(wanted);
      return true;
    }
    session_.push();
    session_.require(wanted);
    const Outcome outcome = session_.check({}, kEffort);
    patience_ -= outcome == Outcome::Unknown ? cost_of_giving_up : 1;
    if (outcome != Outcome::Sat) {
      session_.pop();
      return false;
    }
    model_ = session_.model();
    ++scopes_;
    return true;
  }

  Session& session_;
  Model model_;
  int scopes_ = 0;
  int patience_ = kPatience;
};

}  // namespace

Model grant(Session& session, std::span<const Term> assumptions, std::vector<Wish> wishes) {
  std::map<Wish::Rank, std::vector<Wish>> by_rank;
  for (Wish& wish : wishes) {
    if (wish.subject.is_null() || session.has_met(wish.subject)) {
      by_rank[wish.rank].push_back(std::move(wish));
    }
  }
  wishes.clear();
  for (auto& [rank, peers] : by_rank) std::ranges::move(peers, std::back_inserter(wishes));
  return Granter(session).run(assumptions, wishes);
}

}  // namespace vigil::solver
