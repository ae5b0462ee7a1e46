// The socket on which metrics are served.
#pragma once

#include <string>

struct event_base;
struct evconnlistener;

namespace vigil::live {

/// The caller frees it. `address` and what is thrown are as for MetricsServer.
evconnlistener* listen_at(event_base* base, const std::string& address);

/// `127.0.0.1:9464`, `[::1]:9464`
std::string address_of(evconnlistener* listener);

}  // namespace vigil::live
