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
  if (earlier_.contains(gist) || (is_judging_ && own_.contains(gist))) return;
  if (earlier_.size() + own_.size() < kMostRemembered) own_.insert(std::move(gist));
  if (!is_judging_) {
    if ((muted_ && line <= *muted_) || (line != 0 && line <= told_before_)) return;
    told_line_ = std::max(told_line_, line);
  }
  if (notify_) notify_(notice);
}

void Notices::hear_once(const std::function<void()>& judge) {
  is_judging_ = true;
  judge();
  is_judging_ = false;
}

}  // namespace vigil::live::log
