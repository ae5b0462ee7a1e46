// Requests and replies, free of libevent.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>

namespace vigil::studio {

/// Note [Small bodies]
/// libevent 2.1 shows a request only once all of its body is in memory, which is before the token
/// can be looked at. So no body may be large, and an upload comes in pieces.
inline constexpr std::size_t kMostBodyBytes = std::size_t{2} << 20;
inline constexpr std::size_t kMostHeaderBytes = std::size_t{64} << 10;

struct Request {
  std::map<std::string, std::string> query;
  std::string body;
  std::atomic<bool> is_abandoned = false;  ///< Nobody waits for the reply any more.
};

struct Reply {
  int status = 200;
  std::string body;
  std::string type = "application/json";
  std::map<std::string, std::string> headers = {};  ///< They override those of every reply.
};

/// Why a request is not carried out, in words for the user.
class Failure : public std::runtime_error {
 public:
  /// Each is its HTTP status.
  enum class Code : std::uint16_t {
    Request = 400,
    Forbidden = 403,
    Missing = 404,
    Changed = 409,
    Large = 413,
    Failed = 422,
    Busy = 503,
  };

  Failure(Code kind, const std::string& message) : std::runtime_error(message), code(kind) {}

  Code code;
};

Reply reply_for(const Failure& failure);

inline void drop_if_abandoned(const Request& request) {
  if (request.is_abandoned) throw Failure(Failure::Code::Request, "the request was abandoned");
}

/// Each lane has threads of its own, so that work never waits behind slower kinds.
enum class Lane : std::uint8_t { Quick, Check, Long, Example, Mine };

struct Route {
  Lane lane;
  std::function<Reply(const Request&)> answer;  ///< It may throw anything.
};

/// By path. `/` is for GET, and the others for POST.
using Routes = std::map<std::string, Route>;

}  // namespace vigil::studio
