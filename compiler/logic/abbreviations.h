// Writes nodes in space that is linear in the graph, by giving names to large parts.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "vigil/logic/print.h"

namespace vigil::logic {

class Abbreviations {
 public:
  struct Let {
    std::string name;
    std::string text;
  };

  /// A name is `stem` and a number, and is found nowhere in the specification.
  Abbreviations(const Spec& spec, std::string stem, Spellings spellings = {})
      : spec_(spec), stem_(std::move(stem)), spellings_(std::move(spellings)) {}

  /// As logic::to_string, in terms of the lets.
  std::string operator()(NodeId root);

  /// Each uses only those before it.
  [[nodiscard]] const std::vector<Let>& lets() const { return lets_; }

 private:
  [[nodiscard]] std::string next_name();

  const Spec& spec_;
  std::string stem_;
  Spellings spellings_;
  std::vector<Let> lets_;
  std::string taken_;  ///< All the names in the specification, folded.
};

}  // namespace vigil::logic
