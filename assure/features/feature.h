// A feature: requirements, an implementation, and what it asks of the context and of other
// features.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/features/amount.h"

namespace vigil::features {

/// A position in a Catalog. It stays good as the catalog grows.
using FeatureId = std::size_t;

/// A set of features: ascending, with no repeats.
using Configuration = std::vector<FeatureId>;

struct Use {
  std::string resource;  ///< Spelt alike in all the features of a catalog.
  Amount amount;         ///< Never negative.
};

struct Implementation {
  std::string library;  ///< An absolute path. It need not exist.
  std::string symbol;
  Span span;
};

/// Its spans refer to Catalog::source.
struct Feature {
  std::string name;
  Span span;          ///< Of the name.
  std::string place;  ///< `file:line:column`
  std::int64_t rank = 0;
  std::vector<std::string> provides;
  /// Each is something that a feature provides, or a feature's name; see Catalog::providers.
  std::vector<std::string> needs;
  std::vector<std::string> excludes;
  std::vector<Use> uses;
  std::string when;  ///< As written, on one line; empty if there is none.
  std::optional<Implementation> implementation;
  /// As a joint specification names them: `Feature.Name`.
  std::vector<std::string> requirements;
};

}  // namespace vigil::features
