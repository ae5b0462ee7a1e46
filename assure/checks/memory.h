// The results that an assessor keeps, and when they still stand.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vigil/checks/assessment.h"
#include "vigil/runner/runner.h"

namespace vigil::checks {

/// Tells one state of a file from any other.
struct Stamp {
  std::string path;
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t changed = 0;  ///< The inode's time in nanoseconds, which no program can set.
  bool operator==(const Stamp&) const = default;
};

/// How things stood as a search began.
struct Outset {
  std::int64_t time = 0;                        ///< As a Stamp has it.
  std::vector<std::optional<Stamp>> libraries;  ///< By entry.
};

Outset outset_of(const runner::Setup& setup);

/// A configuration by what it says, so that a result outlasts the catalog that it came from.
struct Question {
  std::vector<std::string> features;      ///< With their entries, and how the fields are read.
  std::vector<std::string> requirements;  ///< Each one's words, place and meaning; sorted.
  auto operator<=>(const Question&) const = default;
};

/// It holds so many results and no more, and then starts afresh.
class Memory {
 public:
  /// It lasts until the next call, or `forget_catalog`.
  const Question& question(const features::Catalog& catalog, const Configuration& configuration);
  void forget_catalog() { questions_.clear(); }

  [[nodiscard]] const RequirementsCheck* requirements(const Question& question) const;
  /// Whether a superset's requirements hold together. Its witnesses then serve for these too.
  [[nodiscard]] bool is_covered(const Question& question) const;
  void keep(const Question& question, const RequirementsCheck& check);

  [[nodiscard]] std::shared_ptr<const explore::Result> search(const Question& question,
                                                              const runner::Setup& setup) const;
  /// Unless it may have seen its files in another state than the present, or read anything else.
  void keep(const Question& question, const runner::Setup& setup, const Outset& outset,
            std::shared_ptr<const explore::Result> result);

 private:
  struct Search {
    std::vector<std::filesystem::path> libraries;
    std::vector<Stamp> files;
    std::map<std::string, std::optional<runner::ContextValue>> read;
    std::shared_ptr<const explore::Result> result;
  };

  std::map<Configuration, Question> questions_;
  std::map<std::vector<std::string>, RequirementsCheck> requirements_;
  std::map<Question, std::vector<Search>> searches_;
};

}  // namespace vigil::checks
