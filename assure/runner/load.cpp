#include "vigil/runner/load.h"

#include <algorithm>

#include "vigil/runner/death.h"
#include "vigil/runner/decoder.h"
#include "vigil/runner/tasks/library.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::runner {
namespace {

void write_setup(wire::Writer request, const Setup& setup, const std::filesystem::path& folder,
                 bool forking) try {
  request.put(static_cast<std::uint8_t>(forking));
  request.put(static_cast<std::uint32_t>(setup.entries.size()));
  for (const Entry& entry : setup.entries) {
    request.text(entry.feature);
    request.text((folder / entry.library).native());
    request.text(entry.symbol);
  }
  request.put(static_cast<std::uint32_t>(setup.context.size()));
  for (const auto& [name, value] : setup.context) {
    request.text(name);
    wire::put_value(request, abi_value(value));
  }
} catch (const CorruptLog&) {
  throw Error("the context takes over 64 MiB");
}

std::string read_refusal(wire::Reader& log, std::string_view symbol) {
  std::string why(log.text());
  std::vector<std::string> entries;
  for (auto left = log.get<std::uint32_t>(); left > 0; --left) entries.emplace_back(log.text());
  std::ranges::sort(entries);
  if (const auto near = trace::nearest_name(symbol, entries)) return why + trace::suggestion(*near);
  return entries.empty() ? why : why + "; it has " + trace::listing(entries);
}

std::string_view last_line_of(std::string_view output) {
  output = output.substr(0, output.find_last_not_of("\r\n") + 1);
  return output.substr(output.rfind('\n') + 1);
}

}  // namespace

std::string describe_hang(const Process& process, std::chrono::milliseconds limit) {
  const std::string time = limit.count() % 1000 == 0 ? std::to_string(limit.count() / 1000) + " s"
                                                     : std::to_string(limit.count()) + " ms";
  return process.was_blocked()
             ? "it hangs: blocked for " + time + " in the system, as on a real mutex, sleep or read"
             : "it hangs: " + time + " of computing with no step or event";
}

Loaded load(Process& process, const Setup& setup, const std::filesystem::path& folder,
            bool forking) {
  process.stop();
  write_setup(wire::Writer(process.board().request), setup, folder, forking);
  const Process::Outcome outcome = process.start(setup.loading);
  const std::size_t at = std::size_t{process.board().loading} - 1;
  const Entry* const entry = at < setup.entries.size() ? &setup.entries[at] : nullptr;

  Loaded loaded;
  std::string why;
  bool refused = false;
  try {
    for (wire::Reader log(process.log()); !log.at_end() && why.empty();) {
      const auto tag = log.get<wire::Tag>();
      if (tag == wire::Tag::Refusal) {
        why = read_refusal(log, entry != nullptr ? entry->symbol : "");
        refused = true;
      } else if (tag == wire::Tag::Ending) {
        log.get<wire::EndingRecord>();
        why = log.text();
        if (why.ends_with("a null pointer")) why += " (as when feature.h is used outside a task)";
      } else if (const std::string_view text = log.text(); tag == wire::Tag::Warning) {
        loaded.warnings.emplace_back(text);
      } else if (tag == wire::Tag::Loaded) {
        loaded.files.emplace_back(text);
      }
    }
  } catch (const CorruptLog&) {
    why = "it overwrites memory that is not its own";
  }
  if (outcome == Process::Outcome::Answered && why.empty()) return loaded;

  if (why.empty()) {
    why = outcome == Process::Outcome::Hung ? describe_hang(process, setup.loading)
                                            : death_by(process.status()).message.data();
  }
  if (const std::string_view words = last_line_of(process.output()); !refused && !words.empty()) {
    why += "; it last printed: " + std::string(words);
  }
  process.stop();
  if (entry == nullptr) {
    throw Error("the process that runs implementations failed: " + trace::printable(why));
  }
  throw Error(trace::printable("cannot load " + entry->library.string() + " for " + entry->feature +
                               ": " + (refused ? "" : "while loading, ") + why),
              at);
}

}  // namespace vigil::runner
