#include <cstdint>
#include <string>
#include <utility>

#include "support/spec_grammars.h"

namespace vigil::testing {
namespace {

/// In halves of a time unit. Most are short; the others lie about the borders of 64-row words.
std::int64_t random_bound(Random& random) {
  if (random.one_in(4)) return 2 * random.pick({31, 62, 63, 64, 65, 70, 127, 128, 129, 200, 300});
  if (random.one_in(8)) return random.between(0, 20);
  return 2 * random.pick({0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 10, 17});
}

std::string spell(std::int64_t halves) {
  return std::to_string(halves / 2) + (halves % 2 == 0 ? "" : ".5");
}

std::pair<std::string, std::string> random_bounds(Random& random) {
  if (random.one_in(10)) return {random.pick({"0", "near"}), random.pick({"near", "far"})};
  const std::int64_t lower = random.one_in(2) ? 0 : random_bound(random);
  return {spell(lower), spell(lower + random_bound(random))};
}

std::string random_interval(Random& random) {
  const auto [lower, upper] = random_bounds(random);
  const std::string opening = random.one_in(4) ? "(" : "[";
  if (random.one_in(6)) return opening + lower + ", inf)";
  if (lower == upper) return "[" + lower + ", " + upper + "]";
  return opening + lower + ", " + upper + (random.one_in(4) ? ")" : "]");
}

std::string random_time(Random& random) {
  if (random.one_in(3)) return "";
  const auto [lower, upper] = random_bounds(random);
  const std::string unit =
      upper != "near" && upper != "far" && random.one_in(2) ? " time units" : "";
  return random.pick({" within " + upper + unit, " after " + upper + unit,
                      " between " + lower + " and " + upper + unit});
}

}  // namespace

Grammar timing_grammar() {
  Grammar grammar;
  grammar.compute("in",
                  [](Random& random) { return random.one_in(3) ? "" : random_interval(random); });
  grammar.compute("ages", random_interval);
  grammar.compute("time", random_time);
  grammar.compute("bound", [](Random& random) { return spell(random_bound(random)); });
  grammar.compute("span", [](Random& random) {
    const std::int64_t halves = random_bound(random);
    return halves == 0 ? "near" : spell(halves);
  });
  return grammar;
}

std::string timing_constants(Random& random) {
  const std::int64_t near = random.between(1, 6);
  const std::int64_t far = random.between(7, 140);
  return "const near = " + std::to_string(near) + ";\nconst far = " + std::to_string(far) + ";\n";
}

}  // namespace vigil::testing
