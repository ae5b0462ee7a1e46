// What the shapes of two properties show, with no solver.
//
// A property's *shape* is the set of tests in it, each turned the way in which it helps the
// property to hold, and marked with the rows on which it is made. Thresholds, time bounds and
// connectives are left out. So `never {a and x > 9}` has the shape of `always (a -> x <= 5)`. A
// shape only suggests which rules to pair; it never decides that one is covered.
#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <string>

#include "vigil/logic/spec.h"

namespace vigil::against {

struct Shape {
  struct Test {
    /// A letter for each search that it lies under, such as "some later row".
    std::string searches;
    int row = 0;  ///< From the earliest of the shape's tests.
    std::string field;
    std::string relation;  ///< Such as `<`, `=5` or `!=5`.

    auto operator<=>(const Test&) const = default;
  };

  std::set<Test> tests;          ///< None for a claim.
  std::set<Test> concluded;      ///< Those that lie in no scope or trigger.
  std::set<std::string> words;   ///< The texts that it names.
  std::set<std::string> fields;  ///< Folded; all that it reads, but for its key.
  std::set<std::string> key;
};

Shape shape_of(const logic::Spec& spec, const logic::Property& property);

bool overlap(const std::set<std::string>& a, const std::set<std::string>& b);

/// In rising order.
enum class Likeness : std::uint8_t {
  None,
  OtherValue,  ///< On the same rows, the rule asks something else of the same field.
  MoreTests,   ///< It has a further condition, or the other end of a range.
  SameShape,
};

Likeness likeness(const Shape& requirement, const Shape& rule);

}  // namespace vigil::against
