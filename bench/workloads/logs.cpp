#include "workloads/logs.h"

#include <array>
#include <functional>
#include <queue>
#include <string_view>
#include <utility>
#include <vector>

#include "workloads/dice.h"
#include "workloads/exchanges.h"

namespace vigil::bench {
namespace {

constexpr std::int64_t kFaultEvery = 10'000;

/// Rows are 1 to 3 ticks apart.
class Log {
 public:
  explicit Log(std::string_view columns) : text_("time," + std::string(columns)) {}

  /// Starts a row, and gives its time.
  std::int64_t next() {
    time_ += dice.between(1, 3);
    text_ += '\n';
    text_ += std::to_string(time_);
    return time_;
  }
  bool flag(bool truth) {
    text_ += truth ? ",true" : ",false";
    return truth;
  }
  void word(std::string_view cell) { (text_ += ',') += cell; }
  void number(std::int64_t cell) { word(std::to_string(cell)); }
  void other_event() {
    constexpr std::array kOthers{"read", "write", "query", "flush", "heartbeat", "connect"};
    word(kOthers[dice.between(0, std::ssize(kOthers) - 1)]);
  }
  std::string end() { return std::move(text_ += '\n'); }

  Dice dice;

 private:
  std::string text_;
  std::int64_t time_ = 0;
};

}  // namespace

std::string random_log(std::int64_t rows, Pace pace) {
  constexpr std::array kEvents{"request", "reply", "open", "close"};
  Log log("p,s,t,z,q,r,c,x,event,id");
  Dice& dice = log.dice;
  for (std::int64_t row = 0; row < rows; ++row) {
    log.next();
    for (const int rarity : {1, 1, 1, 1, 4, 4}) log.flag(dice.one_in(rarity * pace.rows));
    log.flag(!dice.one_in(pace.rows));
    log.number(dice.one_in(pace.rows) ? dice.between(501, 1000) : dice.between(0, 500));
    dice.one_in(pace.rows) ? log.word(kEvents[dice.between(0, 3)]) : log.other_event();
    log.word(id_of(dice.between(1, 1000), Ids::Short));
  }
  return log.end();
}

std::string scope_log(std::int64_t rows, Pace pace) {
  Log log("q,r,p");
  bool is_inside = false;
  for (std::int64_t row = 0; row < rows; ++row) {
    log.next();
    if (log.flag(log.dice.one_in(4 * pace.rows))) is_inside = true;
    if (log.flag(log.dice.one_in(4 * pace.rows))) is_inside = false;
    log.flag(log.dice.one_in(is_inside ? kFaultEvery : pace.rows));
  }
  return log.end();
}

std::string response_log(std::int64_t rows, Pace pace) {
  Log log("latency,instances");
  Dice& dice = log.dice;
  std::int64_t stuck_until = 0;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t now = log.next();
    if (dice.one_in(4 * kFaultEvery)) stuck_until = now + 2 * bound_for(pace);
    log.number(dice.one_in(pace.rows) ? dice.between(501, 2000) : dice.between(0, 500));
    const bool scales = now >= stuck_until && dice.one_in(pace.rows);
    log.number(scales ? dice.between(8, 16) : dice.between(1, 7));
  }
  return log.end();
}

std::string precedence_log(std::int64_t rows, Pace pace) {
  Log log("z,s,p");
  std::int64_t allowed_until = -1;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t now = log.next();
    if (log.flag(log.dice.one_in(4 * pace.rows))) allowed_until = -1;
    if (log.flag(log.dice.one_in(pace.rows))) allowed_until = now + bound_for(pace);
    log.flag(log.dice.one_in(now <= allowed_until ? pace.rows : kFaultEvery / 4));
  }
  return log.end();
}

std::string duration_log(std::int64_t rows, Pace pace) {
  Log log("p");
  bool holds = false;
  std::int64_t held_until = 0;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t now = log.next();
    if (log.dice.one_in(now >= held_until ? pace.rows : kFaultEvery / 10)) {
      holds = !holds;
      held_until = holds ? now + pace.rows : 0;
    }
    log.flag(holds);
  }
  return log.end();
}

std::string request_log(std::int64_t rows, Pace pace) {
  using Reply = std::pair<std::int64_t, std::int64_t>;  // When it is due, and the request's number.
  std::priority_queue<Reply, std::vector<Reply>, std::greater<>> replies;
  Log log("event,id");
  std::int64_t requests = 0;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t now = log.next();
    std::int64_t number = requests - log.dice.between(0, 9);
    if (!replies.empty() && replies.top().first <= now) {
      log.word("reply");
      number = replies.top().second;
      replies.pop();
    } else if (log.dice.one_in(2 * pace.rows - 1)) {
      log.word("request");
      number = ++requests;
      const std::int64_t due = now + log.dice.between(1, kReplyBound / 2);
      if (!log.dice.one_in(kFaultEvery)) replies.emplace(due, number);
    } else {
      log.other_event();
    }
    log.word(id_of(number, Ids::Short));
  }
  return log.end();
}

std::string handle_log(std::int64_t rows, Pace pace) {
  std::vector<bool> is_open(20'000);
  Log log("event,id");
  for (std::int64_t row = 0; row < rows; ++row) {
    log.next();
    const std::int64_t handle = log.dice.between(0, std::ssize(is_open) - 1);
    if (log.dice.one_in(pace.rows)) {
      is_open[handle] = !is_open[handle] && !log.dice.one_in(kFaultEvery);
      log.word(is_open[handle] ? "open" : "close");
    } else {
      log.other_event();
    }
    log.number(handle);
  }
  return log.end();
}

}  // namespace vigil::bench
