#include "vigil/live/metrics.h"

#include <fcntl.h>
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <deque>
#include <set>
#include <sstream>
#include <stdexcept>

#include "support/catch.h"

namespace vigil::live {
namespace {

using namespace std::chrono_literals;

Figures all_figures() {
  return {.rows = 9'007'199'254'740'993,
          .omissions = {1, 2, 3},
          .late_rows = 4,
          .properties = {{"plain", 5, 6}, {"a \"b\" \\ é\n", 7, 8, 9}},
          .lag_bytes = 10,
          .lag_seconds = 0.25,
          .last_row_seconds = 1711879201.5,
          .checkpoint_seconds = 1711879202.125,
          .handler = HandlerCounts{11, 12, 13, 14}};
}

std::string samples_of(const Figures& figures) {
  std::istringstream lines(as_exposition(figures));
  std::string samples = "\n";
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) samples += line + "\n";
  }
  return samples;
}

std::string port_of(const MetricsServer& server) {
  const std::string url = server.url();
  return std::to_string(std::stoi(url.substr(url.rfind(':') + 1)));
}

class Client {
 public:
  explicit Client(const MetricsServer& server, const std::string& text = "",
                  const char* host = "127.0.0.1") {
    addrinfo* address = nullptr;
    REQUIRE(getaddrinfo(host, port_of(server).c_str(), nullptr, &address) == 0);
    socket_ = socket(address->ai_family, SOCK_STREAM, 0);
    const int status = connect(socket_, address->ai_addr, address->ai_addrlen);
    freeaddrinfo(address);
    REQUIRE(status == 0);
    const timeval patience{20, 0};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    say(text);
  }
  Client(const Client&) = delete;
  ~Client() { close(socket_); }

  void say(const std::string& text) const { send(socket_, text.data(), text.size(), MSG_NOSIGNAL); }

  /// All that comes until the server hangs up, which it must.
  [[nodiscard]] std::string hear() const {
    std::string text;
    std::array<char, 4096> bytes{};
    ssize_t size = 0;
    while ((size = read(socket_, bytes.data(), bytes.size())) > 0) text.append(bytes.data(), size);
    const bool has_timed_out = size < 0 && errno == EAGAIN;
    REQUIRE(!has_timed_out);
    return text;
  }

 private:
  int socket_;
};

std::string request(const std::string& start, const std::string& headers = "") {
  return start + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + headers + "\r\n";
}

std::string ask(const MetricsServer& server, const std::string& start,
                const std::string& headers = "") {
  return Client(server, request(start, headers)).hear();
}

int status_of(const std::string& reply) { return std::stoi(reply.substr(reply.find(' '))); }
std::string body_of(const std::string& reply) { return reply.substr(reply.find("\r\n\r\n") + 4); }
bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::string refusal_of(const std::string& address) {
  try {
    return MetricsServer(address, all_figures).url();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

TEST_CASE("each figure is a sample, and a property's name is escaped", "[metrics]") {
  CHECK(samples_of(all_figures()) == R"(
vigil_rows_total 9007199254740993
vigil_bad_rows_total 1
vigil_unmatched_lines_total 2
vigil_unchosen_rows_total 3
vigil_late_rows_total 4
vigil_violations_total{property="plain"} 5
vigil_violations_total{property="a \"b\" \\ é\n"} 7
vigil_pending_obligations{property="plain"} 6
vigil_pending_obligations{property="a \"b\" \\ é\n"} 8
vigil_live_keys{property="a \"b\" \\ é\n"} 9
vigil_lag_bytes 10
vigil_lag_seconds 0.25
vigil_last_row_timestamp_seconds 1711879201.5
vigil_last_checkpoint_timestamp_seconds 1711879202.125
vigil_handler_successes_total 11
vigil_handler_failures_total 12
vigil_handler_dropped_violations_total 13
vigil_handler_waiting_violations 14
)");
  const std::string few = as_exposition({.properties = {{"plain"}}});
  for (const char* unknown : {"live_keys", "timestamp", "handler"}) CHECK(!has(few, unknown));
}

TEST_CASE("promtool finds no fault with the metrics", "[metrics]") {
  std::FILE* promtool = popen("promtool check metrics", "w");  // NOLINT(bugprone-command-processor)
  REQUIRE(promtool != nullptr);
  std::fputs(as_exposition(all_figures()).c_str(), promtool);
  CHECK(pclose(promtool) == 0);
}

TEST_CASE("only GET and HEAD of /metrics are served, with fresh figures", "[metrics]") {
  const MetricsServer server("0", [rows = 0]() mutable { return Figures{.rows = ++rows}; });
  CHECK(server.url() == "http://127.0.0.1:" + port_of(server) + "/metrics");
  const std::string reply = ask(server, "GET /metrics");
  CHECK(reply.starts_with("HTTP/1.1 200 OK\r\n"));
  CHECK(has(reply, "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n"));
  CHECK(body_of(reply) == as_exposition({.rows = 1}));
  CHECK(body_of(ask(server, "GET /metrics?x=1")) == as_exposition({.rows = 2}));

  const std::string head = ask(server, "HEAD /metrics");
  CHECK(has(head, "Content-Length: " + std::to_string(body_of(reply).size()) + "\r\n"));
  CHECK(body_of(head).empty());
  for (const char* start : {"GET /", "GET /metrics/x", "POST /x"}) {
    CHECK(status_of(ask(server, start)) == 404);
  }
  // This one has no path, and evhttp keeps its connection open.
  CHECK(status_of(Client(server, request("CONNECT localhost:1") + request("GET /")).hear()) == 404);
  for (const std::string method : {"POST", "OPTIONS", "PATCH", "BREW"}) {
    const std::string refusal = ask(server, method + " /metrics");
    CHECK(status_of(refusal) == 405);
    CHECK(has(refusal, "Allow: GET, HEAD\r\n"));
  }
}

TEST_CASE("figures that cannot be had are the server's error", "[metrics]") {
  const MetricsServer server("0", []() -> Figures { throw std::runtime_error("none"); });
  CHECK(status_of(ask(server, "GET /metrics")) == 500);
}

TEST_CASE("a request that is too large or malformed is refused", "[metrics]") {
  const MetricsServer server("0", all_figures, 1h);
  CHECK(status_of(ask(server, "GET /metrics", "X: " + std::string(17'000, 'x') + "\r\n")) == 400);
  CHECK(status_of(ask(server, "GET /metrics", "Content-Length: 1000000\r\n")) == 413);
  CHECK(status_of(Client(server, "hello\r\n\r\n").hear()) == 400);
  const std::string chunked = request("GET /metrics", "Transfer-Encoding: chunked\r\n");
  CHECK(Client(server, chunked + std::string(100'000, '0')).hear().empty());
  CHECK(status_of(ask(server, "GET /metrics")) == 200);
}

TEST_CASE("slow clients hold up no other, and the oldest give way", "[metrics]") {
  const MetricsServer server("0", all_figures, 1h);
  std::deque<Client> slow;
  for (int i = 0; i < 70; ++i) slow.emplace_back(server, "GET /met");
  CHECK(status_of(ask(server, "GET /metrics")) == 200);
  CHECK(slow[6].hear().empty());
  slow[7].say(request("rics"));
  CHECK(status_of(slow[7].hear()) == 200);
}

TEST_CASE("an idle connection is closed", "[metrics]") {
  const MetricsServer server("0", all_figures, 20ms);
  CHECK(Client(server).hear().empty());
}

TEST_CASE("a port in use is refused, and is free at once after a stop", "[metrics]") {
  std::optional<MetricsServer> server(std::in_place, "0", all_figures);
  const std::string port = port_of(*server);
  CHECK(status_of(ask(*server, "GET /metrics")) == 200);
  CHECK(refusal_of(port).starts_with("cannot serve metrics on 127.0.0.1:" + port +
                                     ": the port is in use\n"));
  server.reset();
  CHECK(refusal_of("127.0.0.1:" + port) == "http://127.0.0.1:" + port + "/metrics");
}

TEST_CASE("an address has one of three forms", "[metrics]") {
  for (const char* address :
       {"", "x", "65536", "-1", "+0", "0 ", ":0", "127.0.0.1:", "::1:0", "[::1]", "[]:0"}) {
    CAPTURE(address);
    CHECK(refusal_of(address).starts_with("--metrics needs PORT, HOST:PORT or [IPV6]:PORT"));
  }
  if (refusal_of("[::1]:0").starts_with("cannot serve metrics on [::1]:0: ")) {
    WARN("this machine has no IPv6");
    return;
  }
  const MetricsServer server("[::1]:0", all_figures);
  CHECK(server.url() == "http://[::1]:" + port_of(server) + "/metrics");
  CHECK(status_of(Client(server, request("GET /metrics"), "::1").hear()) == 200);
}

TEST_CASE("a child would inherit none of the server's descriptors", "[metrics]") {
  const auto inheritable = [] {
    std::set<int> descriptors;
    for (int i = 0; i < 256; ++i) {
      if (fcntl(i, F_GETFD) == 0) descriptors.insert(i);
    }
    return descriptors;
  };
  const std::size_t before = inheritable().size();
  const MetricsServer server("0", all_figures);
  const Client waiting(server);
  CHECK(status_of(ask(server, "GET /metrics")) == 200);
  CHECK(inheritable().size() == before + 1);  // The client's own.
}

}  // namespace
}  // namespace vigil::live
