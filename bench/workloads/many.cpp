#include "workloads/many.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "workloads/dice.h"

namespace vigil::bench {
namespace {

constexpr int kFields = 10;

/// Where the field `trigger` is `value`, the field `subject` reaches `least` within `bound`.
struct Rule {
  bool looks_ahead;
  int trigger;
  int value;
  int subject;
  int least;
  int bound;
};

Rule rule_of(int number) {
  const int round = number / kFields;
  const int trigger = number % kFields;
  return {.looks_ahead = (number + round) % 2 == 0,
          .trigger = trigger,
          .value = number,
          .subject = (trigger + 1 + round % (kFields - 1)) % kFields,
          .least = 50 + round,
          .bound = 12 + number % 7};
}

using Fields = std::array<std::int8_t, kFields>;

bool is_met(const Rule& rule, const std::vector<Fields>& rows, std::int64_t row) {
  for (int distance = 0; distance <= rule.bound; ++distance) {
    const std::int64_t other = rule.looks_ahead ? row + distance : row - distance;
    if (other < 0 || other >= std::ssize(rows)) break;
    if (rows[other][rule.subject] >= rule.least) return true;
  }
  return false;
}

}  // namespace

std::string many_spec(int properties) {
  std::string spec;
  for (int number = 0; number < properties; ++number) {
    const Rule rule = rule_of(number);
    spec += fmt::format("formula P{}: always (f{} = {} -> {}[0, {}] f{} >= {});\n", number,
                        rule.trigger, rule.value, rule.looks_ahead ? "eventually" : "once",
                        rule.bound, rule.subject, rule.least);
  }
  return spec;
}

std::string one_over_all_fields() {
  std::string tests;
  for (int field = 2; field < kFields; ++field) tests += fmt::format(" and f{} >= 0", field);
  std::string spec = many_spec(1);
  return spec.insert(spec.find(" ->"), tests);
}

Answer write_many(Output& output, std::int64_t rows) {
  std::string line = "time";
  for (int field = 0; field < kFields; ++field) line += fmt::format(",f{}", field);
  output.write(line + '\n');

  Dice dice;
  std::vector<Fields> table(rows);
  for (std::int64_t time = 0; time < rows; ++time) {
    line = fmt::format_int(time).c_str();
    for (std::int8_t& value : table[time]) {
      value = static_cast<std::int8_t>(dice.between(0, kManyProperties - 1));
      line += ',';
      if (value >= 10) line += static_cast<char>('0' + value / 10);
      line += static_cast<char>('0' + value % 10);
    }
    output.write(line += '\n');
  }

  // A value can trigger only the rule of that number.
  Answer answer{rows, std::vector<std::int64_t>(kManyProperties)};
  for (std::int64_t row = 0; row < rows; ++row) {
    for (int field = 0; field < kFields; ++field) {
      const Rule rule = rule_of(table[row][field]);
      if (rule.trigger == field && !is_met(rule, table, row)) ++answer.violations[rule.value];
    }
  }
  return answer;
}

}  // namespace vigil::bench
