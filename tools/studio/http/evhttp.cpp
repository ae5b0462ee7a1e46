#include "vigil/studio/http/evhttp.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/keyvalq_struct.h>
#include <event2/listener.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>

namespace vigil::studio {
namespace {

/// libevent's own limits leave out a chunk's size that never ends, and what comes during a reply.
bufferevent* bounded_connection(event_base* base, void* /*unused*/) {
  const auto cut_off = [](evbuffer* input, const evbuffer_cb_info* /*change*/, void* connection) {
    if (evbuffer_get_length(input) <= kMostBodyBytes + kMostHeaderBytes) return;
    shutdown(bufferevent_getfd(static_cast<bufferevent*>(connection)), SHUT_RDWR);
  };
  bufferevent* connection = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
  if (connection != nullptr) {
    evbuffer_add_cb(bufferevent_get_input(connection), cut_off, connection);
  }
  return connection;
}

/// Such as when descriptors have run out. libevent would try again at once, without end.
void rest_after_error(evconnlistener* listener, void* /*unused*/) {
  const auto resume = [](evutil_socket_t, short, void* resting) {
    evconnlistener_enable(static_cast<evconnlistener*>(resting));
  };
  const timeval rest{1, 0};
  event_base* base = evconnlistener_get_base(listener);
  if (event_base_once(base, -1, EV_TIMEOUT, resume, listener, &rest) == 0) {
    evconnlistener_disable(listener);
  }
}

}  // namespace

std::uint16_t listen_on_loopback(evhttp* http, std::uint16_t port) {
  constexpr int kIdleSeconds = 120;
  evhttp_set_max_headers_size(http, kMostHeaderBytes);
  evhttp_set_max_body_size(http, kMostBodyBytes);
  // A body that is too large is read and dropped, or the browser would never see the refusal.
  evhttp_set_flags(http, EVHTTP_SERVER_LINGERING_CLOSE);
  evhttp_set_allowed_methods(http, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
  evhttp_set_timeout(http, kIdleSeconds);
  evhttp_set_bevcb(http, bounded_connection, nullptr);

  evhttp_bound_socket* bound = evhttp_bind_socket_with_handle(http, "127.0.0.1", port);
  if (bound == nullptr) {
    throw Failure(Failure::Code::Failed,
                  fmt::format("cannot listen on 127.0.0.1:{}: {}\n  help: give --port another, or "
                              "leave it out for a free one",
                              port, std::strerror(errno)));
  }
  evconnlistener_set_error_cb(evhttp_bound_socket_get_listener(bound), rest_after_error);
  const int socket = evhttp_bound_socket_get_fd(bound);
  // Connections inherit it. Without it, the last piece of a reply may wait 40 ms.
  const int on = 1;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

std::optional<std::string_view> header_of(evhttp_request* request, const char* name) {
  std::optional<std::string_view> value;
  for (const evkeyval* header = evhttp_request_get_input_headers(request)->tqh_first;
       header != nullptr; header = header->next.tqe_next) {
    if (evutil_ascii_strcasecmp(header->key, name) != 0) continue;
    if (value) throw Failure(Failure::Code::Request, fmt::format("{} is given twice", name));
    value = header->value;
  }
  return value;
}

std::string path_of(evhttp_request* request) {
  const evhttp_uri* uri = evhttp_request_get_evhttp_uri(request);
  if (evhttp_uri_get_host(uri) != nullptr) {
    throw Failure(Failure::Code::Forbidden, "the studio is no proxy");
  }
  const char* path = evhttp_uri_get_path(uri);
  return path != nullptr ? path : "";
}

std::map<std::string, std::string> query_of(evhttp_request* request) {
  std::map<std::string, std::string> query;
  const char* text = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
  evkeyvalq pairs{};
  if (text == nullptr || evhttp_parse_query_str(text, &pairs) != 0) return query;
  for (const evkeyval* pair = pairs.tqh_first; pair != nullptr; pair = pair->next.tqe_next) {
    query.emplace(pair->key, pair->value);
  }
  evhttp_clear_headers(&pairs);
  return query;
}

std::string body_of(evhttp_request* request) {
  evbuffer* input = evhttp_request_get_input_buffer(request);
  std::string body(evbuffer_get_length(input), '\0');
  evbuffer_remove(input, body.data(), body.size());
  return body;
}

int socket_of(evhttp_request* request) {
  return bufferevent_getfd(
      evhttp_connection_get_bufferevent(evhttp_request_get_connection(request)));
}

void send_reply(evhttp_request* request, Reply reply) {
  reply.headers.insert({{"Content-Type", reply.type},
                        {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'"},
                        {"Cache-Control", "no-store"},
                        {"Cross-Origin-Opener-Policy", "same-origin"},
                        {"Cross-Origin-Resource-Policy", "same-origin"},
                        {"Referrer-Policy", "no-referrer"},
                        {"X-Content-Type-Options", "nosniff"},
                        {"X-Frame-Options", "DENY"}});
  for (const auto& [name, value] : reply.headers) {
    evhttp_add_header(evhttp_request_get_output_headers(request), name.c_str(), value.c_str());
  }
  evbuffer_add(evhttp_request_get_output_buffer(request), reply.body.data(), reply.body.size());
  evhttp_send_reply(request, reply.status, nullptr, nullptr);
}

}  // namespace vigil::studio
