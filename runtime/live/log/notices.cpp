#include "vigil/live/log/notices.h"

#include <algorithm>
#include <charconv>

#include "vigil/trace/printable.h"

namespace vigil::live::log {

void Notices::begin(const std::string& name, std::int64_t told_line) {
  told_before_ = told_line_ = told_line;
  name_ = trace::printable(name) + ':';
  earlier_.merge(own_);
  own_.clear();
}

void Notices::hear(const trace::Notice& notice) {
  constexpr std::size_t kMostRemembered = 1000;
  std::string gist = notice.message.substr(notice.message.starts_with(name_) ? name_.size() : 0);
  std::int64_t line = 0;
  std::from_chars(gist.data(), gist.data() + gist.size(), line);
  std::erase_if(gist, [](char c) { return c >= '0' && c <= '9'; });
  constexpr std::string_view kOne = "the first row";
  if (const std::size_t at = gist.find(kOne); at != std::string::npos) {
    gist.replace(at, kOne.size(), "the first  rows");
  }
  if (earlier_.contains(gist) || (said_before_ && said_before_->contains(gist))) return;
  if (earlier_.size() + own_.size() < kMostRemembered) own_.insert(std::move(gist));
  if (!said_before_) {
    if ((muted_ && line <= *muted_) || (line != 0 && line <= told_before_)) return;
    told_line_ = std::max(told_line_, line);
  }
  if (notify_) notify_(notice);
}

void Notices::hear_once(const std::function<void()>& judge) {
  said_before_ = own_;
  judge();
  said_before_.reset();
}

}  // namespace vigil::live::log
