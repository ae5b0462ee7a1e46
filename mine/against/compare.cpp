#include "vigil/against/compare.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "vigil/against/likeness.h"
#include "vigil/change/meaning.h"
#include "vigil/change/only.h"

namespace vigil::against {
namespace {

using Places = std::vector<std::size_t>;

/// How many pairs the solver is asked about, to find a rule's or a requirement's kin.
constexpr std::size_t kMostPairsTried = 4;

/// Whether `weak` speaks of all the fields that `strong` does, and of some text if that has any.
bool may_follow(const Shape& strong, const Shape& weak) {
  return !strong.fields.empty() && std::ranges::includes(weak.fields, strong.fields) &&
         (strong.words.empty() || overlap(strong.words, weak.words));
}

class Comparer {
 public:
  Comparer(Comparison& comparison, const Trial& trial, const Options& options)
      : comparison_(comparison), graft_(comparison.graft), options_(options) {
    for (const logic::Property& property : graft_.joint.properties) {
      shapes_.push_back(shape_of(graft_.joint, property));
      meanings_.push_back(change::meaning_of(graft_.joint, property));
    }
    for (std::size_t i = 0; i < graft_.requirements; ++i) {
      if (trial.violator_of(i) == nullptr) {
        premises_.push_back(i);
      } else {
        comparison.contradictions.push_back({i});
      }
    }
  }

  void compare_all() {
    const std::size_t count = graft_.scions.size();
    const std::size_t most = std::min(options_.most.value_or(count), count);
    std::set<std::size_t> substitutes;
    left_ = most + comparison_.contradictions.size();
    for (Contradiction& contradiction : comparison_.contradictions) {
      contradiction.substitute = substitute_for(contradiction.requirement);
      if (contradiction.substitute) substitutes.insert(*contradiction.substitute);
      --left_;
    }
    for (std::size_t i = 0, offered = 0; i < count; ++i) {
      if (offered >= most && !substitutes.contains(i)) continue;
      left_ = most - std::min(offered, most);
      if (options_.progress && left_ > 0) {
        options_.progress(static_cast<double>(offered) / static_cast<double>(most));
      }
      offered += comparison_.standings.emplace_back(standing_of(i)).is_offered() ? 1 : 0;
    }
  }

 private:
  using Kind = Standing::Kind;

  /// Most questions are easy, so each may take several times its share of what time is left; but
  /// no hard one takes it all.
  Implication ask(const Places& premises, std::size_t conclusion) {
    if (!has_solver_) return {};
    solver::Budget budget = options_.budget;
    const auto now = solver::Budget::Clock::now();
    const auto shares = std::clamp<std::int64_t>(static_cast<std::int64_t>(left_) / 2, 3, 10);
    if (now < budget.deadline) budget.deadline = now + (budget.deadline - now) / shares;
    try {
      return implication(graft_.joint, premises, conclusion, budget);
    } catch (const solver::Error& error) {
      has_solver_ = false;
      comparison_.notes.push_back(
          std::string("what the specification implies is left undecided: ") + error.what());
      return {};
    }
  }

  /// A tautology follows from nothing, and so shows no kinship.
  bool entails(std::size_t strong, std::size_t weak) {
    const Implication found = ask({strong}, weak);
    return found.kind == Implication::Kind::Follows && !found.core.empty();
  }

  /// The premises that share a field with the rule, or with one that does, and so on.
  [[nodiscard]] Places premises_near(const Shape& rule) const {
    std::set<std::string> fields = rule.fields;
    std::set<std::size_t> near;
    for (std::size_t before = SIZE_MAX; before != near.size();) {
      before = near.size();
      for (const std::size_t i : premises_) {
        if (!overlap(shapes_[i].fields, fields) || !near.insert(i).second) continue;
        fields.insert(shapes_[i].fields.begin(), shapes_[i].fields.end());
      }
    }
    return {near.begin(), near.end()};
  }

  Standing standing_of(std::size_t candidate) {
    const Scion& scion = graft_.scions[candidate];
    if (!scion.property) return {.candidate = candidate, .kind = Kind::Unfit, .why = scion.refusal};
    const std::size_t rule = *scion.property;
    for (std::size_t i = 0; i < graft_.requirements; ++i) {
      if (meanings_[i] == meanings_[rule]) return {candidate, Kind::Same, {i}};
    }
    Places near = premises_near(shapes_[rule]);
    if (near.empty()) return {candidate, Kind::Lacking};
    const Implication found = ask(near, rule);
    if (found.kind == Implication::Kind::Follows) {
      return {candidate, Kind::Implied, found.core, found};
    }
    Places alike = alike_among(near, rule);
    if (found.kind != Implication::Kind::Fails) {
      return {candidate, Kind::Undecided, std::move(alike), {}, why_open(found)};
    }
    std::erase_if(near, [&](std::size_t i) { return !may_follow(shapes_[rule], shapes_[i]); });
    std::ranges::sort(near, std::greater(), [&](std::size_t i) {
      return std::pair(likeness(shapes_[i], shapes_[rule]), graft_.requirements - i);
    });
    near.resize(std::min(near.size(), kMostPairsTried));
    for (const std::size_t i : near) {
      if (entails(rule, i)) return {candidate, Kind::Tighter, {i}};
    }
    return {candidate, Kind::Lacking, std::move(alike)};
  }

  [[nodiscard]] Places alike_among(Places some, std::size_t rule) const {
    std::erase_if(some, [&](std::size_t i) {
      return likeness(shapes_[i], shapes_[rule]) != Likeness::SameShape;
    });
    return some;
  }

  [[nodiscard]] const char* why_open(const Implication& found) const {
    if (!has_solver_) return "there is no solver";
    return found.kind == Implication::Kind::Timeout ? "the time ran out" : "the solver gave up";
  }

  /// The best rule that is most like it; else one that it implies, and so a weaker form of it.
  std::optional<std::size_t> substitute_for(std::size_t requirement) {
    const Shape& broken = shapes_[requirement];
    std::pair<Likeness, std::size_t> best{Likeness::None, 0};
    Places weaker;
    for (std::size_t i = 0; i < graft_.scions.size(); ++i) {
      const std::optional<std::size_t> rule = graft_.scions[i].property;
      if (!rule || meanings_[*rule] == meanings_[requirement]) continue;
      const Likeness like = likeness(broken, shapes_[*rule]);
      if (like > best.first) best = {like, i};
      // One that holds nowhere implies everything, so the rule must speak of all that it does.
      if (weaker.size() < kMostPairsTried && may_follow(broken, shapes_[*rule]) &&
          std::ranges::includes(shapes_[*rule].words, broken.words)) {
        weaker.push_back(i);
      }
    }
    if (best.first != Likeness::None) return best.second;
    for (const std::size_t i : weaker) {
      if (entails(requirement, *graft_.scions[i].property)) return i;
    }
    return std::nullopt;
  }

  Comparison& comparison_;
  const Graft& graft_;
  const Options& options_;
  /// These two are by place in the joint specification.
  std::vector<Shape> shapes_;
  std::vector<std::string> meanings_;
  Places premises_;
  std::size_t left_ = 0;  ///< About how many rules are yet to be compared.
  bool has_solver_ = true;
};

}  // namespace

std::vector<std::string> Comparison::replaced_by(std::size_t candidate) const {
  std::vector<std::string> names;
  for (const Contradiction& contradiction : contradictions) {
    if (contradiction.substitute != candidate) continue;
    names.push_back(graft.joint.properties[contradiction.requirement].name);
  }
  return names;
}

void Comparison::withdraw(Standing& standing, std::string why) {
  standing = {
      .candidate = standing.candidate, .kind = Standing::Kind::Unfit, .why = std::move(why)};
  for (Contradiction& contradiction : contradictions) {
    if (contradiction.substitute == standing.candidate) contradiction.substitute.reset();
  }
}

Comparison compare(const Existing& existing, const Trial& trial,
                   std::span<const std::string> declarations, std::span<const Candidate> candidates,
                   const Options& options) {
  Comparison comparison{graft(existing, declarations, candidates), {}, {}, {}};
  Comparer(comparison, trial, options).compare_all();
  return comparison;
}

void confirm(Comparison& comparison, std::span<const Candidate> candidates, const Traces& traces) {
  std::vector<Standing*> offered;
  Places places;
  for (Standing& standing : comparison.standings) {
    if (!standing.is_offered()) continue;
    offered.push_back(&standing);
    places.push_back(*comparison.graft.scions[standing.candidate].property);
  }
  const Trial trial = try_on(change::only(comparison.graft.joint, places), traces);
  for (std::size_t i = 0; i < offered.size(); ++i) {
    const std::size_t candidate = offered[i]->candidate;
    const bool is_idle = std::ranges::all_of(trial.results, [&](const run::TraceResult& result) {
      return result.properties[i].is_vacuous();
    });
    if (!is_idle && (!candidates[candidate].holds || trial.violator_of(i) == nullptr)) continue;
    comparison.withdraw(*offered[i],
                        std::string("as its declarations read the traces, the rule is ") +
                            (is_idle ? "never triggered" : "violated"));
  }
}

}  // namespace vigil::against
