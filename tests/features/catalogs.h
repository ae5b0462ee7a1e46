// Catalogs from texts, for tests.
#pragma once

#include <string>
#include <vector>

#include "support/catch.h"
#include "vigil/features/catalog.h"

namespace vigil::features {

/// The first line of each.
inline std::string headlines(const std::vector<Diagnostic>& diagnostics, const Catalog& catalog) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    const std::string whole = render(diagnostic, catalog.source());
    text += whole.substr(0, whole.find('\n') + 1);
  }
  return text;
}

/// The files are a.vigil, b.vigil and so on.
inline Catalog sound_catalog(const std::vector<std::string>& texts, check::Options options = {}) {
  Catalog catalog(std::move(options));
  char letter = 'a';
  for (const std::string& text : texts) {
    const Added added = catalog.add_text({letter++ + std::string(".vigil"), text});
    INFO(headlines(added.diagnostics, catalog));
    REQUIRE(added.diagnostics.empty());
  }
  return catalog;
}

}  // namespace vigil::features
