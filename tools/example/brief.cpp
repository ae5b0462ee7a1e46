#include "vigil/example/brief.h"

#include <algorithm>
#include <utility>

#include "vigil/solver/proof/proof.h"

namespace vigil::example {
namespace {

/// Unless the specification seems to need more.
constexpr std::size_t kUsualMostRows = 12;

bool are_alike(const std::vector<Lane>& a, const std::vector<Lane>& b) {
  return std::ranges::equal(a, b, {}, &Lane::on, &Lane::on);
}

std::vector<solver::Term> failings(Scene& scene, const std::vector<std::size_t>& properties) {
  std::vector<solver::Term> fails;
  fails.reserve(properties.size());
  for (const std::size_t property : properties) fails.push_back(!scene.unrolling.holds(property));
  return fails;
}

solver::Term times_increase(solver::SymbolicTrace& trace, std::size_t row) {
  return less(trace.time(row - 1), trace.time(row));
}

}  // namespace

Brief::Brief(const logic::Spec& spec, std::vector<std::size_t> targets, const Request& request)
    : original_(spec),
      extended_(spec),
      targets_(std::move(targets)),
      violating_(request.violating),
      probes_(lane_probes_of(extended_, targets_)) {
  std::size_t in_all = 0;
  for (const std::size_t target : targets_) {
    tellings_.push_back(telling_of(extended_, target, violating_));
    const std::size_t rows = solver::rows_needed(spec, spec.properties[target]);
    patience_ = std::max(patience_, rows);
    in_all += rows;
  }
  most_rows_ =
      request.most_rows.value_or(std::max(kUsualMostRows, violating_ ? patience_ : in_all));

  if (violating_ && targets_.size() > 1) {
    const auto one_fails = [this](Scene& scene) {
      std::vector<solver::Term> ways;
      ways.reserve(targets_.size());
      for (std::size_t i = 0; i < targets_.size(); ++i) ways.push_back(fails_tellingly(scene, i));
      return scene.trace.terms().any(ways);
    };
    needs_.push_back({"every trigger and scope of the property that fails", one_fails});
    triggered_.emplace_back();
    return;
  }
  // Each property's first need comes before any one's second.
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    needs_.push_back(tellings_[i].needs.front());
    triggered_.emplace_back(targets_[i]);
  }
  for (const Telling& telling : tellings_) {
    needs_.insert(needs_.end(), telling.needs.begin() + 1, telling.needs.end());
  }
  triggered_.resize(needs_.size());
}

Quest Brief::quest() {
  Quest quest{.aim = [this](Scene& scene) { return aim(scene); },
              .accepts = [this](const Find& find) { return accepts(find); },
              .wishes = [this](Scene& scene) { return wishes(scene); },
              .most_rows = most_rows_,
              .patience = patience_};
  if (taken_.empty()) {
    quest.prove = [this](const solver::Budget& budget) { return prove(budget); };
  }
  return quest;
}

Aim Brief::aim(Scene& scene) {
  const solver::Term some_fail = scene.trace.terms().any(failings(scene, targets_));
  Aim aim{violating_ ? some_fail : !some_fail};
  for (const std::vector<Lane>& lanes : taken_)
    aim.required = aim.required && !is_like(scene, lanes);
  for (const Need& need : needs_) aim.needs.push_back(need.feature(scene));
  return aim;
}

solver::Term Brief::fails_tellingly(Scene& scene, std::size_t target) {
  solver::Term all = !scene.unrolling.holds(targets_[target]);
  for (const Need& need : tellings_[target].needs) all = all && need.feature(scene);
  return all;
}

solver::Term Brief::is_like(Scene& scene, const std::vector<Lane>& lanes) {
  solver::Terms& terms = scene.trace.terms();
  if (lanes.front().on.size() != scene.trace.rows()) return terms.boolean(false);
  std::vector<solver::Term> same;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    for (std::size_t row = 0; row < scene.trace.rows(); ++row) {
      const solver::Term on = scene.unrolling.violated(probes_[i].probe, row);
      same.push_back(lanes[i].on[row] ? on : !on);
    }
  }
  return terms.all(same);
}

std::vector<solver::Term> Brief::wishes(Scene& scene) {
  solver::SymbolicTrace& trace = scene.trace;
  solver::Terms& terms = trace.terms();
  std::vector<solver::Term> wishes{trace.complete()};
  if (violating_ && targets_.size() > 1) {
    const std::vector<solver::Term> fails = failings(scene, targets_);
    wishes.push_back(at_most(terms.count(fails), terms.integer(1)));
    for (const solver::Term one : fails) wishes.push_back(one);
  }
  for (const Telling& telling : tellings_) {
    for (const Feature& wish : telling.wishes) wishes.push_back(wish(scene));
  }
  for (std::size_t row = 1; row < trace.rows(); ++row) wishes.push_back(times_increase(trace, row));
  // What is left true then matters, and the trace does not depend on the whims of Z3.
  for (const LaneProbe& probe : probes_) {
    for (std::size_t row = trace.rows(); probe.kind == Lane::Kind::Condition && row-- > 0;) {
      wishes.push_back(!scene.unrolling.violated(probe.probe, row));
    }
  }
  return wishes;
}

bool Brief::accepts(const Find& find) {
  const std::vector<solver::Confirmation::Property>& results = find.confirmation.properties;
  const auto has_fault = [&](std::size_t target) { return !results[target].fault.empty(); };
  const auto holds = [&](std::size_t target) { return results[target].holds; };
  if (std::ranges::any_of(targets_, has_fault)) return false;
  if (std::ranges::all_of(targets_, holds) == violating_) return false;
  for (std::size_t need = 0; need < needs_.size(); ++need) {
    const std::optional<std::size_t> property = triggered_[need];
    if (find.met[need] && property && results[*property].is_vacuous) return false;
  }
  if (taken_.empty()) return true;
  const std::vector<Lane> lanes = lanes_of(extended_, probes_, find.specimen);
  return std::ranges::none_of(taken_, [&](const auto& other) { return are_alike(lanes, other); });
}

solver::Proof Brief::prove(const solver::Budget& budget) {
  solver::Prover prover(original_, budget);
  if (!violating_) return prover.prove({.hold = targets_});
  solver::Proof all{.is_impossible = true, .rows = SIZE_MAX};
  for (const std::size_t target : targets_) {
    const solver::Proof one = prover.prove({.violated = {target}});
    all.assumptions.insert(all.assumptions.end(), one.assumptions.begin(), one.assumptions.end());
    if (one.is_impossible) continue;
    all.is_impossible = false;
    all.rows = std::min(all.rows, one.rows);
  }
  return all;
}

Example Brief::take(const Search& search) {
  const Find& find = search.find.value();
  Example example{.specimen = find.specimen,
                  .rows_tried = search.rows_without_more,
                  .is_shortest = search.is_shortest};
  for (std::size_t need = 0; need < needs_.size(); ++need) {
    const std::string& what = needs_[need].what;
    if (find.met[need] || std::ranges::count(example.lacks, what) > 0) continue;
    example.lacks.push_back(what);
  }

  std::vector<std::size_t> violated = targets_;
  std::erase_if(violated, [&](std::size_t i) { return find.confirmation.properties[i].holds; });
  example.failures = failures_of(extended_, violated, find.specimen);

  taken_.push_back(lanes_of(extended_, probes_, find.specimen));
  example.lanes = lanes_to_show(taken_.back(), violated);
  return example;
}

std::vector<Lane> Brief::lanes_to_show(const std::vector<Lane>& lanes,
                                       const std::vector<std::size_t>& violated) const {
  std::vector<Lane> shown;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Lane& lane = lanes[i];
    const auto repeats = [&](const Lane& other) {
      return other.label == lane.label && other.on == lane.on;
    };
    const bool matters = violating_ ? std::ranges::count(violated, probes_[i].owner) > 0
                                    : lane.kind != Lane::Kind::Violation;
    if (!matters || std::ranges::any_of(shown, repeats)) continue;
    shown.insert(std::ranges::upper_bound(shown, lane.kind, {}, &Lane::kind), lane);
  }
  return shown;
}

}  // namespace vigil::example
