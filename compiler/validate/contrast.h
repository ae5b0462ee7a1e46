// Runs a pass's input and output on the same traces, as machine code.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/validate/traces.h"

namespace vigil::validate {

/// A probability needs counts, whatever the module's detail.
automata::Detail detail_of(const automata::Module& module, std::size_t property);

struct Difference {
  std::size_t property;
  Ending ending;
  std::string input;  ///< What it says, in words, as for the next.
  std::string output;
};

class Contrast {
 public:
  /// The two have the same properties and fields, and must outlive this.
  Contrast(const automata::Module& input, const automata::Module& output);

  [[nodiscard]] const Traces& traces() const { return traces_; }

  /// Nothing if the input cannot judge the rows. Each property's come in the order of Ending.
  [[nodiscard]] std::optional<std::vector<Difference>> differences(const Rows& rows) const;

  /// Leaves fewer rows, with plainer values and times, on which the property still differs.
  Difference shrink(Rows& rows, std::size_t property) const;

 private:
  [[nodiscard]] std::optional<Difference> difference_in(const Rows& rows,
                                                        std::size_t property) const;

  const automata::Module& input_;
  logic::Spec spec_;  ///< The output's, with stand-ins for its functions.
  Traces traces_;
  pipeline::Checker before_;
  pipeline::Checker after_;
};

}  // namespace vigil::validate
