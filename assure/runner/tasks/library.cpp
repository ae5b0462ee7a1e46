#include "vigil/runner/tasks/library.h"

#include <dlfcn.h>
#include <link.h>

#include <cstring>

namespace vigil::runner {
namespace {

/// The names that follow the prefix in the library's table of strings.
std::vector<std::string_view> entries_of(void* library) {
  constexpr std::string_view kPrefix = VIGIL_ENTRY_PREFIX;
  std::vector<std::string_view> names;
  link_map* map = nullptr;
  if (dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return names;
  ElfW(Addr) start = 0;
  std::size_t size = 0;
  for (const ElfW(Dyn)* item = map->l_ld; item->d_tag != DT_NULL; ++item) {
    if (item->d_tag == DT_STRTAB) start = item->d_un.d_ptr;
    if (item->d_tag == DT_STRSZ) size = item->d_un.d_val;
  }
  // The loader has relocated the address, unless the section is read-only.
  const auto* const table =
      reinterpret_cast<const char*>(start < map->l_addr ? start + map->l_addr : start);
  for (std::size_t at = 0; at < size; at += std::strlen(table + at) + 1) {
    const std::string_view name = table + at;
    if (name.starts_with(kPrefix)) names.push_back(name.substr(kPrefix.size()));
  }
  return names;
}

}  // namespace

std::variant<const VigilEntry*, NoEntry> find_entry(void* library, const std::string& symbol) {
  const auto* const entry =
      static_cast<const VigilEntry*>(dlsym(library, (VIGIL_ENTRY_PREFIX + symbol).c_str()));
  if (entry == nullptr)
    return NoEntry{"it has no VIGIL_FEATURE(" + symbol + ")", entries_of(library)};
  if (entry->version == 0 || entry->version > VIGIL_FEATURE_VERSION) {
    return NoEntry{"it was built with version " + std::to_string(entry->version) +
                   " of feature.h, and this vigil knows up to " +
                   std::to_string(VIGIL_FEATURE_VERSION)};
  }
  return entry;
}

VigilValue abi_value(const ContextValue& value) {
  if (const auto* const truth = std::get_if<bool>(&value)) return {VigilBool, *truth};
  if (const auto* const whole = std::get_if<std::int64_t>(&value)) return {VigilInteger, *whole};
  if (const auto* const number = std::get_if<double>(&value)) return {VigilNumber, 0, *number};
  const auto& text = std::get<std::string>(value);
  return {VigilText, 0, 0, text.data(), text.size()};
}

}  // namespace vigil::runner
