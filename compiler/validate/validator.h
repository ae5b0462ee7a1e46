// Checks each pass's output against its input. docs/validate.md says what is proved.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "vigil/passes/driver.h"

namespace vigil::validate {

/// A pass changed what a monitor says. The message tells how, and ends with the trace.
class Refuted : public std::runtime_error {
 public:
  Refuted(const std::string& how, const std::string& text)
      : std::runtime_error(how + text), trace(text) {}

  std::string trace;  ///< CSV or JSON Lines.
};

/// It says a line for each pass, or throws Refuted.
std::shared_ptr<passes::Observer> validator(std::function<void(const std::string&)> say);

}  // namespace vigil::validate
