#include "vigil/refine/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "vigil/refine/uses.h"
#include "vigil/refine/written.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"

namespace vigil::refine {
namespace {

bool lies_in(Span inner, Span outer) {
  return inner.begin >= outer.begin && inner.end <= outer.end;
}

/// The numbers within `span`, in order.
std::vector<Span> numbers_in(const syntax::File& file, Span span) {
  std::vector<Span> numbers;
  auto token = std::ranges::partition_point(
      file.tokens, [&](const syntax::Token& earlier) { return earlier.span.begin < span.begin; });
  for (; token != file.tokens.end() && token->span.begin < span.end; ++token) {
    if (token->kind == syntax::Token::Kind::Number) numbers.push_back(token->span);
  }
  return numbers;
}

/// `0,95` is two tokens.
Span span_of_digits(const syntax::File& file, Span literal) {
  return {literal.begin, numbers_in(file, literal).back().end};
}

std::string digits_of_number(const logic::Literal& number) {
  if (const auto* whole = std::get_if<std::int64_t>(&number)) return std::to_string(*whole);
  const auto* real = std::get_if<double>(&number);
  return real != nullptr ? fmt::format("{}", *real) : "";
}

class ParameterList {
 public:
  ParameterList(const Written& written, const check::Options& options)
      : written_(written), file_(written.file), options_(options) {}

  void note(const Use& use, std::size_t property) {
    if (use.repeats && !use.is_const) {
      echo(use);
      return;
    }
    Parameter* parameter = find(use);
    if (parameter == nullptr) parameter = use.is_const ? add_const(use) : add_literal(use);
    if (parameter == nullptr) return;
    std::vector<std::size_t>& properties = parameter->properties;
    if (properties.empty() || properties.back() != property) properties.push_back(property);
  }

  Parameter* find(const Use& use) {
    const auto found = std::ranges::find_if(list_, [&](const Parameter& known) {
      return known.is_const == use.is_const &&
             (use.is_const ? known.id == use.text : known.span.begin == use.span.begin);
    });
    return found == list_.end() ? nullptr : &*found;
  }

  std::vector<Parameter> finish() && {
    std::ranges::sort(list_, {},
                      [](const Parameter& one) { return std::pair(one.span.begin, one.id); });
    std::map<std::string, int> seen;
    for (Parameter& parameter : list_) {
      if (const int count = ++seen[parameter.id]; count > 1) {
        parameter.id += fmt::format("#{}", count);
      }
    }
    return std::move(list_);
  }

 private:
  [[nodiscard]] Parameter sketch(const Use& use) const {
    return {.id = use.text,
            .is_const = use.is_const,
            .role = use.role,
            .value = use.text,
            .unit = use.unit,
            .use = use.context,
            .context = syntax::one_line(file_, use.context)};
  }

  Parameter* add_const(const Use& use) {
    const std::vector<logic::Constant>& constants = written_.spec.constants;
    const auto constant = std::ranges::find(constants, use.text, &logic::Constant::name);
    Parameter parameter = sketch(use);
    if (const auto* duration = std::get_if<trace::Duration>(&constant->value)) {
      parameter.value = to_string(duration->amount);
      if (duration->unit) parameter.unit = symbol(*duration->unit);
    } else {
      parameter.value = digits_of_number(std::get<logic::Literal>(constant->value));
      if (parameter.value.empty()) return nullptr;
    }
    parameter.is_set = std::ranges::any_of(options_.settings, [&](const auto& setting) {
      const bool names_another =
          setting.first != use.text &&
          std::ranges::count(constants, setting.first, &logic::Constant::name) > 0;
      // A feature's const is also set by its name alone.
      const std::string folded = trace::fold_name(setting.first);
      const std::string own = trace::fold_name(use.text);
      return !names_another && (own == folded || own.ends_with("." + folded));
    });
    if (const auto place = static_cast<std::size_t>(constant - constants.begin());
        place < file_.constants.size()) {
      const syntax::Expr& literal = ungrouped(file_.constants[place].value);
      parameter.span = span_of_digits(file_, literal.span);
      parameter.with_unit = literal.unit ? literal.span : parameter.span;
      if (!parameter.is_set && !is_hexadecimal(literal.text)) parameter.value = literal.text;
    }
    return &list_.emplace_back(std::move(parameter));
  }

  Parameter* add_literal(const Use& use) {
    if (use.is_incidental) return nullptr;
    Parameter parameter = sketch(use);
    parameter.span = span_of_digits(file_, use.span);
    parameter.with_unit = use.has_unit ? use.span : parameter.span;
    parameter.id = use.is_whole_let ? use.let : owner_of(use) + ":" + use.text;
    if (is_hexadecimal(use.text)) {
      parameter.value = std::to_string(std::stoll(use.text, nullptr, 16));
    }
    return &list_.emplace_back(std::move(parameter));
  }

  static bool is_hexadecimal(const std::string& digits) {
    return digits.find_first_of("xX") != std::string::npos;
  }

  [[nodiscard]] std::string owner_of(const Use& use) const {
    if (!use.let.empty()) return use.let;
    // `per ... idle` stands before the property's span.
    const auto owner = std::ranges::partition_point(
        file_.properties, [&](const auto& earlier) { return earlier.span.end <= use.span.begin; });
    return written_.spec.properties[static_cast<std::size_t>(owner - file_.properties.begin())]
        .name;
  }

  /// The closing condition means what the first does, so their numbers pair off.
  void echo(const Use& use) {
    for (Parameter& first : list_) {
      if (first.is_const || !first.echoes.empty() || first.value != use.text ||
          !lies_in(first.span, *use.repeats)) {
        continue;
      }
      first.echoes.push_back(span_of_digits(file_, use.span));
      return;
    }
  }

  const Written& written_;
  const syntax::File& file_;
  const check::Options& options_;
  std::vector<Parameter> list_;
};

/// The echoes come later in the text, so they are replaced first.
std::string replaced_throughout(std::string_view text, const Parameter& parameter, Span first,
                                std::string_view words) {
  std::string result(text);
  const std::uint32_t unit = first.end - parameter.span.end;
  for (const Span echo : std::views::reverse(parameter.echoes)) {
    result.replace(echo.begin, echo.end - echo.begin + unit, words);
  }
  return result.replace(first.begin, first.end - first.begin, words);
}

}  // namespace

std::string_view name_of(Role role) {
  switch (role) {
    case Role::TimeBound: return "time bound";
    case Role::Threshold: return "threshold";
    case Role::Count: return "count";
    case Role::Probability: return "probability";
    case Role::Operand: break;
  }
  return "number";
}

std::vector<Parameter> parameters_of(const Source& source, const check::Options& options) {
  const std::optional<Written> written = written_in(source, options);
  if (!written) return {};
  const std::vector<std::string> constants = written->constants();
  const syntax::File& file = written->file;
  ParameterList list(*written, options);
  for (std::size_t i = 0; i < file.properties.size(); ++i) {
    for (const Use& use : uses_in(file.properties[i], file, constants)) list.note(use, i);
  }
  if (written->where) {
    for (const Use& use : uses_in(*written->where, file, constants)) {
      if (Parameter* parameter = list.find(use)) parameter->chooses_rows = true;
    }
  }
  return std::move(list).finish();
}

std::string with_value(std::string_view text, const Parameter& parameter, std::string_view digits) {
  const Span span = parameter.span;
  if (span.begin == span.end) return std::string(text);
  std::string written(digits);
  if (text.substr(span.begin, span.end - span.begin).find(',') != std::string_view::npos) {
    std::ranges::replace(written, '.', ',');
  }
  return replaced_throughout(text, parameter, span, written);
}

Named as_constant(std::string_view text, const Parameter& parameter) {
  if (parameter.is_const) return {std::string(text), parameter.id};
  std::string name = "refined";
  for (const std::string folded = trace::fold_name(text); folded.find(name) != std::string::npos;) {
    name += 'x';
  }
  const bool has_unit = parameter.with_unit.end > parameter.span.end;
  return {fmt::format("const {} = {}{}; {}", name, parameter.value, has_unit ? parameter.unit : "",
                      replaced_throughout(text, parameter, parameter.with_unit, " " + name + " ")),
          name};
}

}  // namespace vigil::refine
