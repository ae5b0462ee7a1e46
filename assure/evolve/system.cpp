#include "vigil/evolve/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "vigil/evolve/deliberation.h"
#include "vigil/evolve/repository.h"
#include "vigil/trace/printable.h"

namespace vigil::evolve {
namespace {

using Cause = Decision::Cause;
using Wants = std::vector<std::string>;

/// Such as `memory 128 -> 64, oximeter = true`.
std::string changes_between(const features::Context& before, const features::Context& after) {
  std::vector<std::string> changes;
  for (const auto& [key, entry] : after.entries()) {
    const features::ContextValue* old = before.find(entry.name);
    if (old == nullptr) {
      changes.push_back(fmt::format("{} = {}", entry.name, to_string(entry.value)));
    } else if (*old != entry.value) {
      changes.push_back(
          fmt::format("{} {} -> {}", entry.name, to_string(*old), to_string(entry.value)));
    }
  }
  for (const auto& [key, entry] : before.entries()) {
    if (after.find(entry.name) == nullptr) changes.push_back(entry.name + " is gone");
  }
  return changes.empty() ? "no change" : fmt::format("{}", fmt::join(changes, ", "));
}

bool has_undecided(const Decision& decision) {
  return std::ranges::any_of(decision.turned_down,
                             [](const Refusal& refusal) { return refusal.reason.undecided; });
}

std::string why_nothing_fits(const checks::Assessor& assessor, const Wants& wants,
                             const Decision& decision, bool gave_up) {
  for (const std::string& want : wants) {
    if (!serving(assessor.menu(), want).empty()) continue;
    const std::optional<std::string> meant = assessor.catalog().nearest(want);
    return fmt::format("no feature provides {}{}", trace::excerpt(want),
                       meant ? fmt::format("; did you mean '{}'?", *meant) : "");
  }
  if (gave_up) return "the search reached its limit before it found a valid configuration";
  return fmt::format("no configuration {}for {} is {}valid",
                     decision.exact ? "" : "that was checked ", fmt::join(wants, ", "),
                     has_undecided(decision) ? "shown to be " : "");
}

/// `among` says which candidates there were, as in "the best-ranked valid `among`".
std::string why_chosen(const Decision& decision, std::string_view among, bool gave_up) {
  if (decision.wants.empty()) return "nothing is wanted";
  if (decision.exact) {
    return fmt::format("it is the best-ranked valid {}{}", among,
                       has_undecided(decision) ? ", unless one that could not be decided is" : "");
  }
  return fmt::format("it is valid, but not shown to be the best: {}",
                     gave_up
                         ? "the search reached its limit"
                         : "some that rank higher were passed over, since a part of them fails");
}

}  // namespace

struct System::State {
  features::Catalog base;
  features::Context context;
  Settings settings;
  checks::Assessor assessor;
  Names running = {};
  Wants wants = {};
  std::size_t decisions = 0;

  Decision open(Cause cause, std::string subject) {
    Decision decision;
    decision.number = ++decisions;
    decision.cause = cause;
    decision.subject = std::move(subject);
    decision.wants = wants;
    decision.context = to_json(context);
    return decision;
  }

  void read_repository(Decision& decision) {
    if (settings.repository.empty()) return;
    assessor.set_catalog(
        with_repository(base, settings.repository, assessor.catalog(), running, decision.warnings));
  }

  Deliberation deliberate() { return {assessor, context, settings, running}; }

  /// Puts into effect what was chosen for the decision's wants. False if nothing was.
  bool conclude(Decision& decision, Deliberation& deliberation, std::string_view among,
                const Wants& asked) {
    deliberation.record(decision, asked);
    if (decision.outcome == Decision::Outcome::NothingFits) {
      decision.reason =
          why_nothing_fits(assessor, decision.wants, decision, deliberation.gave_up());
      return false;
    }
    decision.reason = why_chosen(decision, among, deliberation.gave_up());
    running = decision.running;
    wants = decision.wants;
    return true;
  }

  /// With time of its own, which a search in vain has not used up.
  void stay(Decision& decision) { deliberate().record_standing(decision); }

  /// No candidate was found. What runs may still do: a feature that no want needs may mend the
  /// others, or the search ran out of time.
  void stay_for_lack_of_candidates(Decision& decision) {
    stay(decision);
    const auto is_served = [&](const std::string& want) {
      return std::ranges::any_of(assessor.menu(), [&](const configure::Item& item) {
        return serves(item, want) && std::ranges::binary_search(running, item.name);
      });
    };
    if (decision.standing != Decision::Standing::Valid || !std::ranges::all_of(wants, is_served)) {
      return;
    }
    if (decision.cause != Cause::Drop) decision.outcome = Decision::Outcome::Kept;
    decision.reason = decision.exact && !has_undecided(decision)
                          ? "what runs is valid, and nothing without a needless feature is"
                          : "what runs is valid, and nothing else was shown to be";
  }

  Decision choose_freely(Decision decision) {
    Deliberation deliberation = deliberate();
    deliberation.choose_freely(wants);
    if (!conclude(decision, deliberation, "configuration", wants)) {
      stay_for_lack_of_candidates(decision);
    }
    return decision;
  }
};

System::System(features::Catalog catalog, features::Context context, Settings settings) {
  checks::Assessor assessor(catalog, settings.checks);
  state_ = std::make_unique<State>(
      State{std::move(catalog), std::move(context), std::move(settings), std::move(assessor)});
}
System::System(System&&) noexcept = default;
System& System::operator=(System&&) noexcept = default;
System::~System() = default;

Decision System::start(std::vector<std::string> wants) {
  State& state = *state_;
  state.wants.clear();
  for (std::string& want : wants) {
    if (std::ranges::count(state.wants, want) == 0) state.wants.push_back(std::move(want));
  }
  Decision decision = state.open(Cause::Start, fmt::format("{}", fmt::join(state.wants, ", ")));
  state.read_repository(decision);
  return state.choose_freely(std::move(decision));
}

Decision System::change_context(features::Context context) {
  State& state = *state_;
  std::string changes = changes_between(state.context, context);
  state.context = std::move(context);
  return state.choose_freely(state.open(Cause::Context, std::move(changes)));
}

Decision System::want(const std::string& what) {
  State& state = *state_;
  Decision decision = state.open(Cause::Want, what);
  const features::Catalog assured = state.assessor.catalog();
  state.read_repository(decision);

  const bool is_new = std::ranges::count(state.wants, what) == 0;
  if (is_new) decision.wants.push_back(what);
  Deliberation deliberation = state.deliberate();
  std::string_view among = "configuration";
  if (!is_new || state.running.empty()) {
    deliberation.choose_freely(decision.wants);
  } else if (deliberation.choose_additions(decision.wants)) {
    if (!deliberation.choose_without_needless(decision.wants)) among = "way to add it to what runs";
  } else {
    among = "configuration (what ran could not all stay)";
    deliberation.choose_freely(decision.wants);
  }
  if (state.conclude(decision, deliberation, among, {what})) return decision;

  // A new file's properties would bind what runs, so to stay as is means to leave it out.
  if (!state.running.empty()) state.assessor.set_catalog(assured);
  decision.wants = state.wants;
  if (is_new) {
    state.stay(decision);
  } else {
    state.stay_for_lack_of_candidates(decision);
  }
  return decision;
}

Decision System::drop(const std::string& what) {
  State& state = *state_;
  Decision decision = state.open(Cause::Drop, what);
  if (std::erase(decision.wants, what) == 0) {
    decision.reason = fmt::format("{} is not wanted", trace::excerpt(what));
    if (!state.wants.empty()) {
      decision.reason += fmt::format("; the wants are {}", fmt::join(state.wants, ", "));
    }
    state.stay(decision);
    return decision;
  }
  Deliberation deliberation = state.deliberate();
  std::string_view among = "part of what ran that serves the other wants";
  if (!deliberation.choose_a_part(decision.wants)) {
    among = "configuration (no part of what ran would do)";
    deliberation.choose_freely(decision.wants);
  }
  if (!state.conclude(decision, deliberation, among, decision.wants)) {
    state.wants = decision.wants;
    state.stay_for_lack_of_candidates(decision);
    decision.reason += fmt::format(
        "; {} is no longer wanted, but nothing stops until something fits", trace::excerpt(what));
  }
  return decision;
}

const Names& System::running() const { return state_->running; }
const std::vector<std::string>& System::wants() const { return state_->wants; }
const features::Context& System::context() const { return state_->context; }
const features::Catalog& System::catalog() const { return state_->assessor.catalog(); }

}  // namespace vigil::evolve
