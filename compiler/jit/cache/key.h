// What names an entry of the cache. See Note [No stale code].
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace llvm {
class Module;
}

namespace vigil::jit {

/// As 64 hexadecimal digits.
std::string digest_of(std::initializer_list<std::string_view> parts);

/// All that an object file depends on.
struct CacheKey {
  std::string subject;
  std::string version;
  std::string build;      ///< Of vigil and of LLVM.
  std::string processor;  ///< With the system that it runs.
  std::string features;
  bool is_tuned = false;
  std::string bitcode;

  [[nodiscard]] std::string digest() const;
};

/// For this build on this processor. Nothing if the build cannot be told from others.
std::optional<CacheKey> key_of(const llvm::Module& module, bool is_tuned, std::string subject);

}  // namespace vigil::jit
