// Tells of each violation as it is decided, and of the whole at the end.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "vigil/live/handler.h"
#include "vigil/report/check_all.h"
#include "vigil/report/stints.h"
#include "vigil/report/violation_json.h"

namespace vigil::live {

/// Unwinds a check whose results nothing reads any more.
struct Unheard {};

/// Something to tell, in each form that is wanted.
struct Tiding {
  std::string text = {};
  std::string line = {};     ///< Of JSON.
  bool is_decisive = false;  ///< Whether it is a violation that fails the check.
  RowNumber order = 0;       ///< Among others that are told with it.
};

class Herald {
 public:
  /// Of a violation that another words.
  struct Wants {
    bool text;
    bool lines;
    report::Style style;
  };

  /// All must outlive it, and the handler may be null. Unless it `streams`, only the handler hears
  /// of a violation before the end.
  Herald(const run::Plan& plan, const report::Request& request, const report::Streams& out,
         Handler* handler, bool streams);

  [[nodiscard]] bool wants_each() const { return streams_ || handler_ != nullptr; }
  [[nodiscard]] bool has_seen_violation() const { return has_seen_violation_; }
  [[nodiscard]] Wants wants() const {
    return {streams_ && !streams_json_, streams_json_ || handler_ != nullptr, style_};
  }
  void say(std::string_view message) const { out_->messages(message); }

  // These throw Unheard.

  void add(const run::TraceResult& trace, std::size_t property, const run::Finding& finding);
  void relay(const Tiding& violation);
  /// For news that is no violation, and so is not for the handler, nor among the lines of `--all`.
  void announce(const Tiding& news);
  /// The same, but its text always goes with the messages.
  void complain(const Tiding& news);
  void flush();
  void summarise(const report::Timed& timed);
  void summarise(const report::Timed& timed, const report::Stints& stints);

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
