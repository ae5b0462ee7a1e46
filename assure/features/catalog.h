// The features that are known, from files, folders and texts.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/features/feature.h"
#include "vigil/logic/spec.h"

namespace vigil::features {

/// What came of adding to a catalog. A file with an error adds nothing; the others are kept.
struct Added {
  std::vector<FeatureId> features;
  std::vector<std::string> refused;  ///< The files that were left out.
  /// Errors and warnings; `render(diagnostic, catalog.source())` words one.
  std::vector<Diagnostic> diagnostics;

  [[nodiscard]] bool ok() const { return refused.empty(); }
};

/// A value: copies are cheap, and grow apart. Its const members may be called from many threads.
class Catalog {
 public:
  explicit Catalog(check::Options options = {});

  /// Files, and the `.vigil` files in and under folders, in the order of their names. A file that
  /// the catalog already has is passed over, so a folder may be added again for what is new in it.
  Added add_paths(const std::vector<std::string>& paths);
  Added add_path(const std::string& path) { return add_paths({path}); }
  /// An implementation's path is relative to the folder in the source's name. If a file has that
  /// name, the text stands for it, and `add_paths` will pass over it.
  Added add_text(Source source);

  /// What can be told only once all the files are in. Errors: a `--set` that names no const, and a
  /// resource that is not among those declared. Warnings: a need that nothing provides, and an
  /// `excludes` that names nothing.
  [[nodiscard]] std::vector<Diagnostic> loose_ends() const;

  [[nodiscard]] std::span<const Feature> features() const;
  [[nodiscard]] std::size_t size() const { return features().size(); }
  const Feature& operator[](FeatureId id) const { return features()[id]; }
  [[nodiscard]] std::optional<FeatureId> find(std::string_view name) const;
  /// The features that provide this, or have it as their name; ascending.
  [[nodiscard]] std::vector<FeatureId> providers(std::string_view what) const;
  /// Among features' names and what they provide, the one that a misspelt `what` may have meant.
  [[nodiscard]] std::optional<std::string> nearest(std::string_view what) const;
  [[nodiscard]] Configuration all() const;

  /// The name and the text of the feature's file, as it was added.
  [[nodiscard]] Source file_of(FeatureId id) const;

  /// The field that names a row's event.
  [[nodiscard]] std::string event_field() const;

  /// The text of all the files. `place_at` in diagnostics/joined.h names a span's file and line.
  [[nodiscard]] const Source& source() const;

  struct Contents;
  [[nodiscard]] const Contents& contents() const { return *contents_; }

 private:
  std::shared_ptr<const Contents> contents_;
};

/// The features of these names. For one that is unknown it gives nothing, and says why in `error`.
std::optional<Configuration> configuration_of(const Catalog& catalog,
                                              const std::vector<std::string>& names,
                                              std::string& error);
std::vector<std::string> names_of(const Catalog& catalog, const Configuration& configuration);

/// The requirements of the configuration's features, and the properties that stand outside any
/// feature, in the order of the text. There may be none. Its source is the catalog's.
logic::Spec joint_spec(const Catalog& catalog, const Configuration& configuration);

}  // namespace vigil::features
