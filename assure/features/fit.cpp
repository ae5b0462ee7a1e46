#include "vigil/features/fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "vigil/features/contents.h"
#include "vigil/features/when.h"
#include "vigil/trace/names.h"

namespace vigil::features {
namespace {

/// Gathers the features that read one name in one Unknown.
void note_unknown(Unknown unknown, const Context& context, std::vector<Misfit>& misfits) {
  for (Misfit& misfit : misfits) {
    auto* known = std::get_if<Unknown>(&misfit);
    if (known == nullptr || known->expected != unknown.expected ||
        trace::fold_name(known->name) != trace::fold_name(unknown.name)) {
      continue;
    }
    std::vector<FeatureId>& readers = known->features;
    readers.insert(readers.end(), unknown.features.begin(), unknown.features.end());
    std::ranges::sort(readers);
    readers.erase(std::ranges::unique(readers).begin(), readers.end());
    return;
  }
  if (!unknown.value) {
    std::vector<std::string> names;
    for (const auto& entry : context.entries()) names.push_back(entry.second.name);
    unknown.nearest = trace::nearest_name(unknown.name, names);
  }
  misfits.emplace_back(std::move(unknown));
}

std::vector<Shortage> demands_of(const Catalog& catalog, const Configuration& configuration) {
  std::vector<Shortage> demands;
  for (const FeatureId id : configuration) {
    for (const Use& use : catalog[id].uses) {
      const auto known = std::ranges::find(demands, use.resource, &Shortage::resource);
      Shortage& demand = known != demands.end() ? *known : demands.emplace_back(use.resource);
      demand.users.push_back({id, use.amount});
      demand.total = demand.total + use.amount;
    }
  }
  return demands;
}

}  // namespace

std::optional<Amount> available(const Context& context, std::string_view resource) {
  const ContextValue* given = context.find(resource);
  if (given == nullptr) return std::nullopt;
  if (const auto* whole = std::get_if<std::int64_t>(&given->value)) {
    return Amount{trace::Int128{*whole} * trace::Decimal::kOne};
  }
  const auto* real = std::get_if<double>(&given->value);
  if (real == nullptr) return std::nullopt;
  // The shortest digits that give the double are those that were written. Beyond 10^20, which no
  // amount reaches, the double's own are as good.
  if (const auto exact = trace::parse_decimal(fmt::format("{}", *real))) {
    return Amount{exact->billionths};
  }
  if (std::isnan(*real)) return std::nullopt;
  return Amount{static_cast<trace::Int128>(std::clamp(*real, -1e28, 1e28)) * trace::Decimal::kOne};
}

std::vector<Misfit> check_context(const Catalog& catalog, const Configuration& configuration,
                                  const Context& context) {
  std::vector<Misfit> misfits;
  for (const FeatureId id : configuration) {
    for (Misfit& misfit : misfits_of(*catalog.contents().whens.at(id), id, context)) {
      if (auto* unknown = std::get_if<Unknown>(&misfit)) {
        note_unknown(std::move(*unknown), context, misfits);
      } else {
        misfits.push_back(std::move(misfit));
      }
    }
  }
  for (Shortage& demand : demands_of(catalog, configuration)) {
    if (const std::optional<Amount> supply = available(context, demand.resource)) {
      demand.available = *supply;
      if (demand.total > *supply) misfits.emplace_back(std::move(demand));
      continue;
    }
    Unknown unknown{demand.resource};
    for (const Shortage::User& user : demand.users) unknown.features.push_back(user.feature);
    if (const ContextValue* given = context.find(demand.resource)) {
      unknown.value = *given;
      unknown.expected = "a number";
    }
    note_unknown(std::move(unknown), context, misfits);
  }
  return misfits;
}

}  // namespace vigil::features
