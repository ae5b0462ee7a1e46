#include "workloads/catalogue.h"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "workloads/dice.h"

namespace vigil::bench {
namespace {

struct Wording {
  std::string_view name;
  std::string_view text;
};

constexpr auto kPatterns = std::to_array<Wording>({
    {"always", "it is always the case that {c}"},
    {"never", "it is never the case that {p}"},
    {"never within", "it is never the case that {p} within {b}"},
    {"eventually", "{s} eventually holds"},
    {"eventually within", "{s} eventually holds within {b}"},
    {"after a time", "{c} holds after {b}"},
    {"in the long run", "{c} holds in the long run"},
    {"until", "{c} holds without interruption until {s}"},
    {"at most n times", "{p} holds at most 3 times"},
    {"at most n rows", "{p} holds on at most 3 rows"},
    {"for at least", "once {c} it remains so for at least {a}"},
    {"for less than", "once {p} it remains so for less than {a}"},
    {"for at most", "once {p} it remains so for at most {a}"},
    {"repeatedly", "{p} holds repeatedly"},
    {"repeatedly every", "{p} holds repeatedly every {b}"},
    {"response", "if {p} then in response {s}"},
    {"response within", "if {p} then in response {s} within {b}"},
    {"response between", "if {p} then in response {s} between {a} and {b}"},
    {"response without", "if {p} then in response {s} without {z} in between"},
    {"continual response", "if {p} then in response {c} holds continually within {a}"},
    {"precedence", "if {p} then it must be the case that {s} has occurred"},
    {"precedence within", "if {p} then it must be the case that {s} has occurred within {b}"},
    {"chain as response", "if {p} then in response {s} followed by {t}"},
    {"timed chain as response",
     "if {p} then in response {s} within {b} followed by {t} within {b}"},
    {"chain as trigger",
     "if {p} followed by {t} without {z} in between have occurred then in response {s} within {b}"},
    {"chain that comes first",
     "if {p} then it must have been the case that {s} and afterwards {t} have occurred"},
    {"chain that needs something",
     "if {p} and afterwards {t} hold then it must be the case that {s} has occurred"},
});

constexpr auto kScopes = std::to_array<Wording>({
    {"globally", "Globally"},
    {"before", "Before {r}"},
    {"after", "After {q}"},
    {"between", "Between {q} and {r}"},
    {"after until", "After {q} until {r}"},
});

std::string braced(const std::string& condition) { return '{' + condition + '}'; }

std::string any_condition(Dice& dice) {
  const std::int64_t field = dice.between(0, 11);
  switch (dice.between(0, 4)) {
    case 0: return fmt::format("flag{}", field);
    case 1: return fmt::format("\"event {}\"", field);
    case 2: return fmt::format("level{} > {}", field, dice.between(1, 20) * 10);
    case 3: return fmt::format("mode{} == \"run\" and not flag{}", field, dice.between(0, 11));
    default: return fmt::format("rise(flag{})", field);
  }
}

}  // namespace

std::size_t catalogue_size() { return kPatterns.size() * kScopes.size(); }

Sentence catalogue_entry(std::size_t number, const Terms& terms) {
  const Wording& pattern = kPatterns[number / kScopes.size()];
  const Wording& scope = kScopes[number % kScopes.size()];
  const std::string wording = fmt::format("{}, {}", scope.text, pattern.text);
  return {fmt::format("{}, {}", pattern.name, scope.name),
          fmt::format(fmt::runtime(wording), fmt::arg("c", braced(terms.steady)),
                      fmt::arg("p", braced(terms.trigger)), fmt::arg("s", braced(terms.response)),
                      fmt::arg("t", braced(terms.link)), fmt::arg("z", braced(terms.barrier)),
                      fmt::arg("q", braced(terms.opens)), fmt::arg("r", braced(terms.closes)),
                      fmt::arg("a", terms.bound / 10), fmt::arg("b", terms.bound))};
}

std::string varied_spec(int properties) {
  Dice dice;
  std::string spec;
  for (int i = 0; i < properties; ++i) {
    const auto any = [&] { return any_condition(dice); };
    const Terms terms{any(), any(), any(), any(), any(), any(), any(), 100 + i};
    // The stride has no factor in common with the size, so each entry comes once in a round.
    constexpr std::size_t kStride = 31;
    const Sentence sentence = catalogue_entry(i * kStride % catalogue_size(), terms);
    spec += fmt::format("require R{}{}: {}.\n", i, dice.one_in(10) ? " per id" : "", sentence.text);
  }
  return spec;
}

}  // namespace vigil::bench
