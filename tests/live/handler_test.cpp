#include "vigil/live/handler.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <optional>
#include <sstream>
#include <thread>

#include "support/catch.h"

namespace vigil::live {
namespace {

using namespace std::chrono_literals;
using Lines = std::vector<std::string>;

std::string violation(int row, const std::string& more = "") {
  return R"({"property":"door","row":)" + std::to_string(row) + R"(,"x":")" + more + "\"}\n";
}

std::string warning(int row, const std::string& what) {
  return "warning: --on-violation, for 'door' at row " + std::to_string(row) + ", " + what + "\n";
}

bool eventually(const std::function<bool()>& holds) {
  for (int i = 0; i < 4000 && !holds(); ++i) std::this_thread::sleep_for(5ms);
  return holds();
}

/// A handler whose command runs in a folder of its own.
class HandlerRig {
 public:
  explicit HandlerRig(HandlerOptions options) {
    REQUIRE(mkdtemp(folder_.data()) != nullptr);
    options.command = "cd '" + folder_ + "'; " + options.command;
    if (options.slow == HandlerOptions().slow) options.slow = 1h;
    handler.emplace(options, [this](std::string_view line) {
      const std::lock_guard lock(mutex_);
      said_.emplace_back(line);
    });
  }
  ~HandlerRig() {
    handler.reset();
    std::filesystem::remove_all(folder_);
  }

  void handle(const Lines& violations) {
    for (const std::string& each : violations) handler->give(each);
    REQUIRE(handler->drain(20s));
  }
  Lines said() {
    const std::lock_guard lock(mutex_);
    return said_;
  }
  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }
  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
  }
  void touch(const std::string& name) const { std::ofstream{path(name)}.flush(); }

  std::optional<Handler> handler;

 private:
  std::string folder_ = std::filesystem::temp_directory_path() / "vigil-handler-XXXXXX";
  std::mutex mutex_;
  Lines said_;
};

constexpr const char* kAwaitGo = "until [ -e go ]; do sleep 0.01; done; ";

TEST_CASE("a handler gets each violation in order, on its input only", "[handler]") {
  HandlerRig rig({"cat >>got; echo $# >arguments; env >environment"});
  const Lines given{violation(1, "$(touch ran) `touch ran` ';touch ran;'"),
                    violation(2, std::string(1 << 20, 'x')), violation(3)};
  rig.handle(given);
  CHECK((rig.read("got") == given[0] + given[1] + given[2]));
  CHECK(rig.read("arguments") == "0\n");
  CHECK(rig.read("environment").find(R"("door")") == std::string::npos);
  CHECK(!std::filesystem::exists(rig.path("ran")));
  CHECK(rig.handler->counts().handled == 3);
  CHECK(rig.said().empty());
}

TEST_CASE("a handler need not read its input, and leaves no zombie", "[handler]") {
  HandlerRig rig({"echo $$ >pid"});
  rig.handle({violation(1, std::string(1 << 20, 'x'))});
  CHECK(rig.handler->counts().handled == 1);
  CHECK(waitpid(std::stoi(rig.read("pid")), nullptr, WNOHANG) == -1);
}

TEST_CASE("a handler writes to standard error, and has no other descriptor", "[handler]") {
  const int original = dup(STDERR_FILENO);
  HandlerRig rig({"echo out; echo error >&2; [ ! -e /dev/fd/" + std::to_string(original) + " ]"});
  const int file = open(rig.path("stderr").c_str(), O_WRONLY | O_CREAT, 0600);
  dup2(file, STDERR_FILENO);
  rig.handler->give(violation(1));
  rig.handler->drain(20s);
  dup2(original, STDERR_FILENO);
  close(original);
  close(file);
  CHECK(rig.read("stderr") == "out\nerror\n");
  CHECK(rig.handler->counts().handled == 1);
}

TEST_CASE("a handler's signals are as usual, whatever the process ignores", "[handler]") {
  const auto on_pipe = std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_IGN);
  HandlerRig rig({"kill -PIPE $$"});
  rig.handle({violation(7)});
  std::signal(SIGPIPE, on_pipe);
  CHECK(rig.said() == Lines{warning(7, "was ended by signal 13 (Broken pipe)")});
}

TEST_CASE("a handler's failures are thinned, and all are counted", "[handler]") {
  HandlerRig rig({"exit 3"});
  for (int row = 1; row <= 10; ++row) rig.handle({violation(row)});
  CHECK(rig.handler->counts().failed == 10);
  rig.handler.reset();
  const std::string what = "exited with status 3";
  CHECK(rig.said() ==
        Lines{warning(1, what), warning(2, what),
              warning(3, what + " (further failures are counted, and reported now and then)"),
              warning(10, what + " (10 failures so far)")});
}

TEST_CASE("failures that were held back are reported in silence too", "[handler]") {
  HandlerRig rig({.command = "exit 1", .reminder = 100ms});
  rig.handle(Lines(5, "no JSON\n"));
  CHECK(eventually([&] {
    return rig.said().back() ==
           "warning: --on-violation, for a violation, exited with status 1 (5 failures so far)\n";
  }));
}

TEST_CASE("a handler that cannot start is reported", "[handler]") {
  HandlerRig rig({": " + std::string(8 << 20, 'x')});
  rig.handle({violation(1)});
  CHECK(rig.said() ==
        Lines{warning(1, "could not start: cannot run /bin/sh: Argument list too long")});
}

TEST_CASE("a slow handler is reported, then ended, and the next one runs", "[handler]") {
  HandlerRig rig({.command = "sleep 60", .timeout = 50ms, .slow = 10ms, .grace = 50ms});
  rig.handle({violation(1), violation(2)});
  const std::string slow = "is still running after 0.01s";
  const std::string ended = "timed out after 0.05s and was ended";
  CHECK(rig.said() ==
        Lines{warning(1, slow), warning(1, ended), warning(2, slow), warning(2, ended)});
  CHECK(rig.handler->counts().failed == 2);
}

TEST_CASE("a handler's whole group gets SIGTERM, and then SIGKILL", "[handler]") {
  HandlerRig rig({.command = "(trap 'echo term >>log' TERM; exec 3>alive 2>&-; echo up >log; "
                             "for i in 1 2 3; do sleep 20 & wait; done) & wait",
                  .timeout = std::chrono::milliseconds::max(),
                  .grace = 700ms});
  REQUIRE(mkfifo(rig.path("alive").c_str(), 0600) == 0);
  const int alive = open(rig.path("alive").c_str(), O_RDONLY | O_NONBLOCK);
  rig.handler->give(violation(1));
  rig.handler->give(violation(2));
  REQUIRE(eventually([&] { return rig.read("log") == "up\n"; }));
  rig.handler.reset();
  CHECK(rig.read("log") == "up\nterm\n");
  char byte = 0;
  CHECK(eventually([&] { return read(alive, &byte, 1) == 0; }));
  close(alive);
  CHECK(rig.said() ==
        Lines{"warning: --on-violation was stopped with 2 violations not yet handled\n"});
}

TEST_CASE("a full backlog drops what is new, and says so", "[handler]") {
  HandlerRig rig({.command = kAwaitGo, .backlog_bytes = 2 * violation(1).size()});
  for (int row = 1; row <= 9; ++row) rig.handler->give(violation(row));
  CHECK(!rig.handler->drain(1ms));
  CHECK(rig.handler->backlog() == Lines{violation(1), violation(2)});
  CHECK(rig.handler->counts().waiting == 2);
  CHECK(rig.handler->counts().dropped == 7);
  rig.touch("go");
  rig.handle({});
  rig.handle({violation(10, std::string(1000, 'x'))});
  CHECK(rig.handler->counts().handled == 3);
  rig.handler.reset();
  const std::string what = "was not run, as too many violations wait for it";
  CHECK(rig.said().at(0) == warning(3, what));
  CHECK(rig.said().at(3) == warning(9, what + " (7 dropped violations so far)"));
}

TEST_CASE("a caller that may wait loses nothing to a full backlog", "[handler]") {
  HandlerRig rig({.command = "cat >>got", .may_wait = true, .backlog_bytes = 1});
  std::string all;
  for (int row = 1; row <= 5; ++row) {
    rig.handler->give(violation(row));
    CHECK(rig.handler->counts().waiting <= 1);
    all += violation(row);
  }
  REQUIRE(rig.handler->drain(std::chrono::milliseconds::max()));
  CHECK(rig.read("got") == all);
}

}  // namespace
}  // namespace vigil::live
