#include "vigil/host/system/planner.h"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace vigil::host {

void Planner::before_deciding() {
  std::set<std::string> in_use;
  for (const auto& part : parts_) {
    if (part->library) in_use.insert(part->library->name());
  }
  vault_.refresh(in_use);
}

std::shared_ptr<const Part> Planner::part_of(const features::Feature& feature) const {
  const auto found = std::ranges::find(parts_, feature.name, &Part::feature);
  if (found == parts_.end()) return nullptr;
  const Part& part = **found;
  const auto& code = feature.implementation;
  const bool is_same =
      code ? part.library && part.library->name() == code->library && part.symbol == code->symbol
           : !part.library;
  return is_same ? *found : nullptr;
}

Parts Planner::cast(const features::Catalog& catalog, const features::Configuration& configuration,
                    bool afresh) {
  // The features of a library share its globals, as they did when they were checked.
  std::map<std::string, std::shared_ptr<const LoadedLibrary>> libraries;
  Parts parts;
  for (const features::FeatureId id : configuration) {
    const auto& kept = parts.emplace_back(afresh ? nullptr : part_of(catalog[id]));
    if (kept && kept->library) libraries[kept->library->name()] = kept->library;
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i]) continue;
    const features::Feature& feature = catalog[configuration[i]];
    Part part{feature.name, feature.requirements};
    if (const auto& code = feature.implementation) {
      auto& library = libraries[code->library];
      if (!library) {
        library = std::make_shared<LoadedLibrary>(vault_.copy_of(code->library), code->library);
      }
      part.symbol = code->symbol;
      part.library = library;
      part.entry = &library->entry(code->symbol);
    }
    parts[i] = std::make_shared<Part>(std::move(part));
  }
  return parts;
}

bool Planner::can_carry_over(const logic::Spec& spec) const {
  if (!spec_ || change::obstacle(*spec_, spec)) return false;
  const change::Difference difference =
      change::difference(roster_.identities, change::identities_of(spec));
  return std::ranges::none_of(difference.kept, [&](change::Difference::Pair kept) {
    return change::clashing_field(roster_.members[kept.before]->needs().schema.fields, spec)
        .has_value();
  });
}

void Planner::carry_out(const evolve::Decision& decision, const evolve::System& system,
                        const checks::Options& options) {
  const features::Catalog& catalog = system.catalog();
  std::string why;
  const auto configuration = decision.running.empty()
                                 ? features::Configuration()
                                 : features::configuration_of(catalog, decision.running, why);
  if (!configuration) throw std::runtime_error(why);
  const auto is_kept = [&](features::FeatureId id) { return part_of(catalog[id]) != nullptr; };
  const bool adds = !std::ranges::all_of(*configuration, is_kept);
  const bool is_assured = decision.standing == evolve::Decision::Standing::Valid;
  if (adds && !is_assured) {
    throw std::runtime_error("the configuration is not assured, so no feature is started for it");
  }

  logic::Spec spec = features::joint_spec(catalog, *configuration);
  options.supply(spec);
  const trace::TimeBase clock = explore::clock_for(spec);
  ContextValues context = context_;
  if (is_assured) context = checks::setup_of(catalog, {}, system.context()).context;
  const bool changes = adds || configuration->size() != parts_.size() || context != context_;
  const bool afresh = restart_all_ && is_assured && changes;

  Parts parts = cast(catalog, *configuration, afresh);
  const Roster nobody{.next_id = roster_.next_id};
  Changed changed;
  Roster roster = recruit(!afresh && can_carry_over(spec) ? roster_ : nobody, spec, clock, changed);
  for (const std::shared_ptr<Member>& member : roster.members) {
    if (member->id() >= roster_.next_id) member->take_time_in_ticks();
  }
  std::vector<std::string> layout;
  auto lineup = std::make_unique<Lineup>(decision.number, roster.members, layout);
  Watch watch{std::move(lineup),
              explore::EventRows(std::move(layout), clock, catalog.event_field()),
              clock.kind == trace::TimeBase::Kind::Rows};

  auto plan =
      std::make_unique<Plan>(Plan{decision.number, parts, context, std::move(watch), is_assured});
  parts_ = std::move(parts);
  context_ = std::move(context);
  spec_ = std::move(spec);
  roster_ = std::move(roster);
  // Last, so that what has run is freed by the thread that ran it.
  posted_(std::move(plan));
}

}  // namespace vigil::host
