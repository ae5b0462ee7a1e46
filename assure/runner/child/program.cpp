#include "program.h"

#include <dlfcn.h>
#include <link.h>

#include <cstring>

#include "escapes.h"
#include "log.h"
#include "vigil/runner/tasks/library.h"

namespace vigil::runner::child {
namespace {

[[noreturn]] void refuse(std::string_view why, const std::vector<std::string_view>& entries = {}) {
  wire::Writer record = open_record(wire::Tag::Refusal);
  record.text(why);
  record.put(static_cast<std::uint32_t>(entries.size()));
  for (const std::string_view entry : entries) record.text(entry);
  publish(record);
  quit(0);
}

const VigilEntry* load_entry(const std::string& path, const std::string& symbol) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    std::string_view why = dlerror();
    if (why.starts_with(path + ": ")) why.remove_prefix(path.size() + 2);
    refuse(why);
  }
  end_if_threaded();
  const auto entry = find_entry(library, symbol);
  if (const auto* const lack = std::get_if<NoEntry>(&entry)) refuse(lack->why, lack->others);
  return std::get<const VigilEntry*>(entry);
}

void log_loaded_files() {
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void*) {
        // The program has no name, and the kernel's own object no folder.
        if (std::strchr(object->dlpi_name, '/') != nullptr)
          log_text(wire::Tag::Loaded, object->dlpi_name);
        return 0;
      },
      nullptr);
}

}  // namespace

Program load_program(wire::Reader& request, std::uint32_t count) {
  Program program;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::string feature(request.text());
    const std::string library(request.text());
    const std::string symbol(request.text());
    board->loading = i + 1;
    ++board->progress;
    program.features.push_back({feature, load_entry(library, symbol)});
  }
  board->loading = 0;
  log_loaded_files();

  for (auto left = request.get<std::uint32_t>(); left > 0; --left) {
    auto& [value, text] = program.context[std::string(request.text())];
    value = wire::get_value(request);
    text.assign(value.text, value.size);
    value.text = text.c_str();
  }
  return program;
}

}  // namespace vigil::runner::child
