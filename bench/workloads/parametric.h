// Events with integer ids, of which about 10,000 are live. 100 in a million are violations.
#pragma once

#include <cstdint>
#include <string_view>

#include "harness/contest.h"
#include "harness/files.h"

namespace vigil::bench::parametric {

enum class Text : std::uint8_t {
  Csv,      ///< `time,event,id`
  MonPoly,  ///< All the events of a tick are one time point.
};

inline constexpr std::string_view kOpenClose =
    R"(formula Opened per id: always ("close" -> previous (not "close" since "open"));)";

/// One event a tick, on one of 20,000 ids. A violation closes an id that is not open.
Answer write_open_close(Output& output, Text text, std::int64_t events);

inline constexpr std::string_view kRequestReply =
    R"(formula Replies per id: always ("request" -> eventually[0, 100] "reply");)";

/// 200 fresh ids a tick, each answered after 1 to 100 ticks. A violation is answered later, so the
/// requests with no reply in time are as many as the replies with no recent request.
Answer write_request_reply(Output& output, Text text, std::int64_t events);

}  // namespace vigil::bench::parametric
