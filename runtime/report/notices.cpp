#include "vigil/report/notices.h"

#include <fmt/core.h>

#include <utility>

#include "vigil/report/wording.h"

namespace vigil::report {
namespace {

constexpr std::size_t kFewTraces = 5;

const char* label_of(const trace::Notice& notice) {
  return notice.level == trace::Notice::Level::Warning ? "warning" : "note";
}

/// What follows `file: ` or `file:line: `.
std::string without_place(const std::string& path, const std::string& message) {
  const std::size_t end = message.find(": ", trace_name(path).size());
  return end == std::string::npos ? message : message.substr(end + 2);
}

}  // namespace

Notices::Notices(std::size_t traces) : is_many_(traces > kFewTraces) {}

std::string Notices::hear(const std::string& path, const trace::Notice& notice) {
  if (is_many_) {
    const std::string message = without_place(path, notice.message);
    const auto [found, is_new] = by_message_.emplace(message, repeats_.size());
    if (!is_new) {
      Repeats& repeats = repeats_[found->second];
      if (std::exchange(repeats.latest_path, path) != path) repeats.paths.push_back(path);
      return "";
    }
    repeats_.push_back({{notice.level, message}, path});
  }
  return fmt::format("{}: {}\n", label_of(notice), notice.message);
}

std::string Notices::rest() const {
  std::string text;
  for (const Repeats& repeats : repeats_) {
    if (repeats.paths.empty()) continue;
    const std::int64_t more = std::ssize(repeats.paths) - 1;
    text += fmt::format(
        "{}: also in {}{}: {}\n", label_of(repeats.notice), trace_name(repeats.paths.front()),
        more > 0 ? " and " + counted(more, "other trace") : "", repeats.notice.message);
  }
  return text;
}

}  // namespace vigil::report
