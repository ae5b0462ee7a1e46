#include "vigil/check/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "vigil/check/externs.h"
#include "vigil/check/intervals.h"
#include "vigil/check/layout.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/clock/zone.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using trace::ClockRequest;
using trace::FieldType;

struct TypeName {
  std::string_view name;
  FieldType type;
  Need need;
  std::int64_t least = INT64_MIN;
  std::int64_t most = INT64_MAX;
};

constexpr TypeName kTypes[] = {
    {"bool", FieldType::Bool, Need::Bool},
    {"int", FieldType::Int, Need::Number},
    {"float", FieldType::Float, Need::Number},
    {"number", FieldType::Number, Need::Number},
    {"string", FieldType::Text, Need::Text},
    {"enum", FieldType::Text, Need::Text},
    {"list", FieldType::List, Need::List},
    {"u8", FieldType::Int, Need::Number, 0, UINT8_MAX},
    {"u16", FieldType::Int, Need::Number, 0, UINT16_MAX},
    {"u32", FieldType::Int, Need::Number, 0, UINT32_MAX},
    {"u64", FieldType::Int, Need::Number, 0, INT64_MAX},
    {"i8", FieldType::Int, Need::Number, INT8_MIN, INT8_MAX},
    {"i16", FieldType::Int, Need::Number, INT16_MIN, INT16_MAX},
    {"i32", FieldType::Int, Need::Number, INT32_MIN, INT32_MAX},
    {"i64", FieldType::Int, Need::Number},
    {"f32", FieldType::Float, Need::Number},
    {"f64", FieldType::Float, Need::Number},
};

const TypeName& type_named(const syntax::Word& name) {
  std::vector<std::string> names;
  for (const TypeName& type : kTypes) {
    if (type.name == name.text) return type;
    names.emplace_back(type.name);
  }
  const std::optional<std::string> nearest = trace::nearest_name(name.text, names);
  fail(name.span, fmt::format("unknown type '{}'", name.text),
       nearest ? fmt::format("did you mean '{}'?", *nearest)
               : "the types are bool, int, float, number, string, list, enum(...), u8 to u64, i8 "
                 "to i64, f32 and f64");
}

void read_type(const syntax::Field& declared, std::size_t index, Environment& environment) {
  if (!declared.type) return;
  const TypeName& type = type_named(*declared.type);
  trace::FieldRequest& request = environment.symbols.fields[index].request;
  request.type = type.type;
  request.least = type.least;
  request.most = type.most;
  request.single_precision = type.name == "f32";
  for (const syntax::Word& choice : declared.choices) {
    if (std::ranges::count(request.choices, choice.text) > 0) {
      fail(choice.span, fmt::format("'{}' is listed twice", choice.text));
    }
    request.choices.push_back(choice.text);
  }
  environment.kinds.require(environment.kinds.field(index, request.name), type.need,
                            declared.type->span, true);
}

ClockRequest declared_clock(const std::vector<syntax::Clock>& clocks) {
  ClockRequest clock;
  if (clocks.empty()) return clock;
  const syntax::Clock& declared = clocks.front();
  if (clocks.size() > 1) {
    fail(clocks[1].span, "the clock is declared twice", "",
         {{declared.span, "it is first declared here"}});
  }
  if (declared.rows && (declared.unit || declared.format || declared.zone)) {
    fail(declared.span, "'time rows' counts rows, so it has no unit, format or zone",
         "for a field of that name, write `rows`");
  }
  if (declared.unit && declared.format) {
    fail(declared.span, "a clock has a unit or a format, not both");
  }
  if (declared.format && declared.format->text.empty()) {
    fail(declared.format->span, "the format is empty");
  }
  for (const syntax::Word& field : declared.fields) clock.fields.push_back(field.text);
  if (declared.rows) clock.source = ClockRequest::Source::Rows;
  if (!clock.fields.empty()) clock.source = ClockRequest::Source::Fields;
  clock.unit = declared.unit;
  if (declared.format) clock.format = declared.format->text;
  if (declared.zone) {
    clock.zone = declared.zone->text;
    if (const auto fault = trace::fault_in_zone(clock.zone)) fail(declared.zone->span, *fault);
  }
  return clock;
}

ClockRequest clock_of(const syntax::File& file, const Options& options) {
  ClockRequest clock = declared_clock(file.clocks);
  if (options.time == "") fail(std::nullopt, "--time needs the name of a field, or 'rows'");
  if (options.time == "rows") {
    clock = {.source = ClockRequest::Source::Rows};
  } else if (options.time) {
    // A unit or format that was declared for one field says nothing of another.
    const bool same = clock.fields.size() == 1 &&
                      trace::fold_name(clock.fields[0]) == trace::fold_name(*options.time);
    if (!same && !clock.fields.empty()) clock = {.zone = clock.zone};
    clock.source = ClockRequest::Source::Fields;
    clock.fields = {*options.time};
  }
  if (options.time_unit) {
    if (clock.source == ClockRequest::Source::Rows) {
      fail(std::nullopt, "--time-unit does not apply to a clock that counts rows");
    }
    clock.unit = options.time_unit;
  }
  return clock;
}

std::optional<logic::Interval> period_of(const syntax::File& file, const Symbols& symbols) {
  if (file.periods.empty()) return std::nullopt;
  if (file.periods.size() > 1) {
    fail(file.periods[1].span, "the period is declared twice", "",
         {{file.periods[0].span, "it is first declared here"}});
  }
  const logic::Interval period = interval_of(file.periods[0], symbols);
  if (period.lower.length.amount.billionths == 0) {
    fail(period.span, "the period must be more than 0", "leave it out if rows may share a time");
  }
  return period;
}

bool wraps(const ClockRequest& clock, const syntax::File& file) {
  if (clock.source == ClockRequest::Source::Rows || clock.fields.size() > 1) return false;
  const std::string name = clock.fields.empty() ? "time" : trace::fold_name(clock.fields[0]);
  return std::ranges::any_of(file.fields, [&](const syntax::Field& field) {
    return field.type && field.type->text == "u32" && trace::fold_name(field.name.text) == name;
  });
}

std::optional<syntax::Word> event_of(const syntax::File& file, const Options& options) {
  if (file.events.size() > 1) {
    fail(file.events[1].span, "the event field is declared twice", "",
         {{file.events[0].span, "it is first declared here"}});
  }
  if (options.event == "") fail(std::nullopt, "--event needs the name of a field");
  if (options.event) return syntax::Word{*options.event, {}};
  if (file.events.empty()) return std::nullopt;
  return file.events.front();
}

Diagnostic unknown_setting(const std::string& name, const Symbols& symbols) {
  const auto nearest = trace::nearest_name(name, symbols.names_of_constants());
  return error_at(std::nullopt,
                  fmt::format("--set {0}: the specification has no const '{0}'", name),
                  nearest ? fmt::format("did you mean '{}'?", *nearest)
                          : fmt::format("declare it with a default: 'const {} = ...;'", name));
}

void apply_setting(const std::string& name, const std::string& text, Environment& environment) {
  Symbols& symbols = environment.symbols;
  const std::optional<Symbol> symbol = symbols.find({name, {}});
  const auto is_claim = [](const syntax::Property& property) {
    return std::holds_alternative<syntax::Claim>(property.body);
  };
  std::vector<std::size_t> named = symbols.inner_constants(name);
  if (symbol && symbol->kind == Symbol::Kind::Constant) named.push_back(symbol->index);
  for (const std::size_t index : named) {
    symbols.constants[index] = overridden(symbols.constants[index], name, text);
  }
  if (!symbol && std::ranges::any_of(environment.file.properties, is_claim)) {
    symbols.offer(name, text);
  } else if (named.empty()) {
    environment.idle_settings.push_back(unknown_setting(name, symbols));
  }
}

void read_property_names(Environment& environment) {
  std::vector<Diagnostic>& diagnostics = environment.diagnostics;
  for (const syntax::Property& property : environment.file.properties) {
    if (!property.name) continue;
    const auto& [name, span] = *property.name;
    if (name.empty()) diagnostics.push_back(error_at(span, "a property's name cannot be empty"));
    if (const auto [first, is_new] = environment.properties.try_emplace(name, &property); !is_new) {
      diagnostics.push_back(error_at(span, fmt::format("two properties are named '{}'", name)));
      diagnostics.back().notes.push_back({first->second->name->span, "the first is here"});
    }
  }
}

}  // namespace

Environment read_declarations(const syntax::File& file, const Options& options,
                              std::vector<Diagnostic>& diagnostics) {
  Environment environment{file, diagnostics, Symbols(file, diagnostics)};
  Symbols& symbols = environment.symbols;
  for (std::size_t i = 0; i < file.fields.size(); ++i) {
    attempt(diagnostics, [&] { read_type(file.fields[i], i, environment); });
  }
  for (const syntax::Definition& constant : file.constants) {
    attempt(diagnostics, [&] { symbols.constants.push_back(constant_of(constant)); });
  }
  if (symbols.constants.size() == file.constants.size()) {
    for (const auto& setting : options.settings) {
      attempt(diagnostics, [&] { apply_setting(setting.first, setting.second, environment); });
    }
    attempt(diagnostics, [&] { environment.period = period_of(file, symbols); });
  }
  attempt(diagnostics, [&] { environment.clock = clock_of(file, options); });
  environment.clock_wraps = wraps(environment.clock, file);
  attempt(diagnostics, [&] { environment.event = event_of(file, options); });
  attempt(diagnostics, [&] { environment.layout = declared_layout(file); });
  read_property_names(environment);
  environment.externs = read_externs(file, diagnostics);
  environment.allow_python = options.allow_python;
  if (!options.allow_python && !file.imports.empty()) {
    diagnostics.push_back(python_is_off(file.imports.front().span));
  }
  return environment;
}

void check_settings_are_used(Environment& environment) {
  for (const std::string& name : environment.symbols.names_on_offer()) {
    if (!environment.symbols.inner_constants(name).empty()) continue;
    environment.idle_settings.push_back(unknown_setting(name, environment.symbols));
  }
}

}  // namespace vigil::check
