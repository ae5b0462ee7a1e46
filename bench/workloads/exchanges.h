// Requests and their replies, each pair with an id of its own. One row comes every microsecond.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "harness/contest.h"
#include "harness/files.h"

namespace vigil::bench {

enum class Ids : std::uint8_t { Short, Uuid };

/// Ids of one style have one length. They differ for numbers below 2^32, and come in no order.
std::string id_of(std::int64_t number, Ids style);

/// Writes the header, and then numbers the rows.
class ExchangeLog {
 public:
  ExchangeLog(Output& output, Ids style);

  /// These return the row's time.
  std::int64_t request(std::int64_t number) { return write("request", number); }
  std::int64_t reply(std::int64_t number) { return write("reply", number); }

  [[nodiscard]] std::int64_t rows() const { return rows_; }

 private:
  std::int64_t write(std::string_view kind, std::int64_t number);

  Output& output_;
  Ids style_;
  std::int64_t rows_ = 0;
};

/// Each request has a reply with its id, within the deadline.
std::string reply_spec(std::int64_t deadline);

struct Exchanges {
  std::int64_t total = 0;
  std::int64_t live = 10'000;
  /// A request waits for `2 * live` rows on average, so one in 22,000 misses this.
  std::int64_t deadline = 20 * live;
};

/// Keeps `live` requests waiting, and answers them in random order. The answer is that of
/// `reply_spec`.
Answer write_exchanges(Output& output, const Exchanges& exchanges);

}  // namespace vigil::bench
