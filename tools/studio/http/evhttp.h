// The parts of libevent's HTTP that the server needs, with the studio's limits and headers.
#pragma once

#include <event2/event.h>
#include <event2/http.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "vigil/studio/http/exchange.h"

namespace vigil::studio {

template <class T>
using Freed = std::unique_ptr<T, void (*)(T*)>;

/// On 127.0.0.1. Gives the port, which for 0 is a free one. Throws Failure.
std::uint16_t listen_on_loopback(evhttp* http, std::uint16_t port);

/// Throws Failure if it is given twice.
std::optional<std::string_view> header_of(evhttp_request* request, const char* name);
std::string path_of(evhttp_request* request);
std::map<std::string, std::string> query_of(evhttp_request* request);
std::string body_of(evhttp_request* request);
int socket_of(evhttp_request* request);

/// libevent then frees the request, even if its client has gone.
void send_reply(evhttp_request* request, Reply reply);

}  // namespace vigil::studio
