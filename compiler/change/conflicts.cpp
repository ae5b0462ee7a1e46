#include "vigil/change/conflicts.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "vigil/lint/inquirer.h"
#include "vigil/trace/printable.h"

namespace vigil::change {
namespace {

using lint::Requirements;
using Why = lint::Undecided::Why;

std::string listed_names(const logic::Spec& spec, const Requirements& some) {
  constexpr std::size_t kMost = 12;
  std::string text;
  for (std::size_t i = 0; i < some.size(); ++i) {
    if (i == kMost) return text + " and " + std::to_string(some.size() - i) + " more";
    if (i > 0) text += i + 1 == some.size() ? " and " : ", ";
    text += trace::printable(spec.properties[some[i]].name);
  }
  return text;
}

std::string grounds_for_doubt(const lint::Unsettled& unsettled) {
  switch (unsettled.why) {
    case Why::TooLong: return "that takes " + std::to_string(unsettled.rows) + " rows or more";
    case Why::FewRows: return "the traces that were tried may be too short";
    case Why::GaveUp: return "the solver gave up";
    case Why::Unconfirmed: return "the monitor did not confirm the solver's traces";
    case Why::Timeout: break;
  }
  return "the time ran out";
}

Requirements sparing(Requirements some, std::size_t spared) {
  std::erase(some, spared);
  return some;
}

enum class Backstops : std::uint8_t { Conflict, Allowed };

class ConflictSearch {
 public:
  ConflictSearch(const logic::Spec& spec, std::span<const std::size_t> fresh, Backstops backstops,
                 lint::Inquirer& inquirer)
      : spec_(spec),
        fresh_(fresh),
        backstops_(backstops),
        inquirer_(inquirer),
        kept_(spec.properties.size()) {
    std::iota(kept_.begin(), kept_.end(), 0);
  }

  Conflicts run() {
    if (std::optional<Conflicts> found = hold_together()) return std::move(*found);
    for (const std::size_t i : kept_) {
      if (std::optional<Conflicts> found = trigger(i)) return std::move(*found);
    }
    if (doubt_) return std::move(*doubt_);
    const std::set<std::size_t>& trusted = inquirer_.witnesses().unconfirmed();
    if (trusted.empty()) return {};
    return doubt({trusted.begin(), trusted.end()}, "hold", {Why::Unconfirmed});
  }

  /// Whether more effort might settle what was left open.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  [[nodiscard]] bool is_fresh(std::size_t i) const { return std::ranges::count(fresh_, i) > 0; }
  [[nodiscard]] bool has_fresh(const Requirements& some) const {
    return std::ranges::any_of(some, [&](std::size_t i) { return is_fresh(i); });
  }

  /// A conflict implies everything, so a member of each old one is set aside.
  std::optional<Conflicts> hold_together() {
    for (;;) {
      const lint::Settlement settlement = inquirer_.settle({{}, kept_});
      if (std::holds_alternative<lint::Witnessed>(settlement)) return std::nullopt;
      if (const auto* unsettled = std::get_if<lint::Unsettled>(&settlement)) {
        const Requirements suspects = unsettled->core.value_or(Requirements());
        return doubt(suspects.empty() ? kept_ : suspects, "hold", *unsettled);
      }
      const auto& none = std::get<lint::Impossible>(settlement);
      if (none.core.empty() || has_fresh(none.core)) return conflict(none);
      std::erase(kept_, none.core.back());
    }
  }

  /// Those that forbid the trigger itself are set aside, one by one, as they could hide a conflict.
  lint::Settlement settle_past_bans(const solver::Question& goal, Requirements& others) {
    for (;;) {
      lint::Settlement settlement = inquirer_.settle({goal, others});
      const auto* none = std::get_if<lint::Impossible>(&settlement);
      if (backstops_ == Backstops::Conflict || none == nullptr || none->core.empty()) {
        return settlement;
      }
      const lint::Settlement bare = inquirer_.settle({{.triggered = goal.triggered}, none->core});
      const auto* ban = std::get_if<lint::Impossible>(&bare);
      if (ban == nullptr || ban->core.empty()) return settlement;
      std::erase(others, ban->core.back());
    }
  }

  std::optional<Conflicts> trigger(std::size_t i) {
    const solver::Question goal{.hold = {i}, .triggered = {i}};
    Requirements others = sparing(kept_, i);
    const lint::Settlement settlement = settle_past_bans(goal, others);
    if (std::holds_alternative<lint::Witnessed>(settlement)) return std::nullopt;
    const auto* none = std::get_if<lint::Impossible>(&settlement);
    if (none != nullptr && (none->core.empty() || !(is_fresh(i) || has_fresh(none->core)))) {
      return std::nullopt;
    }

    // It may have been so without those that are to blame: alone, or among the old ones.
    Requirements innocent = is_fresh(i) ? Requirements() : others;
    std::erase_if(innocent, [&](std::size_t other) { return is_fresh(other); });
    const lint::Settlement before = inquirer_.settle({goal, innocent});
    if (std::holds_alternative<lint::Impossible>(before)) return std::nullopt;
    if (none != nullptr) return untriggered(i, *none);
    if (!doubt_) doubt_ = doubt({i}, "be triggered", std::get<lint::Unsettled>(settlement));
    return std::nullopt;
  }

  static Conflicts finding(Conflicts::Kind kind, const lint::Impossible& none) {
    const bool is_proved = none.certainty.kind == lint::Certainty::Kind::Proved;
    return {.kind = kind,
            .properties = none.core,
            .is_proved = is_proved,
            .rows = is_proved ? 0 : none.certainty.rows,
            .is_minimal = none.certainty.is_minimal};
  }

  static std::string no_trace_satisfies(const Conflicts& found) {
    const std::size_t size = found.properties.size();
    const std::string length =
        found.is_proved ? "any length" : "up to " + std::to_string(found.rows) + " rows";
    return ": no trace of " + length + " satisfies " +
           (size == 1 ? "it" : (size == 2 ? "both" : "them all"));
  }

  [[nodiscard]] Conflicts conflict(const lint::Impossible& none) const {
    Conflicts found = finding(Conflicts::Kind::Conflict, none);
    const char* alone = found.is_proved ? " can never hold" : " may be unable to hold";
    const char* several = found.is_proved ? " conflict" : " may conflict";
    found.reason = listed_names(spec_, found.properties) +
                   (found.properties.size() == 1 ? alone : several) + no_trace_satisfies(found);
    return found;
  }

  [[nodiscard]] Conflicts untriggered(std::size_t i, const lint::Impossible& none) const {
    Conflicts found = finding(Conflicts::Kind::Untriggered, none);
    found.untriggered = i;
    found.properties.insert(std::ranges::upper_bound(found.properties, i), i);
    const std::string name = listed_names(spec_, {i});
    found.reason = listed_names(spec_, found.properties) +
                   (found.is_proved ? " conflict" : " may conflict") + " once " + name +
                   " is triggered" + no_trace_satisfies(found) + " and triggers " + name;
    return found;
  }

  Conflicts doubt(Requirements some, const std::string& deed, const lint::Unsettled& unsettled) {
    gave_up_ = gave_up_ || unsettled.why == Why::GaveUp;
    const char* company = some.size() > 1 ? " together" : " among the others";
    std::string reason = "it is not known whether " + listed_names(spec_, some) + " can " + deed +
                         (spec_.properties.size() > 1 ? company : "") + ": " +
                         grounds_for_doubt(unsettled);
    return {.kind = Conflicts::Kind::Undecided,
            .properties = std::move(some),
            .reason = std::move(reason)};
  }

  const logic::Spec& spec_;
  std::span<const std::size_t> fresh_;
  Backstops backstops_;
  lint::Inquirer& inquirer_;
  Requirements kept_;
  std::optional<Conflicts> doubt_;
  bool gave_up_ = false;
};

Conflicts search_for_conflicts(const logic::Spec& spec, std::span<const std::size_t> fresh,
                               Backstops backstops, const solver::Budget& budget) {
  if (fresh.empty()) return {};
  const lint::Options options{budget};
  lint::Inquirer inquirer(spec, options);
  ConflictSearch hasty(spec, fresh, backstops, inquirer);
  Conflicts result = hasty.run();
  if (result.found() || !hasty.gave_up() || inquirer.timed_out()) return result;
  // What is settled is remembered, so only the rest takes time.
  inquirer.be_patient();
  return ConflictSearch(spec, fresh, backstops, inquirer).run();
}

}  // namespace

Conflicts conflicts(const logic::Spec& spec, const solver::Budget& budget) {
  Requirements all(spec.properties.size());
  std::iota(all.begin(), all.end(), 0);
  return search_for_conflicts(spec, all, Backstops::Conflict, budget);
}

Conflicts conflicts_brought_in(const logic::Spec& spec, std::span<const std::size_t> fresh,
                               const solver::Budget& budget) {
  return search_for_conflicts(spec, fresh, Backstops::Allowed, budget);
}

}  // namespace vigil::change
