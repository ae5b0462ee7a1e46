#include "vigil/validate/generalise.h"

#include <algorithm>
#include <tuple>

#include "vigil/validate/interpreter.h"

namespace vigil::validate {
namespace {

using automata::Sort;
using trace::Int128;

/// A number that is surely greater than another comes after it.
void sort_by_size(std::vector<Number>& numbers) {
  std::map<Number, std::tuple<std::int64_t, Int128, std::size_t>> ranks;
  for (const Number& number : numbers) {
    std::int64_t weight = 0;
    for (const auto& [name, times] : number.multiples) weight += times;
    ranks.emplace(number, std::tuple(weight, number.constant, ranks.size()));
  }
  std::ranges::sort(numbers, {}, [&](const Number& number) { return ranks.at(number); });
}

void generalise_sort(const std::vector<Number*>& places, Sort sort, std::int64_t exact,
                     int& unknowns) {
  std::vector<Number> numbers;
  for (const Number* place : places) {
    const Int128 constant = place->constant;
    if (place->is_constant() && (constant == kNoRow || (constant >= -1 && constant <= exact))) {
      continue;
    }
    if (sort == Sort::Row && (constant > kNoRow / 4 || constant < -kNoRow / 4)) {
      throw Undecided("arithmetic on rows");
    }
    if (std::ranges::find(numbers, *place) == numbers.end()) numbers.push_back(*place);
  }
  // Each row or time is written as the one before it and a gap.
  const bool chains = sort != Sort::Count;
  if (chains) sort_by_size(numbers);
  std::map<Number, Number> renamed;
  Number before;
  for (const Number& number : numbers) {
    Number general = Number::unknown(unknowns++);
    if (const std::optional<Int128> gap = (number - before).least(); gap >= 0) {
      general.constant = std::min<Int128>(*gap, chains ? 1 : exact);
      if (renamed.contains(before)) general.add(renamed[before], 1);
      if (chains) before = number;
    } else {
      general.add(Number::unknown(unknowns++), -1);
    }
    renamed[number] = general;
  }
  for (Number* place : places) {
    if (const auto found = renamed.find(*place); found != renamed.end()) *place = found->second;
  }
}

}  // namespace

int generalise(const Places& places, std::int64_t greatest_count) {
  int unknowns = 0;
  for (const auto& [sort, numbers] : places) {
    if (sort == Sort::Flag) continue;
    generalise_sort(numbers, sort, sort == Sort::Count ? greatest_count : 0, unknowns);
  }
  return unknowns;
}

}  // namespace vigil::validate
