// The cache of compiled specifications.
//
// Note [No stale code]. An entry is the object file that LLVM made of one module, and its key has
// a digest of that module's IR. So whatever bears on the code, from an import to a profile, is in
// the key whether or not anybody thought of it. The price is that a hit still parses, checks and
// lowers the specification, which also gives the same warnings. An object file is not yet linked:
// it names the host's functions, and holds no address.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::jit {

struct Cache {
  std::filesystem::path folder;
  std::string subject;  ///< The specification and its flags, in any form.
};

/// Nothing unless the entry is whole, was stored under this digest, and is the user's own.
std::optional<std::string> find_object(const Cache& cache, const std::string& digest);

/// Does nothing if it cannot be done.
void store_object(const Cache& cache, const std::string& digest, std::string_view object);

}  // namespace vigil::jit
