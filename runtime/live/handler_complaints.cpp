#include "vigil/live/handler_complaints.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::live {
namespace {

constexpr std::int64_t kSaidAtOnce = 3;

/// `'answered' at row 12`
std::string subject_of(const std::string& violation) {
  const nlohmann::json json = nlohmann::json::parse(violation, nullptr, false);
  const auto property = json.find("property");
  if (property == json.end() || !property->is_string()) return "a violation";
  std::string subject = "'" + trace::printable(property->get<std::string>()) + "'";
  if (const auto row = json.find("row"); row != json.end() && row->is_number_integer()) {
    subject += fmt::format(" at row {}", row->get<std::int64_t>());
  }
  return subject;
}

}  // namespace

Complaints::Complaints(std::function<void(std::string_view)> say, std::chrono::milliseconds period)
    : say_(std::move(say)), period_(period) {}

void Complaints::add(Trouble trouble, std::string_view what, std::string_view violation) {
  const std::lock_guard lock(mutex_);
  Kind& kind = kinds_.at(static_cast<std::size_t>(trouble));
  ++kind.seen;
  ++kind.unsaid;
  kind.what = what;
  kind.violation = violation;
  if (kind.seen <= kSaidAtOnce || Clock::now() >= kind.due) tell(kind);
}

std::optional<Complaints::Clock::time_point> Complaints::due() const {
  const std::lock_guard lock(mutex_);
  std::optional<Clock::time_point> first;
  for (const Kind& kind : kinds_) {
    if (kind.unsaid > 0 && (!first || kind.due < *first)) first = kind.due;
  }
  return first;
}

void Complaints::remind() {
  const std::lock_guard lock(mutex_);
  for (Kind& kind : kinds_) {
    if (kind.unsaid > 0 && Clock::now() >= kind.due) tell(kind);
  }
}

void Complaints::conclude(std::int64_t unfinished) {
  const std::lock_guard lock(mutex_);
  for (Kind& kind : kinds_) {
    if (kind.unsaid > 0) tell(kind);
  }
  if (unfinished == 0) return;
  say_("warning: --on-violation was stopped with " + report::counted(unfinished, "violation") +
       " not yet handled\n");
}

void Complaints::tell(Kind& kind) {
  std::string line =
      fmt::format("warning: --on-violation, for {}, {}", subject_of(kind.violation), kind.what);
  if (kind.seen > kSaidAtOnce) {
    line += fmt::format(" ({} so far)", report::counted(kind.seen, kind.noun));
  } else if (kind.seen == kSaidAtOnce) {
    line += fmt::format(" (further {}s are counted, and reported now and then)", kind.noun);
  }
  kind.unsaid = 0;
  kind.due = Clock::now() + period_;
  say_(line + "\n");
}

}  // namespace vigil::live
