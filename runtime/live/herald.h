// Tells of each violation as it is decided, and of the whole at the end.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "vigil/live/handler.h"
#include "vigil/report/check_all.h"
#include "vigil/report/violation_json.h"

namespace vigil::live {

/// Unwinds a check whose results nothing reads any more.
struct Unheard {};

class Herald {
 public:
  /// All must outlive it, and the handler may be null. Unless it `streams`, only the handler hears
  /// of a violation before the end.
  Herald(const run::Plan& plan, const report::Request& request, const report::Streams& out,
         Handler* handler, bool streams);

  [[nodiscard]] bool wants_each() const { return streams_ || handler_ != nullptr; }
  [[nodiscard]] bool has_seen_violation() const { return has_seen_violation_; }

  // These throw Unheard.

  void add(const run::TraceResult& trace, std::size_t property, const run::Finding& finding);
  void flush();
  void summarise(const report::Timed& timed);

 private:
  void write(std::string_view text) const;

  const run::Plan* plan_;
  const report::Request* request_;
  const report::Streams* out_;
  Handler* handler_;
  bool streams_;
  bool streams_json_;
  report::Style style_;
  report::ViolationLines lines_;
  std::string waiting_;
  bool has_written_ = false;
  bool has_seen_violation_ = false;
};

}  // namespace vigil::live
