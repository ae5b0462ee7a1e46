#include "vigil/checks/assessor.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "vigil/checks/memory.h"
#include "vigil/diagnostics/joined.h"

namespace vigil::checks {
namespace {

runner::ContextValue for_the_code(const features::ContextValue& given) {
  return std::visit(
      [&]<class T>(const T& value) -> runner::ContextValue {
        if constexpr (std::is_same_v<T, features::ContextValue::List>) {
          return features::to_string(given);
        } else {
          return value;
        }
      },
      given.value);
}

Outcome outcome_of(const change::Conflicts& conflicts) {
  if (conflicts.kind == change::Conflicts::Kind::None) return Outcome::Passes;
  return conflicts.found() && conflicts.is_proved ? Outcome::Fails : Outcome::NotShown;
}

void name_those_at_fault(RequirementsCheck& check, const logic::Spec& spec) {
  for (const std::size_t i : check.conflicts.properties) {
    const logic::Property& property = spec.properties[i];
    check.at_fault.push_back(
        {property.name, place_at(spec.source, property.span.begin), property.text});
  }
}

RequirementsCheck with_culprits(RequirementsCheck check, const features::Catalog& catalog,
                                const Configuration& configuration) {
  for (const features::FeatureId id : configuration) {
    const auto is_its_own = [&](const RequirementsCheck::Named& named) {
      return std::ranges::count(catalog[id].requirements, named.name) > 0;
    };
    if (std::ranges::any_of(check.at_fault, is_its_own)) check.culprits.push_back(id);
  }
  return check;
}

bool was_cut_by(const explore::Result& result, explore::Bound bound) {
  return std::ranges::count(result.cut_by, bound) > 0;
}

/// By the caller's budget, as against the options' bounds.
bool was_interrupted(const explore::Result& result, const Options& options) {
  return was_cut_by(result, explore::Bound::Stop) ||
         (was_cut_by(result, explore::Bound::Time) && result.bounds.time < options.bounds.time);
}

Outcome outcome_of(const explore::Result& result, const Options& options) {
  using Verdict = explore::Result::Verdict;
  switch (result.verdict) {
    case Verdict::Holds:
    case Verdict::Passes: return Outcome::Passes;
    case Verdict::Fails: return Outcome::Fails;
    case Verdict::Vacuous: return Outcome::NotShown;
    case Verdict::CutOff: break;
  }
  const bool is_accepted =
      options.accepts_cut_off && result.paths > result.assumed && !was_interrupted(result, options);
  return is_accepted ? Outcome::Passes : Outcome::NotShown;
}

/// A search that ran out of time may come to its end on a quieter machine.
bool is_worth_keeping(const explore::Result& result, const Options& options) {
  if (was_interrupted(result, options)) return false;
  return !was_cut_by(result, explore::Bound::Time) ||
         outcome_of(result, options) != Outcome::NotShown;
}

explore::Bounds bounds_within(explore::Bounds bounds, const Budget& budget) {
  const auto left = std::chrono::floor<std::chrono::milliseconds>(
      std::max(budget.deadline - Budget::Clock::now(), Budget::Clock::duration::zero()));
  bounds.time = std::min(bounds.time, left);
  bounds.stop = budget.stop;
  return bounds;
}

/// `search` gives a result, or null if there was no time for one.
template <class Search>
PathsCheck judge_paths(const Options& options, Search search) {
  PathsCheck check{.outcome = Outcome::Error};
  try {
    check.search = search();
    check.outcome = check.search ? outcome_of(*check.search, options) : Outcome::NotShown;
  } catch (const runner::Error& error) {
    check.error = error.what();
  } catch (const explore::Error& error) {
    check.error = error.what();
  }
  return check;
}

}  // namespace

runner::Setup setup_of(const features::Catalog& catalog, const Configuration& configuration,
                       const features::Context& context, const Options& options) {
  runner::Setup setup{.hang = options.hang};
  for (const features::FeatureId id : configuration) {
    const auto& code = catalog[id].implementation;
    if (!code) continue;
    const std::string library = options.locate ? options.locate(code->library) : code->library;
    setup.entries.push_back({catalog[id].name, library, code->symbol});
  }
  for (const auto& [folded, entry] : context.entries()) {
    setup.context[folded] = setup.context[entry.name] = for_the_code(entry.value);
  }
  return setup;
}

Assessor::Assessor(features::Catalog catalog, Options options)
    : catalog_(std::move(catalog)),
      menu_(configure::menu_of(catalog_)),
      options_(std::move(options)),
      memory_(std::make_unique<Memory>()) {}
Assessor::Assessor(Assessor&&) noexcept = default;
Assessor& Assessor::operator=(Assessor&&) noexcept = default;
Assessor::~Assessor() = default;

void Assessor::set_catalog(features::Catalog catalog) {
  memory_->forget_catalog();
  catalog_ = std::move(catalog);
  menu_ = configure::menu_of(catalog_);
}

logic::Spec Assessor::spec_of(const Configuration& configuration) const {
  logic::Spec spec = features::joint_spec(catalog_, configuration);
  if (options_.supply) options_.supply(spec);
  return spec;
}

Assessment Assessor::assess(const Configuration& configuration, const features::Context& context,
                            const Budget& budget, Effort effort) {
  const auto start = Budget::Clock::now();
  Assessment found{configuration, configure::objections(menu_, configuration)};
  const auto goes_on = [&] {
    return found.objections.empty() &&
           (effort == Effort::EachCheck || found.outcome() == Outcome::Skipped);
  };
  if (goes_on()) found.context = check_context(configuration, context);
  if (goes_on()) found.requirements = check_requirements(configuration, budget);
  if (goes_on()) found.paths = check_paths(configuration, context, budget);
  found.elapsed = Budget::Clock::now() - start;
  return found;
}

RequirementsCheck Assessor::check_requirements(const Configuration& configuration,
                                               const Budget& budget) {
  const Question& question = memory_->question(catalog_, configuration);
  if (const RequirementsCheck* known = memory_->requirements(question)) {
    return with_culprits(*known, catalog_, configuration);
  }
  RequirementsCheck check{.outcome = Outcome::Passes, .count = question.requirements.size()};
  if (check.count == 0 || memory_->is_covered(question)) return check;

  const logic::Spec spec = spec_of(configuration);
  const auto now = Budget::Clock::now();
  const auto left = std::chrono::floor<std::chrono::milliseconds>(budget.deadline - now);
  const solver::Budget time{now + std::min(left, options_.solver_time),
                            [&] { return budget.is_spent(); }};
  ++work_.solved;
  try {
    check.conflicts = change::conflicts(spec, time);
  } catch (const solver::Error& error) {
    check.outcome = Outcome::Error;
    check.error = error.what();
    return check;
  }
  check.outcome = outcome_of(check.conflicts);
  name_those_at_fault(check, spec);
  if (check.outcome == Outcome::Passes || !time.is_spent()) memory_->keep(question, check);
  return with_culprits(std::move(check), catalog_, configuration);
}

ContextCheck Assessor::check_context(const Configuration& configuration,
                                     const features::Context& context) const {
  auto misfits = features::check_context(catalog_, configuration, context);
  return {misfits.empty() ? Outcome::Passes : Outcome::Fails, std::move(misfits)};
}

PathsCheck Assessor::check_paths(const Configuration& configuration,
                                 const features::Context& context, const Budget& budget) {
  PathsCheck check = judge_paths(options_, [&]() -> std::shared_ptr<const explore::Result> {
    const runner::Setup setup = setup_of(catalog_, configuration, context, options_);
    const Question& question = memory_->question(catalog_, configuration);
    if (auto known = memory_->search(question, setup)) return known;
    if (budget.is_spent()) return nullptr;
    const logic::Spec spec = spec_of(configuration);
    const Outset outset = outset_of(setup);
    ++work_.searched;
    auto result = std::make_shared<const explore::Result>(explore::explore(
        spec, setup, bounds_within(options_.bounds, budget), catalog_.event_field()));
    if (is_worth_keeping(*result, options_)) memory_->keep(question, setup, outset, result);
    return result;
  });
  for (const features::FeatureId id : configuration) {
    const features::Feature& feature = catalog_[id];
    if (!feature.implementation && !feature.requirements.empty()) check.unimplemented.push_back(id);
  }
  if (!check.unimplemented.empty() && !options_.accepts_unimplemented) {
    check.outcome = std::max(check.outcome, Outcome::NotShown);
  }
  return check;
}

PathsCheck Assessor::replay(const Configuration& configuration, const features::Context& context,
                            std::string_view token) {
  return judge_paths(options_, [&] {
    return std::make_shared<const explore::Result>(explore::replay(
        spec_of(configuration), setup_of(catalog_, configuration, context, options_), token,
        catalog_.event_field()));
  });
}

}  // namespace vigil::checks
