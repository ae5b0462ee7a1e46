// The studio's check route, as a page calls it while a threshold is dragged: each request has
// another text, so it compiles, reads the file and draws. A time runs from the connection to the
// reply's last byte.
#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>
#include <thread>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {
namespace {

constexpr int kStudioRows = 100'000;
constexpr double kMostStudioMillis = 100;

class RunningStudio {
 public:
  RunningStudio(const Settings& settings, const std::filesystem::path& trace)
      : child_(start_program({settings.vigil, "studio", trace}, open("/dev/null", O_RDONLY),
                             settings.folder / "address", settings.folder / "errors")) {
    std::string address;
    for (int tries = 0; tries < 1000 && !address.ends_with('\n'); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      address = read_file(settings.folder / "address");
    }
    if (address.empty()) return;
    port_ = static_cast<std::uint16_t>(std::stoi(address.substr(address.rfind(':') + 1)));
    address.pop_back();
    token_ = address.substr(address.find('=') + 1);
  }
  RunningStudio(const RunningStudio&) = delete;
  RunningStudio& operator=(const RunningStudio&) = delete;
  ~RunningStudio() {
    kill(child_.id, SIGTERM);
    await_program(child_);
  }

  /// Gives the reply's body.
  [[nodiscard]] std::string post(std::string_view route, const std::string& body) const {
    if (port_ == 0) throw std::runtime_error("the studio did not start");
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    Output request(connection);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port_);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
      throw std::runtime_error("the studio does not answer");
    }
    request.write(
        fmt::format("POST /api/{} HTTP/1.0\r\nHost: localhost\r\nX-Vigil-Token: "
                    "{}\r\nContent-Length: {}\r\n\r\n{}",
                    route, token_, body.size(), body));
    request.flush();
    std::string reply;
    std::array<char, 1 << 16> piece{};
    for (ssize_t count = 0; (count = read(connection, piece.data(), piece.size())) > 0;) {
      reply.append(piece.data(), static_cast<std::size_t>(count));
    }
    if (!reply.starts_with("HTTP/1.0 200")) throw std::runtime_error("the studio says: " + reply);
    return reply.substr(reply.find("\r\n\r\n"));
  }

 private:
  Child child_;
  std::uint16_t port_ = 0;
  std::string token_;
};

/// The first property of `text` must be violated on the rows where the latency is over `LIMIT`.
Result drag_threshold(const RunningStudio& studio, const std::vector<int>& latencies,
                      const std::string& what, const std::string& text) {
  constexpr int kDrags = 41;
  const nlohmann::json id = nlohmann::json::parse(studio.post("session", ""))["traces"][0]["id"];
  std::vector<double> times;
  std::size_t bytes = 0;
  for (int limit = 200; limit < 200 + kDrags; ++limit) {
    const nlohmann::json request = {{"text", fmt::format("const LIMIT = {};\n{}", limit, text)},
                                    {"traces", {id}}};
    const auto start = std::chrono::steady_clock::now();
    const std::string reply = studio.post("check", request.dump());
    const auto end = std::chrono::steady_clock::now();
    times.push_back(std::chrono::duration<double, std::milli>(end - start).count());
    bytes = reply.size();
    const auto over = std::ranges::count_if(latencies, [&](int each) { return each > limit * 10; });
    if (nlohmann::json::parse(reply)["page"]["traces"][0]["properties"][0]["violations"] != over) {
      throw std::runtime_error("the studio's count of violations is wrong");
    }
  }
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  return {
      fmt::format("{}, {}, {} times", what, spell_rows(kStudioRows), kDrags), std::nullopt,
      fmt::format("median {:.0f} ms, worst {:.0f} ms, {} kB", median, times.back(), bytes / 1000),
      Target{fmt::format("a median under {} ms", kMostStudioMillis), median < kMostStudioMillis}};
}

}  // namespace

std::vector<Result> studio(const Settings& settings) {
  std::mt19937 random(1);
  std::vector<int> latencies;  // In tenths.
  const auto write_rows = [&](Output& output) {
    output.write("time_ms,latency,instances,cpu,state\n");
    for (int row = 0; row < kStudioRows; ++row) {
      const bool is_strained = row % 5000 >= 4800;
      const int latency = static_cast<int>(random() % (is_strained ? 3000 : 900));
      latencies.push_back(latency);
      output.write(fmt::format("{},{}.{},{},{},{}\n", row * 100, latency / 10, latency % 10,
                               is_strained ? 2 : 3, random() % 100, is_strained ? "busy" : "calm"));
    }
  };
  const RunningStudio studio(settings, write_file(settings.folder / "service.csv", write_rows));
  const std::string one = "require Quick: it is never the case that {latency > LIMIT}.\n";
  const std::string five = one + R"(
    require Scales: if {latency > 100} then in response {instances = 3} within 15s.
    require Calms: once {state = "busy"} it remains so for less than 30s.
    require Cause: if {instances < 3} then it must be the case that {cpu > 95} within 5s.
    formula Cool: always (avg[0, 10s](cpu) < 60);)";
  return {drag_threshold(studio, latencies, "One property", one),
          drag_threshold(studio, latencies, "Five properties", five)};
}

}  // namespace vigil::bench
