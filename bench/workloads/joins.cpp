#include "workloads/joins.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "workloads/dice.h"
#include "workloads/exchanges.h"

namespace vigil::bench {
namespace {

std::int64_t keys_in_use(std::int64_t events) {
  return std::min<std::int64_t>(10'000, events / 10);
}

class EventLog {
 public:
  explicit EventLog(Output& output) : output_(output) {}

  template <class... Members>
  void write(std::string_view type, const Members&... members) {
    output_.write(fmt::format(FMT_COMPILE(R"({{"time":{},"event":"{}")"), rows_++, type));
    (output_.write(members), ...);
    output_.write("}\n");
  }

  [[nodiscard]] std::int64_t rows() const { return rows_; }

 private:
  Output& output_;
  std::int64_t rows_ = 0;
};

/// A letter comes first, so that no id is read as a number.
std::string member(std::string_view name, std::int64_t key) {
  return fmt::format(FMT_COMPILE(R"(,"{}":"{}{}")"), name, name.front(), id_of(key, Ids::Short));
}

/// The keys that are in use.
class Population {
 public:
  Population(std::int64_t size, Keys keys, Dice& dice)
      : dice_(dice), live_(size), idle_(keys == Keys::Recurring ? size : 0) {
    std::iota(live_.begin(), live_.end(), 0);
    std::iota(idle_.begin(), idle_.end(), size);
    next_ = std::ssize(live_) + std::ssize(idle_);
  }

  [[nodiscard]] const std::vector<std::int64_t>& all() const { return live_; }
  std::int64_t any() { return one_of(live_); }
  /// One that is never given again.
  std::int64_t stranger() { return next_++; }

  /// Takes one out of use, and puts another in its place. Returns them in that order.
  std::pair<std::int64_t, std::int64_t> replace() {
    std::int64_t& key = one_of(live_);
    const std::int64_t old = key;
    key = idle_.empty() ? stranger() : std::exchange(one_of(idle_), old);
    return {old, key};
  }

 private:
  std::int64_t& one_of(std::vector<std::int64_t>& keys) {
    return keys[dice_.between(0, std::ssize(keys) - 1)];
  }

  Dice& dice_;
  std::vector<std::int64_t> live_;
  std::vector<std::int64_t> idle_;
  std::int64_t next_;
};

}  // namespace

HandleFaults write_handles(Output& output, std::int64_t events, Keys keys) {
  constexpr std::int64_t kLongestRound = 6;
  constexpr std::int64_t kFaultOdds = 3'333;
  EventLog log(output);
  Dice dice;
  Population handles(keys_in_use(events), keys, dice);
  HandleFaults faults;
  const auto write = [&](std::string_view type, std::int64_t handle) {
    log.write(type, member("handle", handle));
  };
  const auto plant = [&](std::int64_t& count, std::string_view type, std::int64_t handle) {
    write(type, handle);
    ++count;
  };

  for (const std::int64_t handle : handles.all()) write("Open", handle);
  const std::int64_t before_closing = events - std::ssize(handles.all());
  while (log.rows() + kLongestRound <= before_closing) {
    write("Use", handles.any());
    const auto [closed, opened] = handles.replace();
    write("Close", closed);
    write("Open", opened);
    if (dice.one_in(kFaultOdds)) plant(faults.stale, "Use", closed);
    if (dice.one_in(kFaultOdds)) plant(faults.leaks, "Open", handles.stranger());
    if (dice.one_in(kFaultOdds)) plant(faults.strays, "Use", handles.stranger());
  }
  while (log.rows() < before_closing) write("Use", handles.any());
  for (const std::int64_t handle : handles.all()) write("Close", handle);
  return faults;
}

std::int64_t write_locks(Output& output, std::int64_t events) {
  constexpr std::int64_t kThreads = 64;
  constexpr std::int64_t kFree = -1;
  constexpr std::int64_t kFaultOdds = 5'000;
  EventLog log(output);
  Dice dice;
  std::vector<std::int64_t> holders(2 * keys_in_use(events), kFree);
  std::int64_t faults = 0;
  while (log.rows() < events) {
    const std::int64_t lock = dice.between(0, std::ssize(holders) - 1);
    const auto write = [&](std::string_view type, std::int64_t thread) {
      log.write(type, fmt::format(FMT_COMPILE(R"(,"thread":{},"lock":{})"), thread, lock));
    };
    std::int64_t& holder = holders[lock];
    if (holder == kFree) {
      holder = dice.between(0, kThreads - 1);
      write("Take", holder);
    } else if (log.rows() + 2 <= events && dice.one_in(kFaultOdds)) {
      write("Take", (holder + 1) % kThreads);
      write("Drop", (holder + 1) % kThreads);
      ++faults;
    } else {
      write("Drop", std::exchange(holder, kFree));
    }
  }
  return faults;
}

std::int64_t write_edits(Output& output, std::int64_t events, Keys keys) {
  constexpr std::int64_t kLongestRound = 10;
  constexpr std::int64_t kFaultOdds = 6'666;
  constexpr std::int64_t kNeverSeen = -1;
  EventLog log(output);
  Dice dice;
  Population users(keys_in_use(events), keys, dice);
  Population pages(keys_in_use(events), keys, dice);
  std::int64_t faults = 0;
  const auto edit = [&](std::int64_t user, std::int64_t page) {
    log.write("Edit", member("user", user), member("page", page));
  };
  const auto edit_rightly = [&] {
    const std::int64_t user = users.any();
    edit(user, pages.any());
  };

  for (const std::int64_t user : users.all()) log.write("SignIn", member("user", user));
  for (const std::int64_t page : pages.all()) log.write("Borrow", member("page", page));
  while (log.rows() + kLongestRound <= events) {
    edit_rightly();
    const auto [left, came] = users.replace();
    log.write("SignOut", member("user", left));
    log.write("SignIn", member("user", came));
    edit_rightly();
    const auto [returned, borrowed] = pages.replace();
    log.write("Return", member("page", returned));
    log.write("Borrow", member("page", borrowed));
    for (const auto& [user, page] : {std::pair{left, borrowed},
                                     {came, returned},
                                     {kNeverSeen, borrowed},
                                     {came, kNeverSeen}}) {
      if (!dice.one_in(kFaultOdds)) continue;
      edit(user, page);
      ++faults;
    }
  }
  while (log.rows() < events) edit_rightly();
  return faults;
}

}  // namespace vigil::bench
