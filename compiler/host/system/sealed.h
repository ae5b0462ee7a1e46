// Note [The code that was assured]. A library's file may be rebuilt between its check and its
// loading, or while it runs. So it is read once, into memory that is sealed against writing. The
// search loads that copy, and the host loads a copy of that copy: the loader would take the same
// file for the library that it already has, with the globals that an earlier run left.
#pragma once

#include <sys/stat.h>

#include <map>
#include <memory>
#include <set>
#include <string>

#include "vigil/feature/abi.h"

namespace vigil::host {

/// A file that never changes, and has no name but under /proc. All here throw runner::Error.
class SealedCopy {
 public:
  /// `name` stands for the file in messages.
  SealedCopy(const std::string& path, const std::string& name);
  SealedCopy(const SealedCopy&) = delete;
  SealedCopy& operator=(const SealedCopy&) = delete;
  ~SealedCopy();

  /// A child process can open it too.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// Whether `original` is still the file that was copied.
  [[nodiscard]] bool is_current(const std::string& original) const;

 private:
  int descriptor_ = -1;
  std::string path_;
  struct stat original_ = {};
};

/// One loading of a library, with globals of its own.
class LoadedLibrary {
 public:
  LoadedLibrary(const SealedCopy& code, std::string name);
  LoadedLibrary(const LoadedLibrary&) = delete;
  LoadedLibrary& operator=(const LoadedLibrary&) = delete;
  ~LoadedLibrary();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const VigilEntry& entry(const std::string& symbol) const;

 private:
  std::string name_;
  void* handle_ = nullptr;
};

/// The copies, by the paths of their originals.
class Vault {
 public:
  /// Makes it if there is none.
  const SealedCopy& copy_of(const std::string& library);
  /// Lets go of those whose originals have changed, unless they are in use.
  void refresh(const std::set<std::string>& in_use);
  void restore_names(std::string& message) const;

 private:
  std::map<std::string, std::unique_ptr<SealedCopy>> copies_;
};

}  // namespace vigil::host
