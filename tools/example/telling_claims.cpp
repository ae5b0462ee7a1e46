#include <algorithm>
#include <set>
#include <utility>

#include "vigil/example/telling.h"
#include "vigil/logic/formulas.h"

namespace vigil::example {
namespace {

using logic::Claim;
using logic::ClaimId;

class ClaimTeller {
 public:
  ClaimTeller(logic::Spec& spec, std::size_t property, bool violating)
      : spec_(spec),
        place_(property),
        name_(spec.properties[property].name),
        violating_(violating) {}

  Telling tell(ClaimId root) && {
    telling_.needs.push_back({"the scope of " + name_, [place = place_](Scene& scene) {
                                return scene.unrolling.triggered(place);
                              }});
    visit(root, true);
    // Types come last, as they matter least.
    telling_.needs.insert(telling_.needs.end(), types_.begin(), types_.end());
    return std::move(telling_);
  }

 private:
  /// `is_asserted`: nothing above it negates it.
  void visit(ClaimId id, bool is_asserted) {
    const Claim claim = spec_[id];
    path_.push_back(id);
    if (claim.kind == Claim::Kind::Absence || claim.kind == Claim::Kind::Occurrence) {
      need_pattern(claim, is_asserted);
    } else {
      for (std::size_t event = 0; event < claim.events.size(); ++event) {
        need(claim.events[event].text, matched(place_, id, event));
      }
    }
    if (claim.kind == Claim::Kind::Implies && is_asserted && !violating_) need_premise(claim);
    for (const ClaimId part : claim.parts) {
      const bool negates = claim.kind == Claim::Kind::Not || claim.kind == Claim::Kind::Equiv ||
                           (claim.kind == Claim::Kind::Implies && part == claim.parts[0]);
      visit(part, is_asserted && !negates);
    }
    path_.pop_back();
  }

  void need(const std::string& what, Feature feature) {
    telling_.needs.push_back({what + " in " + name_, std::move(feature)});
  }

  void need_pattern(const Claim& pattern, bool is_asserted) {
    const logic::Event& event = pattern.events[0];
    const logic::NodeId anything = logic::Formulas(spec_.graph).constant(true);
    Claim loose = pattern;
    loose.events[0].where = anything;
    if (event.where != anything) {
      const auto [property, copy] = with_replaced(loose, false);
      need("a candidate for " + event.text, matched(property, copy, 0));
    }
    const auto is_timed = [&](ClaimId id) { return spec_[id].within != logic::kUntimed; };
    if (std::ranges::any_of(path_, is_timed)) {
      const auto [property, copy] = with_replaced(pattern, true);
      telling_.wishes.push_back(matched(property, copy, 0));
    }
    // With nothing but its type to go by, and no scope to stand outside, it may have to be absent.
    const auto cuts = [&](ClaimId id) {
      return id != path_.back() && !spec_[id].events.empty() &&
             spec_[id].kind != Claim::Kind::Given;
    };
    const bool is_wanted = (pattern.kind == Claim::Kind::Occurrence) != violating_;
    if (event.where == anything && std::ranges::none_of(path_, cuts) &&
        !(is_asserted && is_wanted)) {
      return;
    }
    for (const logic::VariableId member : event.members) need_type(spec_[member]);
  }

  void need_type(const logic::Variable& variable) {
    if (!typed_.insert(variable.is_of_type).second) return;
    const auto occurs = [place = place_, is_of_type = variable.is_of_type](Scene& scene) {
      return on_some_row(
          scene, [&](std::size_t row) { return scene.unrolling.truth(place, is_of_type, row); });
    };
    types_.push_back({variable.event + " in " + name_, occurs});
  }

  void need_premise(Claim implication) {
    implication.kind = Claim::Kind::And;
    need("the left side of 'implies'",
         [property = with_replaced(implication, false).first](Scene& scene) {
           return scene.unrolling.holds(property);
         });
  }

  static Feature matched(std::size_t property, ClaimId claim, std::size_t event) {
    return [=](Scene& scene) { return scene.unrolling.matched(property, claim, event); };
  }

  /// A new property, in which this stands for the claim at hand; and the id that it gets.
  std::pair<std::size_t, ClaimId> with_replaced(Claim claim, bool lifts_time_limits) {
    const auto add = [&](Claim copy) {
      spec_.claims.push_back(std::move(copy));
      return ClaimId(spec_.claims.size() - 1);
    };
    const ClaimId replacement = add(std::move(claim));
    ClaimId root = replacement;
    for (std::size_t depth = path_.size() - 1; depth-- > 0;) {
      Claim outer = spec_[path_[depth]];
      std::ranges::replace(outer.parts, path_[depth + 1], root);
      if (lifts_time_limits) outer.within = logic::kUntimed;
      root = add(std::move(outer));
    }
    logic::Property made_up = spec_.properties[place_];
    made_up.claim = root;
    spec_.properties.push_back(std::move(made_up));
    return {spec_.properties.size() - 1, replacement};
  }

  logic::Spec& spec_;
  std::size_t place_;
  std::string name_;
  bool violating_;
  std::vector<ClaimId> path_;  ///< From the root to the claim at hand.
  std::set<logic::NodeId> typed_;
  std::vector<Need> types_;
  Telling telling_;
};

}  // namespace

Telling telling_of_claim(logic::Spec& spec, std::size_t property, bool violating) {
  return ClaimTeller(spec, property, violating).tell(*spec.properties[property].claim);
}

}  // namespace vigil::example
