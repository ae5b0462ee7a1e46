// Prints the IR after each pass.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "vigil/passes/driver.h"

namespace vigil::passes {

/// Each dump has a comment above it, which stands alone if the pass changed nothing. The input of
/// each level's first pass is printed too.
class Dumps : public Observer {
 public:
  explicit Dumps(std::function<void(std::string_view)> write) : write_(std::move(write)) {}

  void before(const Pass& pass, const automata::Obligations& input) override;
  void before(const Pass& pass, const automata::Module& input) override;
  void after(const Pass& pass, const automata::Obligations& output, const Record& record) override;
  void after(const Pass& pass, const automata::Module& output, const Record& record) override;

 private:
  void dump(const std::string& heading, std::string text, std::optional<std::string>& last);

  std::function<void(std::string_view)> write_;
  std::optional<std::string> last_formulas_;
  std::optional<std::string> last_automata_;
};

}  // namespace vigil::passes
