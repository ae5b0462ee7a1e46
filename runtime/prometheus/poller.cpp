#include "vigil/prometheus/poller.h"

#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

Poller::Poller(const Request& request, const Settings& settings, const live::Terms& terms,
               const Messenger& messenger)
    : queries_(request.queries),
      terms_(terms),
      messenger_(messenger),
      client_(request.url, settings, messenger),
      steps_(kFirstSteps) {}

Replies Poller::fetch(Piece due) {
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
      if (fault.kind == Fault::Kind::Fatal || !terms_.follows) {
        messenger_.fail(Messenger::kNoLine, message);
      }
      outlast(fault, message);
      continue;
    }
    if (outage_) {
      messenger_.note(fmt::format("the server answers again after {}; going on from {}",
                                  length_of(((present() - outage_->since) / 1000 + 1) * 1000),
                                  date_of(piece.start)));
      outage_.reset();
    }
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

void Poller::outlast(const Fault& fault, const std::string& message) {
  if (!outage_ || outage_->cause != fault.cause) {
    messenger_.warn(Messenger::kNoLine, message + "; trying again until it succeeds");
  }
  outage_ = outage_
                ? Outage{fault.cause, outage_->since, std::min(2 * outage_->pause, kLongestPause)}
                : Outage{fault.cause, present(), kFirstPause};
  terms_.waiter->pause(milliseconds(outage_->pause));
}

}  // namespace vigil::prometheus
