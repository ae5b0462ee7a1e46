// Writes random text from a grammar whose rules are strings, such as "($term + $term)".
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/random_numbers.h"

namespace vigil::testing {

class Grammar {
 public:
  /// Each is equally likely; repeat one to give it weight.
  using Choices = std::vector<std::string>;

  /// Adds choices to a rule. A branch is mostly taken while there is depth left, and uses one up.
  void add(const std::string& name, const Choices& leaves, const Choices& branches = {});
  /// A rule whose text is computed, and is not expanded further.
  void compute(const std::string& name, std::function<std::string(Random&)> write);

  /// Replaces each `$name`, in lower-case letters, from left to right.
  std::string expand(std::string_view text, int depth, Random& random) const;

 private:
  struct Rule {
    Choices leaves;
    Choices branches;
    std::function<std::string(Random&)> write;
  };

  std::string apply(const Rule& rule, int depth, Random& random) const;

  std::map<std::string, Rule> rules_;
};

}  // namespace vigil::testing
