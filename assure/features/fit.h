// The second check: whether a configuration's constraints hold in a context.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "vigil/features/catalog.h"
#include "vigil/features/context.h"

namespace vigil::features {

/// The features use more of a resource than there is.
struct Shortage {
  struct User {
    FeatureId feature;
    Amount amount;
  };
  std::string resource;
  std::vector<User> users;
  Amount total;
  Amount available;

  [[nodiscard]] Amount excess() const { return total - available; }
};

/// A part of a `when`, between its outermost `and`s, is false.
struct Unmet {
  /// A comparison of numbers within it that fails. The numbers are valid in JSON.
  struct Gap {
    std::string subject;   ///< `screen_width`
    std::string value;     ///< `640`
    std::string relation;  ///< What must hold: `>=`
    std::string bound;     ///< `800`
    std::string distance;  ///< `160`
  };
  FeatureId feature;
  std::string condition;  ///< As written.
  Span span;
  std::vector<Context::Entry> values;  ///< Of the names that it reads.
  std::vector<Gap> gaps;
};

/// The context lacks a name that constraints read, or its value is of the wrong kind.
struct Unknown {
  std::string name;
  std::vector<FeatureId> features;     ///< Those that read it.
  std::optional<ContextValue> value;   ///< None if the context lacks it.
  std::string expected;                ///< With a value: `a number`.
  std::optional<std::string> nearest;  ///< Without one: a name of the context that is like it.
};

using Misfit = std::variant<Shortage, Unmet, Unknown>;

/// Empty if every constraint holds. A configuration has all the misfits of its subsets, or worse.
std::vector<Misfit> check_context(const Catalog& catalog, const Configuration& configuration,
                                  const Context& context);

/// How much of a resource the context has; nothing if it gives no number.
std::optional<Amount> available(const Context& context, std::string_view resource);

/// One line, with no full stop: `memory: 110 is used (A 50, B 60) of 100, which is 10 too much`.
std::string describe(const Misfit& misfit, const Catalog& catalog);
/// One object, on one line: its `kind`, its members with features by name, and that `text`.
std::string to_json(const Misfit& misfit, const Catalog& catalog);

}  // namespace vigil::features
