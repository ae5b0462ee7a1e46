#include "vigil/lint/lint.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "vigil/lint/inquirer.h"
#include "vigil/lint/reach.h"

namespace vigil::lint {
namespace {

Requirements all_but(Requirements some, std::size_t spared) {
  std::erase(some, spared);
  return some;
}

Requirements named_in(const Finding& finding) {
  return requirements_in({finding.subjects, finding.others});
}

Certainty weaker_of(const Certainty& a, const Certainty& b) {
  if (a.kind == Certainty::Kind::Proved) return b;
  return b.kind == Certainty::Kind::Proved || a.rows <= b.rows ? a : b;
}

class Linter {
 public:
  Linter(const logic::Spec& spec, Inquirer& inquirer)
      : spec_(spec), inquirer_(inquirer), all_(spec.properties.size()) {
    std::iota(all_.begin(), all_.end(), 0);
    kept_ = all_;
  }

  Report report() && {
    find_conflicts();
    for (const std::size_t i : all_) check_trigger(i);
    // From the last, so that of two that say the same, the later is the one to spare.
    for (const std::size_t i : Requirements(all_.rbegin(), all_.rend())) check_failure(i);
    return std::move(*this).finished();
  }

 private:
  using Kind = Finding::Kind;

  /// Notes all but a finding, which it leaves to the caller.
  std::optional<Impossible> make(Check check, std::size_t i, const Inquiry& inquiry) {
    Settlement settlement = inquirer_.settle(inquiry);
    if (auto* impossible = std::get_if<Impossible>(&settlement)) return std::move(*impossible);
    if (const auto* unsettled = std::get_if<Unsettled>(&settlement)) {
      report_.undecided.push_back({check, {i}, unsettled->why, unsettled->rows});
    } else {
      report_.passed.push_back({check, i});
    }
    return std::nullopt;
  }

  void add(Kind kind, Requirements subjects, Requirements others, Certainty certainty) {
    // These say all that is worth saying of their subject.
    if (kind == Kind::NeverHolds || kind == Kind::Vacuous) judged_.insert(subjects.front());
    report_.findings.push_back(
        {kind, std::move(subjects), std::move(others), std::move(certainty)});
  }

  /// A conflict implies everything, so one member of each is set aside until the rest can hold.
  void find_conflicts() {
    while (!kept_.empty()) {
      const Settlement settlement = inquirer_.settle({{}, kept_});
      if (std::holds_alternative<Witnessed>(settlement)) break;
      Requirements suspects;
      if (const auto* impossible = std::get_if<Impossible>(&settlement)) {
        suspects = impossible->core;
        add(suspects.size() == 1 ? Kind::NeverHolds : Kind::Conflict, suspects, {},
            impossible->certainty);
      } else {
        const auto& unsettled = std::get<Unsettled>(settlement);
        if (!inquirer_.timed_out()) suspects = unsettled.core.value_or(Requirements());
        report_.undecided.push_back(
            {Check::Holds, suspects.empty() ? kept_ : suspects, unsettled.why, unsettled.rows});
      }
      if (suspects.empty()) {
        // Nothing can be said of a requirement among others that may conflict.
        kept_.clear();
        return;
      }
      report_.set_aside.push_back(suspects.back());
      std::erase(kept_, suspects.back());
    }
    for (const std::size_t i : kept_) report_.passed.push_back({Check::Holds, i});
  }

  [[nodiscard]] bool is_kept(std::size_t i) const { return std::ranges::binary_search(kept_, i); }

  void check_trigger(std::size_t i) {
    if (judged_.contains(i)) return;
    const solver::Question goal{.hold = {i}, .triggered = {i}};
    const auto none =
        make(Check::Triggered, i, {goal, is_kept(i) ? all_but(kept_, i) : Requirements()});
    if (!none) return;
    add(Kind::Vacuous, {i}, none->core, none->certainty);
    // Two that rule out each other's trigger are one finding.
    const Finding& latest = report_.findings.back();
    for (Finding& earlier : report_.findings) {
      if (&earlier == &latest || earlier.kind != Kind::Vacuous ||
          named_in(earlier) != named_in(latest)) {
        continue;
      }
      earlier.subjects.push_back(i);
      std::erase(earlier.others, i);
      earlier.certainty = weaker_of(earlier.certainty, latest.certainty);
      report_.findings.pop_back();
      return;
    }
  }

  void check_failure(std::size_t i) {
    if (judged_.contains(i)) return;
    const solver::Question fails{.violated = {i}};
    // First, since a witness of this is one of the others too.
    const auto implied = is_kept(i) && kept_.size() > 1
                             ? make(Check::Independent, i, {fails, all_but(kept_, i)})
                             : std::nullopt;
    const auto never = implied && implied->core.empty() ? implied : make(Check::Fails, i, {fails});
    if (implied) std::erase(kept_, i);
    if (never) return add(Kind::NeverFails, {i}, {}, never->certainty);
    if (implied) return add_implied(i, *implied);

    if (inquirer_.uses(i).tests_presence || !inquirer_.witnesses().answer(fails)) return;
    const auto none = make(Check::FailsIfComplete, i, {{.violated = {i}, .complete = true}});
    if (none) add(Kind::FailsOnlyIfMissing, {i}, {}, none->certainty);
  }

  void add_implied(std::size_t i, const Impossible& implied) {
    if (implied.core.size() == 1) {
      const Settlement converse = inquirer_.settle({{.hold = {i}, .violated = implied.core}});
      const auto* none = std::get_if<Impossible>(&converse);
      // A proof one way is worth more than a bound both ways.
      if (none != nullptr && none->certainty.kind <= implied.certainty.kind) {
        return add(Kind::Equivalent, {i}, implied.core,
                   weaker_of(none->certainty, implied.certainty));
      }
    }
    add(Kind::Implied, {i}, implied.core, implied.certainty);
  }

  Report finished() && {
    for (Finding& finding : report_.findings) {
      Caveats caveats = caveats_of(spec_, named_in(finding));
      Certainty& certainty = finding.certainty;
      certainty.unknowns = std::move(caveats.unknowns);
      if (certainty.kind != Certainty::Kind::Proved) {
        certainty.assumptions = std::move(caveats.assumptions);
      }
    }
    for (Undecided& undecided : report_.undecided) {
      if (undecided.why != Undecided::Why::Unconfirmed) continue;
      undecided.unknowns = caveats_of(spec_, undecided.requirements).unknowns;
    }
    const std::set<std::size_t>& unconfirmed = inquirer_.witnesses().unconfirmed();
    report_.unconfirmed.assign(unconfirmed.begin(), unconfirmed.end());
    report_.unknowns = caveats_of(spec_, report_.unconfirmed).unknowns;
    std::erase_if(report_.passed,
                  [&](Passed one) { return unconfirmed.contains(one.requirement); });
    std::erase_if(report_.undecided, [&](const Undecided& one) {
      return one.why == Undecided::Why::Unconfirmed && one.check != Check::Holds &&
             unconfirmed.contains(one.requirements.front());
    });
    std::ranges::sort(report_.findings, {},
                      [](const Finding& one) { return std::tie(one.subjects, one.kind); });
    std::ranges::sort(report_.undecided, {},
                      [](const Undecided& one) { return std::tie(one.requirements, one.check); });
    std::ranges::sort(report_.set_aside);
    report_.traces = inquirer_.witnesses().size();
    report_.timed_out = inquirer_.timed_out();
    return std::move(report_);
  }

  const logic::Spec& spec_;
  Inquirer& inquirer_;
  Requirements all_;
  Requirements kept_;  ///< They have a witness together.
  std::set<std::size_t> judged_;
  Report report_;
};

}  // namespace

Report lint(const logic::Spec& spec, const Options& options) {
  Inquirer inquirer(spec, options);
  Report hasty = Linter(spec, inquirer).report();
  if (hasty.timed_out ||
      std::ranges::count(hasty.undecided, Undecided::Why::GaveUp, &Undecided::why) == 0) {
    return hasty;
  }
  // What is settled is remembered, so only the rest takes time.
  inquirer.be_patient();
  Report patient = Linter(spec, inquirer).report();
  if (!patient.timed_out || patient.findings.size() > hasty.findings.size()) return patient;
  hasty.timed_out = true;
  return hasty;
}

}  // namespace vigil::lint
