// What lies behind the public handles, and the passage from their types to the checks' own.
#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "vigil/checks/assessor.h"
#include "vigil/host/assure.h"

namespace vigil::host {

struct Catalog::Data {
  features::Catalog catalog;
  Functions functions;
};

struct Context::Data {
  features::Context context;
};

struct Inside {
  static const features::Catalog& of(const Catalog& catalog) { return catalog.data_->catalog; }
  static const features::Context& of(const Context& context) { return context.data_->context; }
  static Context context_of(features::Context context);

  static checks::Options options_of(const Catalog& catalog, const Bounds& bounds);
  /// Those that show only once all the files are in. The repository's own are left out.
  static std::vector<Error> errors_of(const Catalog& catalog,
                                      const std::vector<std::string>& repository = {});
};

/// A longer time could overflow a clock.
inline std::chrono::milliseconds within_reason(std::chrono::milliseconds time) {
  return std::clamp<std::chrono::milliseconds>(time, {}, std::chrono::years(1));
}

}  // namespace vigil::host
