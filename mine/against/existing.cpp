#include "vigil/against/existing.h"

#include <algorithm>
#include <utility>

#include "vigil/check/stages.h"
#include "vigil/syntax/encoding.h"
#include "vigil/syntax/features.h"
#include "vigil/syntax/parse.h"

namespace vigil::against {
namespace {

void note_declarations(const syntax::File& file, Existing& existing) {
  existing.declares_clock = !file.clocks.empty();
  existing.declares_lines = !file.lines.empty();
  if (!file.events.empty()) existing.event = file.events.front().text;
  for (const syntax::Field& field : file.fields) existing.fields.push_back(field.name.text);
  for (const auto* definitions : {&file.constants, &file.lets}) {
    for (const syntax::Definition& each : *definitions) {
      if (syntax::feature_at(file, each.name.span) != nullptr) continue;
      existing.definitions.push_back(each.name.text);
    }
  }
}

std::optional<Existing> existing_in(Source& source, const check::Options& options,
                                    std::vector<Diagnostic>& diagnostics) {
  if (std::optional<Diagnostic> remark = syntax::decode(source)) {
    diagnostics.push_back(std::move(*remark));
    if (check::has_error(diagnostics)) return std::nullopt;
  }
  const syntax::Layout layout = check::layout_of(source, options);
  std::optional<syntax::File> file = syntax::parse(source, layout, diagnostics);
  if (!file) return std::nullopt;
  Existing existing;
  existing.source = source;  // Before `--where` is appended to it.
  existing.options = options;
  note_declarations(*file, existing);
  std::optional<logic::Spec> spec =
      check::check_file(*file, source, layout, options, diagnostics, [](check::Lowering&) {});
  if (!spec) return std::nullopt;
  existing.spec = std::move(*spec);
  return existing;
}

}  // namespace

bool Existing::reads_default_event() const {
  // No other field has a fallback.
  return std::ranges::any_of(
      spec.fields, [](const logic::Field& field) { return !field.request.fallback.empty(); });
}

Read read_existing(Source source, const check::Options& options) {
  Read read{std::nullopt, std::move(source), {}};
  read.existing = existing_in(read.source, options, read.diagnostics);
  check::sort_and_merge(read.diagnostics);
  return read;
}

}  // namespace vigil::against
