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
  Tiding violation{.is_decisive = !plan_->properties[property].probability};
  if (streams_json_ || handler_ != nullptr) {
    lines_.add(trace, property, finding);
    violation.line = lines_.take();
  }
  if (streams_ && !streams_json_)
    violation.text = as_text(*plan_, trace, property, finding, style_);
  relay(violation);
}

void Herald::relay(const Tiding& violation) {
  constexpr std::size_t kMostWaiting = 1 << 16;
  has_seen_violation_ = has_seen_violation_ || violation.is_decisive;
  waiting_ += streams_json_ ? violation.line : violation.text;
  if (handler_ != nullptr) handler_->give(violation.line);
  if (waiting_.size() > kMostWaiting) flush();
}

void Herald::announce(const Tiding& news) {
  if (request_->all) return say(news.text);
  waiting_ += streams_json_ ? news.line : news.text;
  flush();
}

void Herald::complain(const Tiding& news) {
  say(news.text);
  if (streams_json_ && !request_->all) announce(news);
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

void Herald::summarise(const report::Timed& timed, const report::Stints& stints) {
  flush();
  if (request_->all) return say(as_text(*plan_, timed, stints, style_));
  write(streams_json_
            ? json_line_of(*plan_, timed, stints, style_)
            : (has_written_ ? "\nSummary\n" : "") + as_text(*plan_, timed, stints, style_));
}

void Herald::write(std::string_view text) const {
  if (!out_->results(text)) throw Unheard();
}

}  // namespace vigil::live
