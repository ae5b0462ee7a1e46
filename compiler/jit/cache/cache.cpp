#include "vigil/jit/cache/cache.h"

#include "vigil/jit/cache/folder.h"
#include "vigil/jit/cache/key.h"

namespace vigil::jit {
namespace {

/// An entry is this line, a line with the checksum of its name and its object file, and that file.
constexpr std::string_view kFormat = "vigil code 1\n";

std::string head_of(const std::string& digest, std::string_view object) {
  return std::string(kFormat) + digest_of({digest, object}) + "\n";
}

}  // namespace

std::optional<std::string> find_object(const Cache& cache, const std::string& digest) {
  const std::optional<std::string> entry = read_private(cache.folder, digest);
  const std::size_t head_size = kFormat.size() + digest.size() + 1;
  if (!entry || entry->size() < head_size) return std::nullopt;
  std::string object = entry->substr(head_size);
  if (!entry->starts_with(head_of(digest, object))) return std::nullopt;
  return object;
}

void store_object(const Cache& cache, const std::string& digest, std::string_view object) {
  write_private(cache.folder, digest, head_of(digest, object).append(object));
}

}  // namespace vigil::jit
