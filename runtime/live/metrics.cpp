#include "vigil/live/metrics.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>

#include "vigil/live/background.h"
#include "vigil/live/metrics_listener.h"

namespace vigil::live {
namespace {

constexpr std::size_t kMostHeaderBytes = 16 << 10;
constexpr std::size_t kMostBodyBytes = 1 << 10;
constexpr std::size_t kMostUnparsedBytes = 64 << 10;
constexpr std::size_t kMostConnections = 64;

template <auto kFree>
struct Free {
  void operator()(auto* object) const { kFree(object); }
};
template <class Object, auto kFree>
using Owned = std::unique_ptr<Object, Free<kFree>>;

void require_of_libevent(bool has_worked) {
  if (has_worked) return;
  throw std::runtime_error(std::string("cannot serve metrics: ") + std::strerror(errno));
}

/// Wakes the loop from another thread. libevent's own way needs locks for the whole process.
class LoopBell {
 public:
  LoopBell() {
    require_of_libevent(evutil_socketpair(AF_UNIX, SOCK_STREAM, 0, ends_.data()) == 0);
    for (const int end : ends_) evutil_make_socket_closeonexec(end);
  }
  LoopBell(const LoopBell&) = delete;
  LoopBell& operator=(const LoopBell&) = delete;
  ~LoopBell() { std::ranges::for_each(ends_, close); }

  [[nodiscard]] int descriptor() const { return ends_[0]; }
  void ring() const { shutdown(ends_[1], SHUT_WR); }

 private:
  std::array<int, 2> ends_{};
};

/// evhttp then meets the end of the connection, and frees it.
void hang_up(int descriptor) { shutdown(descriptor, SHUT_RDWR); }

/// evhttp's limits leave out the size line of a chunk, and what comes while it replies.
void limit_input(evbuffer* input, const evbuffer_cb_info* /*change*/, void* connection) {
  if (evbuffer_get_length(input) <= kMostUnparsedBytes) return;
  hang_up(bufferevent_getfd(static_cast<bufferevent*>(connection)));
}

void reply(evhttp_request* request, int status, const std::string& body,
           const char* type = "text/plain; charset=utf-8") {
  evkeyvalq* headers = evhttp_request_get_output_headers(request);
  evhttp_add_header(headers, "Content-Type", type);
  evhttp_add_header(headers, "Content-Length", std::to_string(body.size()).c_str());
  // evhttp 2.1 would send a body after HEAD too.
  if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD) {
    evbuffer_add(evhttp_request_get_output_buffer(request), body.data(), body.size());
  }
  evhttp_send_reply(request, status, nullptr, nullptr);
}

}  // namespace

class MetricsServer::Loop {
 public:
  Loop(const std::string& address, std::function<Figures()> figures, std::chrono::milliseconds idle)
      : figures_(std::move(figures)), base_(event_base_new()) {
    require_of_libevent(base_ != nullptr);
    const auto stop = [](evutil_socket_t, short, void* base) {
      event_base_loopbreak(static_cast<event_base*>(base));
    };
    require_of_libevent(
        event_base_once(base_.get(), bell_.descriptor(), EV_READ, stop, base_.get(), nullptr) == 0);
    http_.reset(evhttp_new(base_.get()));
    require_of_libevent(http_ != nullptr);
    configure(idle);

    Owned<evconnlistener, evconnlistener_free> listener(listen_at(base_.get(), address));
    url_ = "http://" + address_of(listener.get()) + "/metrics";
    require_of_libevent(evhttp_bind_listener(http_.get(), listener.get()) != nullptr);
    listener_ = evconnlistener_get_fd(listener.release());
    thread_ = in_background([this] { event_base_dispatch(base_.get()); });
  }

  ~Loop() {
    bell_.ring();
    thread_.join();
  }

  [[nodiscard]] const std::string& url() const { return url_; }

 private:
  void configure(std::chrono::milliseconds idle) {
    evhttp* http = http_.get();
    evhttp_set_max_headers_size(http, kMostHeaderBytes);
    evhttp_set_max_body_size(http, kMostBodyBytes);
    const timeval timeout{idle.count() / 1000,
                          static_cast<suseconds_t>(idle.count() % 1000 * 1000)};
    evhttp_set_timeout_tv(http, &timeout);
    // Any that it refuses itself gets 501.
    evhttp_set_allowed_methods(http, UINT16_MAX);
    evhttp_set_gencb(
        http, [](evhttp_request* request, void* loop) { static_cast<Loop*>(loop)->serve(request); },
        this);
    evhttp_set_bevcb(
        http, [](event_base*, void* loop) { return static_cast<Loop*>(loop)->admit(); }, this);
  }

  void serve(evhttp_request* request) const {
    const char* path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    if (path == nullptr || std::string_view(path) != "/metrics") {
      return reply(request, HTTP_NOTFOUND, "The metrics are at /metrics.\n");
    }
    const evhttp_cmd_type method = evhttp_request_get_command(request);
    if (method != EVHTTP_REQ_GET && method != EVHTTP_REQ_HEAD) {
      evhttp_add_header(evhttp_request_get_output_headers(request), "Allow", "GET, HEAD");
      return reply(request, HTTP_BADMETHOD, "The metrics can only be read.\n");
    }
    try {
      reply(request, HTTP_OK, as_exposition(figures_()),
            "text/plain; version=0.0.4; charset=utf-8");
    } catch (const std::exception& error) {
      reply(request, HTTP_INTERNAL, std::string(error.what()) + "\n");
    }
  }

  bufferevent* admit() {
    make_room();
    bufferevent* connection = bufferevent_socket_new(base_.get(), -1, 0);
    if (connection != nullptr) {
      evbuffer_add_cb(bufferevent_get_input(connection), limit_input, connection);
    }
    return connection;
  }

  /// The oldest connections give way, so that clients can neither take the descriptors that the
  /// check needs nor keep a new one out. evhttp 2.1 does not list them, but each awaits an event.
  void make_room() {
    std::vector<int> awaited;
    const auto note = [](const event_base*, const event* each, void* list) {
      static_cast<std::vector<int>*>(list)->push_back(event_get_fd(each));
      return 0;
    };
    event_base_foreach_event(base_.get(), note, &awaited);
    const auto has = [](const std::vector<int>& list, int descriptor) {
      return std::ranges::find(list, descriptor) != list.end();
    };
    std::erase_if(connections_, [&](int descriptor) { return !has(awaited, descriptor); });
    for (const int descriptor : awaited) {
      if (descriptor < 0 || descriptor == listener_ || descriptor == bell_.descriptor()) continue;
      if (!has(connections_, descriptor)) connections_.push_back(descriptor);
    }
    for (std::size_t i = 0; i + kMostConnections <= connections_.size(); ++i) {
      hang_up(connections_[i]);
    }
  }

  std::function<Figures()> figures_;
  LoopBell bell_;
  Owned<event_base, event_base_free> base_;
  Owned<evhttp, evhttp_free> http_;
  int listener_ = -1;
  std::vector<int> connections_;  ///< The oldest first, as of the last that came.
  std::string url_;
  std::thread thread_;
};

MetricsServer::MetricsServer(const std::string& address, std::function<Figures()> figures,
                             std::chrono::milliseconds idle)
    : loop_(std::make_unique<Loop>(address, std::move(figures), idle)) {}

MetricsServer::~MetricsServer() = default;

std::string MetricsServer::url() const { return loop_->url(); }

}  // namespace vigil::live
