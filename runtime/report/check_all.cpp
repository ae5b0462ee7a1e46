#include "vigil/report/check_all.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <utility>

#include "vigil/report/files.h"
#include "vigil/report/in_order.h"
#include "vigil/report/notices.h"
#include "vigil/report/report.h"
#include "vigil/report/rotation.h"
#include "vigil/report/row_verdicts.h"
#include "vigil/report/violation_json.h"
#include "vigil/report/wording.h"
#include "vigil/run/check_trace.h"
#include "vigil/trace/cores.h"
#include "vigil/trace/order/merge.h"

namespace vigil::report {
namespace {

namespace fs = std::filesystem;

/// Unwinds a check whose results nothing reads any more.
struct Unheard {};
/// Unwinds the checks of the traces after a failure.
struct Enough {};

/// A thread that waits for a pipe could not be stopped, and a pipe may wait for the one before it.
std::size_t traces_at_once(const std::vector<std::string>& files, std::size_t threads) {
  const auto may_block = [](const std::string& file) {
    std::error_code absent;
    return file == "-" || fs::is_other(file, absent);
  };
  return std::ranges::any_of(files, may_block) ? 1 : threads;
}

std::uintmax_t size_of(const std::string& file) {
  std::error_code unknown;
  const std::uintmax_t size = fs::file_size(file, unknown);
  return unknown ? 0 : size;
}

Files files_to_check(const Request& request) {
  Files listed = list_files(request.traces);
  if (!request.merge) return listed;
  Files ordered = in_order_of_merging(listed.paths);
  return {std::move(ordered.paths), listed.notes + ordered.notes};
}

class Checks {
 public:
  Checks(const run::Plan& plan, const run::Engine& engine, const Request& request,
         const Streams& streams, std::vector<std::string> files)
      : plan_(plan),
        engine_(engine),
        request_(request),
        streams_(streams),
        files_(std::move(files)),
        traces_(request.merge ? 1 : files_.size()),
        threads_(trace::usable_threads(request.threads)),
        at_once_(std::clamp<std::size_t>(traces_, 1, traces_at_once(files_, threads_))),
        notices_(files_) {
    if (at_once_ == 1) return;
    for (const std::string& file : files_) bytes_ += size_of(file);
  }

  Status check_all() && {
    try {
      check_each();
      streams_.messages(notices_.rest());
      if (!request_.merge) streams_.messages(hint_to_merge(files_));
      if (checked_ < traces_) {
        streams_.messages("note: --fail-fast left " +
                          counted(static_cast<std::int64_t>(traces_ - checked_), "trace") +
                          " unchecked\n");
      }
      if (is_text() && overview_.traces() > 1) tell("\n" + as_text(plan_, overview_, style()));
      if (!is_text()) {
        write(request_.format == Format::Json ? as_json(plan_, timed_, overview_, style())
                                              : as_junit(plan_, timed_, style()));
      }
    } catch (const Unheard&) {
      // What was not checked cannot be said to pass.
      if (status_ == Status::Passed && checked_ < traces_) {
        return streamed_violation_ ? Status::Violated : Status::Failed;
      }
    }
    return status_;
  }

 private:
  [[nodiscard]] bool is_text() const {
    return request_.streams() || request_.format == Format::Text;
  }
  [[nodiscard]] Style style() const {
    return {request_.colour, traces_ > 1, request_.show > 0, request_.by_key, request_.fail_on};
  }

  /// A trace that outweighs the others would be left to finish alone, so it gets more threads.
  [[nodiscard]] std::size_t threads_for(const std::string& file) const {
    const std::size_t even = threads_ / at_once_;
    if (bytes_ == 0) return even;
    const double share = static_cast<double>(size_of(file)) / static_cast<double>(bytes_);
    return std::clamp(static_cast<std::size_t>(share * static_cast<double>(threads_) + 0.25), even,
                      threads_);
  }

  void check_each() {
    const auto job = [&](std::size_t i, const Post& post) {
      const auto start = i == 0 ? request_.start : std::chrono::steady_clock::now();
      run::TraceResult result = check(request_.merge ? merged_name(files_) : files_[i], post);
      Timed timed{std::move(result), std::chrono::steady_clock::now() - start};
      post([this, timed = std::move(timed)]() mutable { take(std::move(timed)); });
    };
    try {
      run_in_order(traces_, at_once_, job);
    } catch (const Enough&) {
      return;
    }
  }

  /// On any thread, so it changes this object only by what it posts.
  run::TraceResult check(const std::string& file, const Post& post) {
    trace::ReadOptions reading = request_.reading;
    reading.sort_memory /= at_once_;
    reading.threads = threads_for(file);
    reading.notify = [&](const trace::Notice& notice) {
      post([this, notice] { streams_.messages(notices_.hear(notice)); });
    };
    ViolationLines lines(plan_, style());
    bool has_violation = false;
    run::Options options{request_.show, request_.by_key, request_.fail_fast};
    options.explains_all = request_.explains_all;
    options.warm_up = request_.warm_up.get();
    options.cores.count = reading.threads;
    options.flush = [&] {
      if (lines.size() == 0) return post({});
      post([this, has_violation, text = lines.take()] {
        streamed_violation_ = streamed_violation_ || has_violation;
        if (streams_.violations) hand_over(text);
        if (request_.all) write(text);
      });
    };
    if (request_.all || streams_.violations) {
      options.each = [&](const run::TraceResult& trace, std::size_t property,
                         const run::Finding& finding) {
        constexpr std::size_t kMostBuffered = 1 << 16;
        has_violation = has_violation || !plan_.properties[property].probability;
        lines.add(trace, property, finding);
        if (lines.size() > kMostBuffered) options.flush();
      };
    }
    if (request_.merge) {
      const auto open = [&] {
        std::ranges::for_each(files_, refuse_empty_folder);
        trace::Rotations rotations;
        for (RotatedLog& log : rotated_logs(files_)) rotations.push_back(std::move(log.files));
        return trace::open_merged(file, files_, std::move(rotations), plan_.schema, reading);
      };
      return check(file, open, options, files_, post);
    }
    const auto open = [&] {
      refuse_empty_folder(file);
      return trace::open_file(file, plan_.schema, reading);
    };
    return check(file, open, options, {}, post);
  }

  run::TraceResult check(const std::string& name, const run::OpenTrace& open,
                         const run::Options& options, const std::vector<std::string>& merged,
                         const Post& post) {
    if (!request_.verdicts) {
      return run::check_trace(plan_, engine_, name, open, request_.end, options, merged);
    }
    RowVerdicts verdicts(plan_, request_.format == Format::Json, [&](std::string text) {
      post([this, text = std::move(text)] { write(text); });
    });
    run::TraceResult result = run::check_trace(plan_, verdicts.watch(engine_), name,
                                               verdicts.watch(open), request_.end, options, merged);
    if (!result.is_partial()) verdicts.finish(request_.end);
    return result;
  }

  void take(Timed timed) {
    const run::TraceResult& result = timed.result;
    const Status status = status_of(result, request_.fail_on);
    status_ = std::max(status_, status);
    ++checked_;
    overview_.add(result);
    const bool has_failed =
        status == Status::Violated ||
        std::ranges::count(result.properties, Verdict::Violated, &run::PropertyResult::verdict) > 0;
    if (is_text()) {
      std::string text = as_text(plan_, timed, style());
      if (!text.empty() && checked_ < traces_) text += "\n";
      tell(text);
    }
    if (result.error) streams_.messages(*result.error + "\n");
    if (!is_text()) timed_.push_back(std::move(timed));
    if (request_.fail_fast && has_failed) throw Enough();
  }

  void hand_over(std::string_view lines) const {
    while (!lines.empty()) {
      const std::size_t length = lines.find('\n') + 1;
      streams_.violations(lines.substr(0, length));
      lines.remove_prefix(length);
    }
  }
  void write(std::string_view text) const {
    if (!streams_.results(text)) throw Unheard();
  }
  void tell(std::string_view text) const {
    request_.streams() ? streams_.messages(text) : write(text);
  }

  const run::Plan& plan_;
  const run::Engine& engine_;
  const Request& request_;
  const Streams& streams_;
  std::vector<std::string> files_;
  std::size_t traces_;
  std::size_t threads_;
  std::size_t at_once_;       ///< Traces.
  std::uintmax_t bytes_ = 0;  ///< Of all the files, if several are checked at once.
  Notices notices_;
  std::size_t checked_ = 0;
  Status status_ = Status::Passed;
  bool streamed_violation_ = false;
  Overview overview_;
  std::vector<Timed> timed_;  ///< For a format that is written whole.
};

}  // namespace

Status status_of(const run::TraceResult& result, FailOn fail_on) {
  if (result.error) return Status::Failed;
  const auto fails = [&](const run::PropertyResult& property) {
    return property.verdict == Verdict::Violated || failed_on(property, fail_on) != nullptr;
  };
  return std::ranges::any_of(result.properties, fails) ? Status::Violated : Status::Passed;
}

std::vector<std::string> files_of(const std::vector<std::string>& traces) {
  return list_files(traces).paths;
}

Status check_and_report(const run::Plan& plan, const run::Engine& engine, const Request& request,
                        const Streams& streams) {
  Files files = files_to_check(request);
  streams.messages(files.notes);
  return Checks(plan, engine, request, streams, std::move(files.paths)).check_all();
}

}  // namespace vigil::report
