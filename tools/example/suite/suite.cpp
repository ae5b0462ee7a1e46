#include "vigil/example/suite/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <utility>

#include "vigil/example/suite/hunt.h"
#include "vigil/example/suite/names.h"
#include "vigil/solver/unrolling.h"

namespace vigil::example {
namespace {

struct Quarry {
  Quarry(const logic::Spec& spec, std::size_t which, const solver::Confirmer& judge,
         std::size_t most)
      : property(which), most_rows(most), hunt(spec, which, judge) {}

  std::size_t property;
  std::size_t most_rows;
  Hunt hunt;
};

/// Proofs get half of the time that is left, so that one too hard for it costs no long test.
void prove_all_gaps(std::list<Quarry>& quarries, solver::Budget budget) try {
  const auto now = solver::Budget::Clock::now();
  budget.deadline = now + (budget.deadline - now) / 2;
  for (Quarry& quarry : quarries) quarry.hunt.prove_gaps(budget);
} catch (const solver::OutOfTime&) {
  return;
}

/// All properties get their short tests before any gets a long one.
void run_hunts(std::list<Quarry>& quarries, const solver::Budget& budget) try {
  solver::Terms terms(budget);
  solver::Session session(terms);
  // Most tests are no longer, and are found sooner than a proof fails.
  constexpr std::size_t kWorthAProof = 6;
  bool goes_on = true;
  for (std::size_t rows = 1; std::exchange(goes_on, false) || rows <= kWorthAProof; ++rows) {
    for (Quarry& quarry : quarries) {
      if (rows > quarry.most_rows || !quarry.hunt.is_open()) continue;
      goes_on = true;
      quarry.hunt.try_length(session, rows);
    }
    if (rows == kWorthAProof) prove_all_gaps(quarries, budget);
  }
} catch (const solver::OutOfTime&) {
  return;  // Each lead knows how far it came.
}

/// Turns what one hunt found into tests and gaps.
class Harvest {
 public:
  Harvest(Suite& suite, const Quarry& quarry, std::string prefix)
      : suite_(suite), quarry_(quarry), prefix_(std::move(prefix)) {}

  void run() {
    for (const GoalLeads& goal : quarry_.hunt.goals()) take_main(goal);
    for (const GoalLeads& goal : quarry_.hunt.goals()) {
      for (std::size_t i = 0; i < goal.leads.size(); ++i) {
        const Probe& probe = goal.goal.probes[i];
        const auto serves = [&](const Catch* test) { return test->catches(probe.mutant); };
        if (!probe.is_spare || std::ranges::any_of(taken_, serves)) continue;
        const Lead* other = goal.leads[i].best ? nullptr : stand_in(probe);
        take(goal, probe, other != nullptr ? *other : goal.leads[i]);
      }
    }
  }

 private:
  /// The hunt drops a spare probe once any trace serves it, even one that is then not needed.
  [[nodiscard]] const Lead* stand_in(const Probe& probe) const {
    for (const GoalLeads& goal : quarry_.hunt.goals()) {
      for (const Lead& lead : goal.leads) {
        if (lead.best && lead.best->catches(probe.mutant)) return &lead;
      }
    }
    return nullptr;
  }

  void take_main(const GoalLeads& goal) {
    const std::vector<Probe>& probes = goal.goal.probes;
    const std::optional<Catch>& twin = goal.twin.best;
    const std::size_t first = suite_.tests.size();
    std::vector<std::size_t> rest;
    for (std::size_t i = 0; i < probes.size(); ++i) {
      if (!probes[i].is_spare && !(twin && i == goal.paired)) rest.push_back(i);
    }
    Probe turned{0, std::nullopt, "changed",
                 fmt::format("a change of {} turns the verdict", goal.goal.subject)};
    if (twin) {
      take(goal, probes[goal.paired], goal.leads[goal.paired]);
      if (!rest.empty() && twin->catches(probes[rest.back()].mutant)) {
        turned = probes[rest.back()];
        rest.pop_back();
      }
      take(goal, turned, goal.twin);
      suite_.tests[first].twin = suite_.tests[first + 1].file;
      suite_.tests[first + 1].twin = suite_.tests[first].file;
    }
    for (const std::size_t i : rest) take(goal, probes[i], goal.leads[i]);
    if (twin || !goal.goal.condition || suite_.tests.size() == first) return;
    Gap gap = gap_of(purpose(goal, turned), goal.twin);
    // The twin of one test at each length was sought, not that of any, so "none" could be untrue.
    if (gap.reason == Gap::Reason::Bounded) gap.reason = Gap::Reason::Undecided;
    gap.rows = 0;
    suite_.gaps.push_back(std::move(gap));
  }

  [[nodiscard]] Purpose purpose(const GoalLeads& goal, const Probe& probe) const {
    return {quarry_.property, goal.goal.kind, probe.purpose};
  }

  void take(const GoalLeads& goal, const Probe& probe, const Lead& lead) {
    if (!lead.best) {
      const Gap gap = gap_of(purpose(goal, probe), lead);
      if (!probe.is_spare || gap.reason == Gap::Reason::Timeout) suite_.gaps.push_back(gap);
      return;
    }
    const Catch& test = *lead.best;
    const std::string name =
        claim_name(names_, slug_of(goal.goal.subject, goal.goal.kind) + "-" + probe.label);
    const char* verdict = test.holds[quarry_.property] ? "holds" : "violated";
    suite_.tests.push_back({fmt::format("{}.{}.{}.jsonl", prefix_, name, verdict),
                            purpose(goal, probe), test.specimen.json_lines,
                            test.specimen.rows.size(), test.holds});
    suite_.flags = test.specimen.flags;
    taken_.push_back(&test);
  }

  [[nodiscard]] Gap gap_of(Purpose what, const Lead& lead) const {
    if (lead.is_hopeless) return {std::move(what), Gap::Reason::Proved};
    if (lead.doubt) return {std::move(what), Gap::Reason::Undecided, *lead.doubt - 1};
    const bool is_done = lead.rows == quarry_.most_rows;
    return {std::move(what), is_done ? Gap::Reason::Bounded : Gap::Reason::Timeout, lead.rows};
  }

  Suite& suite_;
  const Quarry& quarry_;
  std::string prefix_;
  std::set<std::string> names_;
  std::vector<const Catch*> taken_;
};

}  // namespace

Suite make_suite(const logic::Spec& spec, const SuiteRequest& request) {
  Suite suite;
  suite.spec = spec.source.name;
  const solver::Confirmer judge(spec);
  std::list<Quarry> quarries;
  std::set<std::string> taken;
  std::vector<std::string> prefixes;
  for (std::size_t i = 0; i < spec.properties.size(); ++i) {
    const logic::Property& property = spec.properties[i];
    suite.properties.push_back(property.name);
    prefixes.push_back(
        claim_name(taken, slug_of(property.name, fmt::format("property-{}", i + 1))));
    if (request.property.value_or(i) != i) continue;
    suite.tested.push_back(i);
    const std::size_t enough = std::max<std::size_t>(8, solver::rows_needed(spec, property) + 2);
    quarries.emplace_back(spec, i, judge, request.most_rows.value_or(enough));
  }
  run_hunts(quarries, request.budget);

  std::set<std::string> unknowns;
  std::set<std::string> assumptions;
  for (Quarry& quarry : quarries) {
    Harvest(suite, quarry, prefixes[quarry.property]).run();
    unknowns.merge(quarry.hunt.unknowns);
    assumptions.merge(quarry.hunt.assumptions);
  }
  suite.unknowns.assign(unknowns.begin(), unknowns.end());
  suite.assumptions.assign(assumptions.begin(), assumptions.end());
  return suite;
}

}  // namespace vigil::example
