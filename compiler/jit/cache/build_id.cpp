#include "vigil/jit/cache/build_id.h"

#if __has_include(<link.h>)
#include <link.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace vigil::jit {
namespace {

using namespace std::string_view_literals;
using ProgramHeader = ElfW(Phdr);

std::string_view build_id_in(std::string_view notes, std::size_t alignment) {
  const auto padded = [&](std::size_t size) { return (size + alignment - 1) & ~(alignment - 1); };
  for (ElfW(Nhdr) head{}; notes.size() >= sizeof head;) {
    std::memcpy(&head, notes.data(), sizeof head);
    const std::size_t body = padded(sizeof head + head.n_namesz);
    if (body + head.n_descsz > notes.size()) break;
    const std::string_view owner = notes.substr(sizeof head, head.n_namesz);
    if (head.n_type == NT_GNU_BUILD_ID && owner == "GNU\0"sv) {
      return notes.substr(body, head.n_descsz);
    }
    notes.remove_prefix(std::min(notes.size(), padded(body + head.n_descsz)));
  }
  return {};
}

struct Search {
  std::uintptr_t address;
  std::string_view id;
};

int search_file(dl_phdr_info* file, std::size_t /*size*/, void* context) {
  Search& search = *static_cast<Search*>(context);
  const std::span<const ProgramHeader> segments(file->dlpi_phdr, file->dlpi_phnum);
  const auto holds_address = [&](const ProgramHeader& segment) {
    return segment.p_type == PT_LOAD &&
           search.address - (file->dlpi_addr + segment.p_vaddr) < segment.p_memsz;
  };
  if (std::ranges::none_of(segments, holds_address)) return 0;
  for (const ProgramHeader& segment : segments) {
    if (segment.p_type != PT_NOTE || !search.id.empty()) continue;
    const auto* notes = reinterpret_cast<const char*>(file->dlpi_addr + segment.p_vaddr);
    search.id = build_id_in({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
  }
  return 1;
}

}  // namespace

std::string build_id_at(const void* address) {
  Search search{reinterpret_cast<std::uintptr_t>(address), {}};
  dl_iterate_phdr(search_file, &search);
  return std::string(search.id);
}

}  // namespace vigil::jit
#else
std::string vigil::jit::build_id_at(const void* /*address*/) { return {}; }
#endif
