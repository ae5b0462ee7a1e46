#include "vigil/live/herald.h"

#include <utility>

#include "vigil/report/violation_text.h"

namespace vigil::live {

using report::Format;

Herald::Herald(const run::Plan& plan, const report::Request& request, const report::Streams& out,
               Handler* handler, bool streams)
    : plan_(&plan),
      request_(&request),
      out_(&out),
      handler_(handler),
      streams_(streams || request.all),
      streams_json_(request.all || (streams && request.format == Format::Json)),
      style_{request.colour, false, request.show > 0, request.by_key, request.fail_on},
      lines_(plan, style_) {}

void Herald::add(const run::TraceResult& trace, std::size_t property, const run::Finding& finding) {
  constexpr std::size_t kMostWaiting = 1 << 16;
  has_seen_violation_ = has_seen_violation_ || !plan_->properties[property].probability;
  if (streams_json_ || handler_ != nullptr) {
    lines_.add(trace, property, finding);
    const std::string line = lines_.take();
    if (streams_json_) waiting_ += line;
    if (handler_ != nullptr) handler_->give(line);
  }
  if (streams_ && !streams_json_) waiting_ += as_text(*plan_, trace, property, finding, style_);
  if (waiting_.size() > kMostWaiting) flush();
}

void Herald::flush() {
  if (waiting_.empty()) return;
  write(waiting_);
  waiting_.clear();
  has_written_ = true;
}

void Herald::summarise(const report::Timed& timed) {
  flush();
  report::Overview overview;
  overview.add(timed.result);
  if (request_->all) return out_->messages(as_text(*plan_, timed, style_));
  switch (request_->format) {
    case Format::Text:
      return write((has_written_ ? "\nSummary\n" : "") + as_text(*plan_, timed, style_));
    case Format::Json:
      return write((streams_ ? report::as_json_line : report::as_json)(*plan_, {&timed, 1},
                                                                       overview, style_));
    case Format::Junit: return write(as_junit(*plan_, {&timed, 1}, style_));
  }
}

void Herald::write(std::string_view text) const {
  if (!out_->results(text)) throw Unheard();
}

}  // namespace vigil::live
