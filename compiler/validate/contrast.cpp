#include "vigil/validate/contrast.h"

#include <algorithm>
#include <array>
#include <utility>

#include "vigil/monitor/key_text.h"
#include "vigil/validate/outcome.h"
#include "vigil/validate/shrink.h"

namespace vigil::validate {
namespace {

using logic::Kind;

/// One of a few values of the function's kind, which the arguments pick.
Callable stand_in(const logic::Function& function) {
  return [count = function.parameters.size(), kind = function.result, type = function.result_type](
             const Value* arguments, Value& result, Answer& /*answer*/) {
    static constexpr std::array<Value, 4> kNumbers{0, 1, 2, 1000};
    static constexpr std::array<Value, 2> kTexts{"a", "b"};
    std::array<char, 256> buffer{};
    KeyText text(buffer.data(), buffer.size());
    text.write(Value::list(arguments, count));
    std::size_t hash = 0;
    for (const char c : buffer) hash = (hash * 31 + static_cast<unsigned char>(c)) % 65'521;
    result = kind == Kind::Bool   ? Value(hash % 2 == 1)
             : kind == Kind::Text ? kTexts[hash % 2]
             : kind == Kind::List ? Value::list(kNumbers.data(), hash % 4)
                                  : kNumbers[hash % 4];
    return convert_result(type, result);
  };
}

/// The user's functions may have effects, or no code yet, so they are not called on made-up rows.
logic::Spec for_made_up_rows(logic::Spec spec) {
  spec.where.reset();
  for (logic::Function& function : spec.functions) function.code = stand_in(function);
  return spec;
}

pipeline::Checker compile(automata::Module module) {
  module.spec = for_made_up_rows(std::move(module.spec));
  return pipeline::compile(std::move(module), {.input_bytes = 0, .passes = passes::Pipeline()});
}

}  // namespace

automata::Detail detail_of(const automata::Module& module, std::size_t property) {
  const bool counts = module.spec.properties[property].probability.has_value();
  return counts ? std::max(module.detail, automata::Detail::Count) : module.detail;
}

Contrast::Contrast(const automata::Module& input, const automata::Module& output)
    : input_(input),
      spec_(for_made_up_rows(output.spec)),
      traces_(spec_),
      before_(compile(input)),
      after_(compile(output)) {}

std::optional<std::vector<Difference>> Contrast::differences(const Rows& rows) const {
  const std::string text = traces_.sheet().text_of(rows);
  const auto before = outcomes_of(before_, traces_.sheet(), text);
  const auto after = outcomes_of(after_, traces_.sheet(), text);
  if (!before) return std::nullopt;
  std::vector<Difference> found;
  for (std::size_t i = 0; i < before->size(); ++i) {
    for (const Ending ending : {Ending::Closed, Ending::Best, Ending::Worst}) {
      const auto words = [&](const std::vector<Outcome>& outcomes) {
        return words_for(outcomes[i][static_cast<std::size_t>(ending)], ending,
                         detail_of(input_, i));
      };
      Difference difference{i, ending, words(*before), after ? words(*after) : "an error"};
      if (difference.input != difference.output) found.push_back(std::move(difference));
    }
  }
  return found;
}

std::optional<Difference> Contrast::difference_in(const Rows& rows, std::size_t property) const {
  for (Difference& difference : differences(rows).value_or(std::vector<Difference>())) {
    if (difference.property == property) return std::move(difference);
  }
  return std::nullopt;
}

Difference Contrast::shrink(Rows& rows, std::size_t property) const {
  // Each try reads the whole trace, so one that must stay long is not shrunk all the way.
  std::int64_t rows_to_read = 2'000'000;
  const auto differs = [&] {
    rows_to_read -= std::ssize(rows);
    return rows_to_read > 0 && difference_in(rows, property).has_value();
  };
  const auto attempt = [&](std::size_t begin, std::size_t end, const auto& change) {
    if (rows_to_read <= 0) return;
    Rows before = rows;
    std::for_each(rows.begin() + begin, rows.begin() + end, change);
    if (!differs()) rows = std::move(before);
  };
  for (std::size_t size = SIZE_MAX; rows.size() < size;) {
    size = rows.size();
    validate::shrink(rows, differs);
    for (std::size_t column = 0; column < traces_.sheet().columns().size(); ++column) {
      const Cell& plain = traces_.plainest(column);
      const auto make_plain = [&](Row& row) { row.cells[column] = plain; };
      attempt(0, rows.size(), make_plain);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].cells[column] != plain) attempt(i, i + 1, make_plain);
      }
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const trace::Int128 gap = rows[i].time.billionths - (i > 0 ? rows[i - 1].time.billionths : 0);
    if (gap > 0) attempt(i, rows.size(), [&](Row& row) { row.time.billionths -= gap; });
  }
  return difference_in(rows, property).value();
}

}  // namespace vigil::validate
