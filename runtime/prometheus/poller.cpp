#include "vigil/prometheus/poller.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace vigil::prometheus {
namespace {

using std::chrono::milliseconds;
using trace::Messenger;

constexpr std::size_t kMostSteps = 11'000;  // The server's limit.
// Nothing is known at first of how many series there are. Later pieces aim at so many samples.
constexpr std::size_t kFirstSteps = 32;
constexpr std::size_t kSamplesInPiece = 250'000;
constexpr std::size_t kSteadyPieces = 8;
constexpr Millis kFirstPause = 250;
constexpr Millis kLongestPause = 30'000;
// An outage is warned of again after the shorter of these.
constexpr Millis kReminder = 60'000;
constexpr Millis kStepsToReminder = 100;

/// Whether the server is there, and finds fault with the request.
bool is_refusal(const Fault& fault) {
  return fault.cause >= 300 && fault.cause < 500 && fault.cause != 408 && fault.cause != 429;
}

std::string time_since(Millis start) { return length_of(((present() - start) / 1000 + 1) * 1000); }

}  // namespace

Poller::Poller(const Request& request, const Settings& settings, const live::Terms& terms,
               const Messenger& messenger)
    : queries_(request.queries),
      terms_(terms),
      messenger_(messenger),
      client_(request.url, settings, messenger),
      steps_(kFirstSteps) {}

Replies Poller::fetch(Piece due) try { return insist(due); } catch (const live::Stopped&) {
  if (has_answered_ && !outage_) throw;
  messenger_.fail(Messenger::kNoLine,
                  fmt::format("stopped with the steps from {} on unchecked: {}", date_of(due.start),
                              outage_ ? outage_->message : "the server has not answered yet"));
}

Replies Poller::insist(Piece due) {
  const auto meanwhile = [&] {
    if (terms_.waiter != nullptr) terms_.waiter->pause(milliseconds(0));
  };
  for (;;) {
    Replies replies{{due.start, due.step, std::min(due.steps, steps_)}, {}};
    const Piece& piece = replies.piece;
    try {
      for (const Query& query : queries_)
        replies.each.push_back(client_.ask(query, piece, meanwhile));
    } catch (const Fault& fault) {
      // Fewer steps may also mend a timeout, or get as far as the step that the server fails on.
      steps_ = std::max<std::size_t>(piece.steps / 2, 1);
      if (fault.kind == Fault::Kind::TooLarge && piece.steps > 1) {
        steady_pieces_ = kSteadyPieces;
        continue;
      }
      const std::string message =
          fmt::format("query {} from {}: {}", trace::excerpt(queries_[replies.each.size()].field()),
                      date_of(piece.start), fault.message);
      if (fault.kind == Fault::Kind::Fatal || !terms_.follows ||
          (!has_answered_ && is_refusal(fault))) {
        messenger_.fail(Messenger::kNoLine, message);
      }
      outlast(fault, message, piece);
      continue;
    }
    if (outage_) {
      messenger_.note(fmt::format("the server answers again after {}; going on from {}",
                                  time_since(outage_->since), date_of(piece.start)));
      outage_.reset();
    }
    has_answered_ = true;
    resize_after(replies);
    return replies;
  }
}

void Poller::resize_after(const Replies& replies) {
  std::size_t samples = 1;
  for (const Reply& reply : replies.each) {
    for (const auto& at_step : reply.samples) samples += at_step.size();
  }
  const std::size_t most = steady_pieces_ > 0 ? steps_ : std::min(8 * steps_, kMostSteps);
  if (steady_pieces_ > 0) --steady_pieces_;
  steps_ = std::clamp<std::size_t>(replies.piece.steps * kSamplesInPiece / samples, 1, most);
}

void Poller::outlast(const Fault& fault, const std::string& message, const Piece& piece) {
  const Millis now = present();
  const bool is_news = !outage_ || outage_->cause != fault.cause;
  Outage& outage = outage_ ? *outage_ : outage_.emplace(Outage{now, kFirstPause});
  if (is_news) {
    messenger_.warn(Messenger::kNoLine, message + "; trying again until it succeeds");
    outage.warned_at = now;
  } else if (now - outage.warned_at >= std::min(kReminder, kStepsToReminder * piece.step)) {
    messenger_.warn(Messenger::kNoLine, fmt::format("the check is {} behind, and still fails: {}",
                                                    time_since(piece.start), message));
    outage.warned_at = now;
  }
  outage.cause = fault.cause;
  outage.message = message;
  terms_.waiter->pause(
      milliseconds(std::exchange(outage.pause, std::min(2 * outage.pause, kLongestPause))));
}

}  // namespace vigil::prometheus
