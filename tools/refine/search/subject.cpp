#include "vigil/refine/search/subject.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "vigil/refine/search/uses.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::refine::seek {
namespace {

/// The const as `--set` would give it.
check::Result check_with(const Question& question, const std::string& name, std::string digits,
                         std::optional<trace::TimeUnit> unit) {
  check::Options options = question.options;
  std::erase_if(options.settings, [&](const auto& setting) { return setting.first == name; });
  options.settings.emplace_back(name, digits.append(unit ? symbol(*unit) : ""));
  return check::check_spec(question.source, options);
}

logic::Spec spec_in(check::Result result) {
  if (result.spec) return std::move(*result.spec);
  throw Unsearchable("the specification has an error: " + result.diagnostics.back().message);
}

std::size_t constant_called(const logic::Spec& spec, const std::string& name) {
  auto found = std::ranges::find(spec.constants, name, &logic::Constant::name);
  if (found == spec.constants.end()) {
    found = std::ranges::find(spec.constants, trace::fold_name(name),
                              [](const auto& constant) { return trace::fold_name(constant.name); });
  }
  if (found == spec.constants.end())
    throw Unsearchable("there is no const " + trace::excerpt(name));
  return static_cast<std::size_t>(found - spec.constants.begin());
}

std::string digits_in(const logic::Constant& constant) {
  if (const auto* duration = std::get_if<trace::Duration>(&constant.value)) {
    return to_string(duration->amount);
  }
  const auto& literal = std::get<logic::Literal>(constant.value);
  if (const auto* whole = std::get_if<std::int64_t>(&literal)) return std::to_string(*whole);
  if (const auto* real = std::get_if<double>(&literal)) return fmt::format("{}", *real);
  throw Unsearchable("the const " + trace::excerpt(constant.name) + " is not a number");
}

/// Whole numbers come first, since an `f32` rounds none of them.
std::vector<std::string> stand_ins(const std::string& digits) {
  std::vector<std::string> values{"0", "1"};
  if (const std::optional<trace::Decimal> now = trace::parse_decimal(digits)) {
    constexpr Point kOne = trace::Decimal::kOne;
    const Point whole = now->billionths / kOne * kOne;
    for (const Point other : {whole, whole + kOne, whole - kOne, now->billionths,
                              now->billionths + 100, now->billionths - 100}) {
      values.push_back(to_string(trace::Decimal{other}));
    }
  }
  return values;
}

/// No interval may be reversed or empty.
void limit_to_interval(const logic::Interval& interval, logic::ConstantId id, Scale& scale) {
  if (!interval.upper) return;
  const bool is_open = interval.lower.open || interval.upper->open;
  const bool is_lower = interval.lower.constant == id;
  const bool is_upper = interval.upper->constant == id;
  const trace::Duration& mine = (is_lower ? interval.lower : *interval.upper).length;
  const trace::Duration& other = (is_lower ? *interval.upper : interval.lower).length;
  // The other bound in this one's unit. Each unit is a multiple of the smaller ones.
  const bool converts = mine.unit && other.unit;
  const Point from = converts ? nanoseconds_in(*other.unit) : 1;
  const Point to = converts ? nanoseconds_in(*mine.unit) : 1;
  const Point times = std::max<Point>(from / to, 1);
  const Point divisor = std::max<Point>(to / from, 1) * scale.step;
  const Point amount = is_lower && is_upper
                           ? 0
                           : std::min(other.amount.billionths, (Point{1} << 120) / times) * times;
  const Point floor = amount / divisor;
  const Point ceiling = (amount + divisor - 1) / divisor;
  if (is_upper) {
    scale.first = std::max(scale.first, is_open ? floor + 1 : ceiling);
  } else {
    scale.last = std::min(scale.last, is_open ? ceiling - 1 : floor);
    scale.has_last = true;
  }
}

/// Nine decimals, or seven for a percentage.
void limit_to_probability(Subject& subject, const logic::Spec& twin) {
  Scale& scale = subject.scale;
  constexpr Point kOne = trace::Decimal::kOne;
  const std::size_t id = index(subject.id);
  for (Use& use : subject.uses) {
    if (!use.is_probability) continue;
    const auto is_percent = [&](const logic::Spec& spec) {
      const auto amount = trace::parse_decimal(digits_in(spec.constants[id]));
      const auto& bound = spec.properties[use.property].probability;
      return amount && bound && amount->billionths != bound->billionths;
    };
    use.in_percent = is_percent(subject.spec) || is_percent(twin);
    const Point most = std::min(scale.last * scale.step, use.in_percent ? 100 * kOne : kOne);
    if (use.in_percent) scale.step = std::max<std::int64_t>(scale.step, 100);
    scale.last = most / scale.step;
    scale.has_last = true;
  }
}

}  // namespace

Subject subject_of(const Question& question) {
  Subject subject{spec_in(check::check_spec(question.source, question.options))};
  const std::size_t id = constant_called(subject.spec, question.constant);
  const logic::Constant constant = subject.spec.constants[id];
  const std::string digits = digits_in(constant);
  subject.id = static_cast<logic::ConstantId>(id);
  if (const auto* length = std::get_if<trace::Duration>(&constant.value))
    subject.unit = length->unit;

  const bool rounds = std::ranges::any_of(
      subject.spec.fields, [](const auto& field) { return field.request.single_precision; });
  std::vector<logic::Spec> twins;
  for (const std::string& value : stand_ins(digits)) {
    std::optional<logic::Spec> spec = check_with(question, constant.name, value, subject.unit).spec;
    if (spec && (twins.empty() || twins[0].constants[id].value != spec->constants[id].value)) {
      twins.push_back(std::move(*spec));
    }
    if (twins.size() == 2) break;
  }
  while (twins.size() < 2) twins.push_back(subject.spec);
  subject.spec = std::move(twins[0]);
  if (subject.spec.where &&
      reads_constant(subject.spec.graph, subject.spec.where->node, subject.id)) {
    throw Unsearchable("--where uses the const, so the rows would differ with its value");
  }

  for (std::size_t i = 0; i < subject.spec.properties.size(); ++i) {
    const std::string& name = subject.spec.properties[i].name;
    if (!question.only.empty() && std::ranges::count(question.only, name) == 0) continue;
    if (std::optional<Use> use = find_use(subject, twins[1], i)) {
      subject.uses.push_back(std::move(*use));
    } else {
      subject.others.push_back(i);
    }
  }
  if (subject.uses.empty()) {
    throw Unsearchable("no property uses the const " + trace::excerpt(constant.name));
  }
  subject.is_built_in = subject.is_built_in || subject.is_count || (rounds && subject.is_value);

  // Arithmetic on a number that is greater still could overflow, and infinity less itself is
  // missing.
  constexpr double kVast = 1e100;
  const bool is_probability = std::ranges::any_of(subject.uses, &Use::is_probability);
  subject.scale = subject.is_count                       ? Scale::of_decimals(trace::Decimal::kOne)
                  : subject.is_bound() || is_probability ? Scale::of_decimals(1)
                  : subject.is_computed                  ? Scale::of_numbers(kVast)
                                        : Scale::of_numbers(std::numeric_limits<double>::max());
  limit_to_probability(subject, twins[1]);
  for (const logic::IntervalId interval : subject.intervals) {
    limit_to_interval(subject.spec.graph[interval], subject.id, subject.scale);
  }
  subject.current =
      std::clamp(subject.scale.parse(digits).value_or(0), subject.scale.first, subject.scale.last);
  if (question.prepare) question.prepare(subject.spec);
  return subject;
}

logic::Spec spec_at(const Question& question, const Subject& subject, Point point) {
  logic::Spec spec = spec_in(check_with(question, subject.spec.constants[index(subject.id)].name,
                                        subject.scale.digits(point), subject.unit));
  if (question.prepare) question.prepare(spec);
  return spec;
}

}  // namespace vigil::refine::seek
