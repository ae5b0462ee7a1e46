// `load > 900 -> eventually[0, 100] replicas >= 3`, written by hand to do an emitted monitor's job:
// it takes the same rows, refuses the same times, keeps the same tally and makes the same calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/monitor/fields.h"
#include "vigil/monitor/status.h"

namespace vigil::bench {

struct Request {
  std::int64_t time = 0;
  std::int64_t row = 0;
};

/// Enough to count every violation: a ring that doubles when it is full.
class AllRequests {
 public:
  [[nodiscard]] bool empty() const { return head_ == tail_; }
  [[nodiscard]] static bool wants_more() { return true; }
  [[nodiscard]] const Request& oldest() const { return ring_[head_ & mask_]; }
  void drop_oldest() { ++head_; }
  void clear() { head_ = tail_; }
  void add(Request request) {
    if (tail_ - head_ > mask_) [[unlikely]]
      grow();
    ring_[tail_++ & mask_] = request;
  }

 private:
  [[gnu::noinline]] void grow() {
    std::vector<Request> larger(2 * ring_.size());
    const std::size_t mask = larger.size() - 1;
    for (std::size_t i = head_; i != tail_; ++i) larger[i & mask] = ring_[i & mask_];
    ring_.swap(larger);
    mask_ = mask;
  }

  std::size_t mask_ = 7;
  std::vector<Request> ring_ = std::vector<Request>(mask_ + 1);
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

/// Enough to find the first violation.
class OldestRequest {
 public:
  [[nodiscard]] bool empty() const { return !waiting_; }
  [[nodiscard]] bool wants_more() const { return !waiting_; }
  [[nodiscard]] const Request& oldest() const { return oldest_; }
  void drop_oldest() { waiting_ = false; }
  void clear() { waiting_ = false; }
  void add(Request request) {
    oldest_ = request;
    waiting_ = true;
  }

 private:
  Request oldest_;
  bool waiting_ = false;
};

template <class T, class Test>
bool passes(const std::optional<T>& field, Test test) {
  return field && test(*field);
}

template <class Test>
bool passes(const Number& field, Test test) {
  return field.tag == Tag::Int ? test(field.integer) : field.tag == Tag::Float && test(field.real);
}

template <class Requests>
class EmbeddedResponse {
 public:
  using Callback = void (*)(void* context, const Request& unanswered);

  void on_violation(Callback callback, void* context) {
    callback_ = callback;
    context_ = context;
  }

  template <class Row>
  Status step(const Row& row) {
    if (finished_) return Status::Finished;
    if (row.ts < now_) return Status::TimeWentBack;
    if (row.ts > kLatest) return Status::OutOfRange;
    now_ = row.ts;
    while (!requests_.empty() && now_ - requests_.oldest().time > kBound) fail_oldest();
    if (passes(row.replicas, [](auto replicas) { return replicas >= 3; })) {
      requests_.clear();
    } else if (requests_.wants_more() && passes(row.load, [](auto load) { return load > 900; })) {
      requests_.add({now_, rows_});
    }
    ++rows_;
    return Status::Ok;
  }

  Status finish() {
    if (finished_) return Status::Finished;
    finished_ = true;
    while (!requests_.empty()) fail_oldest();
    return Status::Ok;
  }

  [[nodiscard]] std::int64_t violations() const { return violations_; }
  [[nodiscard]] Request first_violation() const { return first_; }

 private:
  static constexpr std::int64_t kBound = 100;
  static constexpr std::int64_t kLatest = (std::int64_t{1} << 62) - 1;

  [[gnu::noinline, gnu::cold]] void fail_oldest() {
    if (violations_++ == 0) first_ = requests_.oldest();
    if (callback_ != nullptr) callback_(context_, requests_.oldest());
    requests_.drop_oldest();
  }

  std::int64_t rows_ = 0;  ///< Apart from `now_`, or GCC would read both with one load that stalls.
  Requests requests_;
  std::int64_t now_ = -kLatest;
  bool finished_ = false;
  std::int64_t violations_ = 0;
  Request first_;
  Callback callback_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace vigil::bench
