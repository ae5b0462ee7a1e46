#include "vigil/live/metrics_listener.h"

#include <event2/event.h>
#include <event2/listener.h>
#include <fmt/core.h>
#include <netdb.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "vigil/trace/printable.h"

namespace vigil::live {
namespace {

struct Endpoint {
  std::string host;
  std::string port;

  [[nodiscard]] std::string text() const {
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + port;
  }
};

bool is_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  return error == std::errc() && end == text.data() + text.size();
}

Endpoint endpoint_of(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  Endpoint endpoint{"127.0.0.1", address};
  if (colon != std::string::npos) endpoint = {address.substr(0, colon), address.substr(colon + 1)};
  std::string& host = endpoint.host;
  const bool has_brackets = host.starts_with('[') && host.ends_with(']');
  if (has_brackets) host = host.substr(1, host.size() - 2);
  if (host.empty() || host.find_first_of(has_brackets ? "[]" : "[]:") != std::string::npos ||
      !is_port(endpoint.port)) {
    throw std::runtime_error(
        fmt::format("--metrics needs PORT, HOST:PORT or [IPV6]:PORT, with a port from 0 to 65535, "
                    "not {}\n  help: 9464 serves this machine only, and 0.0.0.0:9464 any other too",
                    trace::excerpt(address)));
  }
  return endpoint;
}

/// Such as when descriptors have run out. libevent would try again at once, without end.
void pause_after_error(evconnlistener* listener, void* /*server*/) {
  const auto resume = [](evutil_socket_t, short, void* paused) {
    evconnlistener_enable(static_cast<evconnlistener*>(paused));
  };
  const timeval pause{1, 0};
  event_base* base = evconnlistener_get_base(listener);
  if (event_base_once(base, -1, EV_TIMEOUT, resume, listener, &pause) == 0) {
    evconnlistener_disable(listener);
  }
}

}  // namespace

evconnlistener* listen_at(event_base* base, const std::string& address) {
  const Endpoint endpoint = endpoint_of(address);
  const auto refusal = [&](std::string_view why, std::string_view help = "") {
    return std::runtime_error(fmt::format("cannot serve metrics on {}: {}{}",
                                          trace::printable(endpoint.text()), why, help));
  };
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICSERV;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(endpoint.host.c_str(), endpoint.port.c_str(), &hints, &found)) {
    throw refusal(gai_strerror(error));
  }
  const std::shared_ptr<addrinfo> owner(found, freeaddrinfo);

  constexpr unsigned kFlags = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
  int error = 0;
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    if (evconnlistener* listener =
            evconnlistener_new_bind(base, nullptr, nullptr, kFlags, -1, each->ai_addr,
                                    static_cast<int>(each->ai_addrlen))) {
      evconnlistener_set_error_cb(listener, pause_after_error);
      return listener;
    }
    error = errno;
    // With another address of the name, scrapes could reach whatever holds this one.
    if (error == EADDRINUSE) {
      throw refusal("the port is in use", "\n  help: give --metrics another, or 0 for a free one");
    }
  }
  throw refusal(std::strerror(error));
}

std::string address_of(evconnlistener* listener) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (getsockname(evconnlistener_get_fd(listener), address, &size) != 0 ||
      getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    throw std::runtime_error("cannot tell at which address metrics are served");
  }
  return Endpoint{host.data(), port.data()}.text();
}

}  // namespace vigil::live
