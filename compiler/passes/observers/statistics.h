// What each pass counted, and how it changed the size of the IR.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "vigil/passes/driver.h"

namespace vigil::passes {

/// Numbers of things, each under a plural.
using Sizes = std::vector<std::pair<std::string, std::size_t>>;

/// Distinct formulas and values, and how many of them are temporal operators.
Sizes sizes_of(const automata::Obligations& obligations);
/// Locations, edges, clocks, other registers, and queues.
Sizes sizes_of(const automata::Module& module);

///   prune: locations 4 -> 3, edges 6 -> 4
///     locations removed: 1
class Statistics : public Observer {
 public:
  void before(const Pass& pass, const automata::Obligations& input) override;
  void before(const Pass& pass, const automata::Module& input) override;
  void after(const Pass& pass, const automata::Obligations& output, const Record& record) override;
  void after(const Pass& pass, const automata::Module& output, const Record& record) override;

  /// Adds a line that has all the sizes.
  void note(const std::string& label, const Sizes& sizes);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void add(const Pass& pass, const Sizes& sizes, const Record& record);

  Sizes before_;
  std::string text_;
};

}  // namespace vigil::passes
