// A shared library that supplies `extern` functions, with the signatures of `emit --c-api`.
#pragma once

#include <optional>
#include <string>

#include "vigil/pipeline/functions.h"

namespace vigil::cli {

class ExternLibrary {
 public:
  /// Throws UsageError. The library stays loaded.
  explicit ExternLibrary(const std::string& path);

  /// Nothing if the library lacks it.
  [[nodiscard]] std::optional<pipeline::Native> find(const logic::Function& function) const;

 private:
  void* handle_;
};

}  // namespace vigil::cli
