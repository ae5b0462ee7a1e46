// Writes random claims, keeping track of the variables that are bound.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/random_grammar.h"
#include "support/random_numbers.h"

namespace vigil::testing {

class ClaimWriter {
 public:
  /// What a variable names. The others are items of lists.
  enum class Sort : std::uint8_t { Row, Number, Key, Record };
  /// The variables that are bound, outermost first. Each is named for its position.
  using Bound = std::vector<Sort>;

  static constexpr const char* kDeclarations =
      "field i: int;\nfield held: int hold;\nfield mode: enum(idle, a, ab);\n"
      "const limit = 2;\nconst soon = 4;\nconst word = \"a\";\n";

  explicit ClaimWriter(Random& random);

  /// Any claim. The reference evaluator's time is at most the rows to the `power`, which is at
  /// least 1.
  std::string claim(const Bound& bound, int depth, int power);
  /// Lets later claims refer to a property.
  void remember(const std::string& name, int power) { named_.push_back({name, power}); }

  /// A condition on the row of one variable.
  std::string filter(const std::string& own);
  /// `$type`, `$which`, `$count` and `$delay` stand for what they say; `$within` is a scope's
  /// prefix or nothing.
  std::string expand(std::string_view text) { return grammar_.expand(text, 0, random_); }

  static std::string name_of(std::size_t position) { return "v" + std::to_string(position); }

 private:
  struct Named {
    std::string name;
    int power;
  };

  std::string pattern(Bound bound, int power);
  std::string scope(Bound bound, int depth, int power);
  std::string quantifier(Bound bound, int depth, int power);
  /// Binds its variables, and takes their number from `power`, which must be at least 1.
  std::string event(Bound& bound, int& power);
  /// The variables from `first_own` on are those of the event.
  std::string condition(const Bound& bound, std::size_t first_own, int depth);
  /// Expands the text, and puts the names for `@` and `#`.
  std::string about(std::string_view text, const std::string& own, const std::string& other);

  Random& random_;
  Grammar grammar_;
  std::vector<Named> named_;
};

}  // namespace vigil::testing
