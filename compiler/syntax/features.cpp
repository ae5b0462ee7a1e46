#include "vigil/syntax/features.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace vigil::syntax {
namespace {

template <class Item, class SpanOf>
std::vector<Item> items_outside(const std::vector<Item>& items, std::span<const Span> dropped,
                                SpanOf span_of) {
  std::vector<Item> kept;
  auto from = items.begin();
  const auto first_at = [&](std::uint32_t offset) {
    return std::partition_point(from, items.end(),
                                [&](const Item& item) { return span_of(item).begin < offset; });
  };
  for (const Span gap : dropped) {
    kept.insert(kept.end(), from, first_at(gap.begin));
    from = first_at(gap.end);
  }
  kept.insert(kept.end(), from, items.end());
  return kept;
}

}  // namespace

const Feature* feature_at(const File& file, Span place) {
  const auto found = std::ranges::partition_point(
      file.features, [&](const Feature& earlier) { return earlier.span.end <= place.begin; });
  return found != file.features.end() && found->span.begin < place.begin ? &*found : nullptr;
}

Span reach_of(const File& file, Span place) {
  if (const Feature* feature = feature_at(file, place)) {
    return {feature->name.span.end, feature->span.end};
  }
  const auto part = std::ranges::partition_point(
      file.parts, [&](Span earlier) { return earlier.end <= place.begin; });
  return file.parts.size() > 1 && part != file.parts.end() ? *part : Span{0, UINT32_MAX};
}

File without(const File& file, std::span<const Span> dropped) {
  const auto own = [](const auto& item) { return item.span; };
  const auto of_name = [](const Definition& definition) { return definition.name.span; };
  return {.clocks = file.clocks,
          .periods = file.periods,
          .events = file.events,
          .lines = file.lines,
          .fields = file.fields,
          .constants = items_outside(file.constants, dropped, of_name),
          .lets = items_outside(file.lets, dropped, of_name),
          .externals = file.externals,
          .imports = file.imports,
          .properties = items_outside(file.properties, dropped, own),
          .tokens = items_outside(file.tokens, dropped, own),
          .resources = file.resources,
          .features = items_outside(file.features, dropped, own),
          .parts = file.parts};
}

}  // namespace vigil::syntax
