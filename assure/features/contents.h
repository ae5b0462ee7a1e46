// What a Catalog holds. Only this folder includes it.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "vigil/check/features.h"
#include "vigil/features/catalog.h"
#include "vigil/syntax/tree.h"

namespace vigil::features {

struct Catalog::Contents {
  check::Options options;
  /// It has the text of the files that were refused too, for their errors.
  Source source;
  /// The files that were accepted, as one. Its features are in the order of their ids.
  syntax::File file;
  std::vector<Feature> features;
  std::vector<std::shared_ptr<const check::When>> whens;  ///< By FeatureId.
  struct Home {
    std::string name;
    Span text;
  };
  std::vector<Home> homes;  ///< By FeatureId: its file.
  std::vector<Diagnostic> idle_settings;

  std::set<std::string> paths;  ///< Canonical, of the files that were accepted.
  struct Refusal {
    Span text;
    std::vector<Diagnostic> diagnostics;
  };
  /// By name. A folder may be added again and again, and must not lengthen `source` each time.
  std::map<std::string, Refusal> refusals;
};

}  // namespace vigil::features
