#include "vigil/check/check.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "vigil/check/declarations.h"
#include "vigil/check/lowering.h"
#include "vigil/check/properties.h"
#include "vigil/check/stages.h"
#include "vigil/check/where.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/encoding.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

bool uses_time(const logic::Spec& spec) {
  if (spec.graph.intervals().size() > 1) return true;
  for (std::size_t i = 0; i < spec.graph.size(); ++i) {
    if (spec.graph[static_cast<logic::NodeId>(i)].op == logic::Op::TimeLeft) return true;
  }
  return false;
}

/// See Note [Two passes]. Goes in the order of the text, so that the later of two uses is blamed.
void draft(Environment& environment, const LowerMore& more) {
  const syntax::File& file = environment.file;
  Lowering lowering(environment, Lowering::Pass::Draft);
  std::size_t next_let = 0;
  const auto lower_lets_before = [&](std::uint32_t offset) {
    for (; next_let < file.lets.size() && file.lets[next_let].name.span.begin < offset;
         ++next_let) {
      attempt(environment.diagnostics, [&] { lowering.let(next_let, {}); });
    }
  };
  for (const syntax::Property& property : file.properties) {
    lower_lets_before(property.span.begin);
    attempt(environment.diagnostics, [&] { lower_property(property, lowering); });
  }
  lower_lets_before(UINT32_MAX);
  if (more) more(lowering);
  if (environment.where) {
    attempt(environment.diagnostics, [&] { lower_where(*environment.where, lowering); });
  }
  lowering.settle_keys();
  if (!has_error(environment.diagnostics)) check_settings_are_used(environment);
}

logic::Spec build(Environment& environment, const LowerMore& more) {
  const syntax::File& file = environment.file;
  Lowering lowering(environment, Lowering::Pass::Final);
  std::vector<logic::Property> properties;
  for (const syntax::Property& property : file.properties) {
    attempt(environment.diagnostics,
            [&] { properties.push_back(lower_property(property, lowering)); });
  }
  if (more) more(lowering);
  std::optional<logic::Condition> where;
  if (environment.where) {
    attempt(environment.diagnostics, [&] { where = lower_where(*environment.where, lowering); });
  }
  logic::Spec spec = std::move(lowering).finish();
  spec.where = std::move(where);
  spec.layout = environment.layout;
  spec.properties = std::move(properties);
  const std::vector<std::string>& names = environment.symbols.names_of_constants();
  for (std::size_t i = 0; i < names.size(); ++i) {
    spec.constants.push_back({names[i], environment.symbols.constants[i].value});
  }
  for (const syntax::Word& statement : file.imports) {
    spec.imports.push_back({statement.text, statement.span});
  }
  spec.clock = environment.clock;
  spec.period = environment.period;
  spec.clock_wraps = environment.clock_wraps;
  spec.clock.needed = uses_time(spec);
  return spec;
}

std::optional<logic::Spec> compile(Source& source, const Options& options,
                                   std::vector<Diagnostic>& diagnostics) {
  if (std::optional<Diagnostic> remark = syntax::decode(source)) {
    diagnostics.push_back(std::move(*remark));
    if (has_error(diagnostics)) return std::nullopt;
  }
  const syntax::Layout layout = layout_of(source, options);
  std::optional<syntax::File> file = syntax::parse(source, layout, diagnostics);
  if (!file) return std::nullopt;
  return check_file(*file, source, layout, options, diagnostics);
}

}  // namespace

bool has_error(const std::vector<Diagnostic>& diagnostics) {
  return std::ranges::count(diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity) > 0;
}

syntax::Layout layout_of(const Source& source, const Options& options) {
  if (options.bare) return syntax::Layout::Bare;
  return trace::fold_name(source.name).ends_with(".partrap") ? syntax::Layout::Entries
                                                             : syntax::Layout::Declarations;
}

std::optional<logic::Spec> check_file(syntax::File& file, Source& source, syntax::Layout layout,
                                      const Options& options, std::vector<Diagnostic>& diagnostics,
                                      const LowerMore& more) {
  std::optional<syntax::Expr> where;
  if (options.where) where = parse_where(*options.where, source, file, diagnostics);

  if (!check_feature_names(file, diagnostics)) return std::nullopt;
  // The features that are not chosen are checked too, and a `--set` may be for one of them.
  const bool is_cut = !options.features.empty();
  if (is_cut) {
    const Share whole = check_share(file, options, true, diagnostics);
    diagnostics.insert(diagnostics.end(), whole.idle_settings.begin(), whole.idle_settings.end());
    attempt(diagnostics, [&] { file = with_features(file, options.features); });
    if (has_error(diagnostics)) return std::nullopt;
  }

  Environment environment = read_declarations(file, options, diagnostics);
  const auto report_idle_settings = [&] {
    if (!is_cut) std::ranges::move(environment.idle_settings, std::back_inserter(diagnostics));
    environment.idle_settings.clear();
  };
  report_idle_settings();
  environment.where = std::move(where);
  environment.clock.assumes_seconds = layout == syntax::Layout::Entries;
  if (!has_error(diagnostics)) terms_of_features(environment);
  if (file.properties.empty() && is_cut) {
    diagnostics.push_back(error_at(std::nullopt, "--features: these have no requirements"));
  } else if (file.properties.empty() && !more &&
             (file.features.empty() || !has_error(diagnostics))) {
    diagnostics.push_back(error_at(Span{}, "the specification has no properties",
                                   layout == syntax::Layout::Entries
                                       ? "add one, such as 'Quiet : absence_of Error'"
                                       : "add one, such as 'formula Positive: always (x > 0);'"));
  }
  if (has_error(diagnostics)) return std::nullopt;
  draft(environment, more);
  report_idle_settings();
  if (has_error(diagnostics)) return std::nullopt;
  logic::Spec spec = build(environment, more);
  if (has_error(diagnostics)) return std::nullopt;
  spec.source = source;
  return spec;
}

Share check_share(const syntax::File& file, const Options& options, bool with_terms,
                  std::vector<Diagnostic>& diagnostics) {
  Share share;
  if (!check_feature_names(file, diagnostics)) return share;
  Environment environment = read_declarations(file, options, diagnostics);
  if (has_error(diagnostics)) return share;
  draft(environment, {});
  if (with_terms) share.features = terms_of_features(environment);
  if (has_error(diagnostics)) return share;
  share.idle_settings = std::move(environment.idle_settings);
  logic::Spec spec = build(environment, {});
  if (!has_error(diagnostics)) share.spec = std::move(spec);
  return share;
}

void sort_and_merge(std::vector<Diagnostic>& diagnostics) {
  const auto key = [](const Diagnostic& diagnostic) {
    return std::tuple<std::uint32_t, const std::string&>(diagnostic.span.value_or(Span{}).begin,
                                                         diagnostic.message);
  };
  std::ranges::sort(diagnostics, {}, key);
  const auto repeats = std::ranges::unique(diagnostics, {}, key);
  diagnostics.erase(repeats.begin(), repeats.end());
}

Result check_spec(Source source, const Options& options) {
  Result result{std::nullopt, std::move(source), {}};
  result.spec = compile(result.source, options, result.diagnostics);
  sort_and_merge(result.diagnostics);
  return result;
}

}  // namespace vigil::check
