// The joint specification of a configuration. Nothing is parsed again, and only what the
// configuration takes in is checked, so the other features have no say in the kinds of its fields.
#include <algorithm>
#include <utility>

#include "vigil/check/stages.h"
#include "vigil/features/contents.h"
#include "vigil/syntax/features.h"

namespace vigil::features {
namespace {

/// The other features, or their whole file if nothing else in it matters.
std::vector<Span> text_left_out(const syntax::File& file, const Configuration& configuration) {
  std::vector<std::uint32_t> kept;
  for (const FeatureId id : configuration) kept.push_back(file.features.at(id).span.begin);
  for (const syntax::Property& property : file.properties) {
    if (syntax::feature_at(file, property.span) == nullptr) kept.push_back(property.span.begin);
  }
  // A period may be a const.
  for (const syntax::Interval& period : file.periods) kept.push_back(period.span.begin);
  std::ranges::sort(kept);
  const auto matters = [&](Span span) {
    const auto first = std::ranges::lower_bound(kept, span.begin);
    return first != kept.end() && *first < span.end;
  };

  std::vector<Span> dropped;
  auto feature = file.features.begin();
  for (const Span part : file.parts) {
    const bool is_kept = matters(part);
    if (!is_kept) dropped.push_back(part);
    for (; feature != file.features.end() && feature->span.begin < part.end; ++feature) {
      if (is_kept && !matters(feature->span)) dropped.push_back(feature->span);
    }
  }
  return dropped;
}

}  // namespace

logic::Spec joint_spec(const Catalog& catalog, const Configuration& configuration) {
  const Catalog::Contents& contents = catalog.contents();
  const syntax::File file = without(contents.file, text_left_out(contents.file, configuration));
  std::vector<Diagnostic> diagnostics;
  std::optional<logic::Spec> spec =
      check::check_share(file, contents.options, false, diagnostics).spec;
  if (!spec) {
    const auto error =
        std::ranges::find(diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
    throw InternalError("features that are sound together fail apart: " +
                        render(*error, contents.source));
  }
  spec->source = contents.source;
  return std::move(*spec);
}

}  // namespace vigil::features
