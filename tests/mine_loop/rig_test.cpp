#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <sys/stat.h>

#include <filesystem>

#include "support/catch.h"
#include "vigil/mine_loop/rig/command_rig.h"
#include "vigil/mine_loop/rig/protocol.h"
#include "vigil/mine_table/progress.h"

namespace vigil::mine {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kDeclares = R"(echo '{"protocol": 1, "inputs": {"on": "boolean"}}'; )";

/// Of a rig that declares one input, and is then given a reset and so many steps.
std::string failure_of(const std::string& script, std::chrono::milliseconds timeout = 60s,
                       std::size_t steps = 2) {
  try {
    const auto rig = start_rig(std::string(kDeclares) + script, timeout);
    rig->reset(1);
    rig->play(std::vector<Action>(steps, Action{1}), [](const Answer&) {});
    rig->finish();
  } catch (const RigFailure& fault) {
    const std::string message = fault.what();
    return message.substr(0, message.find('\n'));
  }
  return "";
}

std::string refusal_of(const std::string& inputs) {
  try {
    read_declaration(R"({"protocol": 1, "inputs": )" + inputs + "}");
  } catch (const RigFailure& fault) {
    return fault.what();
  }
  return "";
}

TEST_CASE("a range has its ends, and decimals between them") {
  const std::vector<Input> inputs = read_declaration(R"({"protocol": 1, "inputs": {
      "z": {"min": -0.30005, "max": 0.7, "real": true}, "n": {"min": -2, "max": 1e15},
      "a\"": ["x\n", "y"]}})");
  CHECK(inputs[0].number(0) == -0.30005);
  CHECK(inputs[0].number(inputs[0].count() - 1) == 0.7);
  CHECK(inputs[1].number(inputs[1].count() - 1) == 1e15);
  CHECK(step_message(inputs, {inputs[0].nearest(0.3), 2, 0}) ==
        "{\"step\": {\"z\": 0.3, \"n\": 0, \"a\\\"\": \"x\\n\"}}\n");
}

TEST_CASE("a bad declaration is refused with its cause") {
  CHECK(refusal_of(R"({"a": []})") == "its input 'a' has no choices");
  CHECK(refusal_of(R"({"a": [1, "b"]})").starts_with("its input 'a' must have choices of one"));
  CHECK(refusal_of(R"({"a": "bool"})").starts_with("its input 'a' must be \"boolean\""));
  CHECK(refusal_of(R"({"a": {"min": 1}})") == "its input 'a' needs a number as its \"max\"");
  CHECK(refusal_of(R"({"a": {"min": 1, "max": 0}})").ends_with("above its \"max\""));
  CHECK(refusal_of(R"({"a": {"min": 0.5, "max": 1}})").ends_with("needs \"real\": true"));
  CHECK(refusal_of(R"({"a": {"min": 0, "max": 1, "step": 1}})")
            .starts_with("its input 'a' has 'step'"));
  CHECK(refusal_of("[]").starts_with("its first line must be"));
  CHECK_THROWS_WITH(read_declaration(R"({"protocol": 2, "inputs": {}})"),
                    "it speaks protocol '2', and this vigil speaks 1");
}

TEST_CASE("a row has the inputs once, and then the answer") {
  const std::vector<Input> inputs{Input::of_booleans("on")};
  const Answer answer = read_answer(R"({"b": {"c": 1.5}, "on": true, "a": null})", inputs, {1});
  CHECK(answer.row == "{\"on\": true, \"b\": {\"c\":1.5}, \"a\": null}\n");
  CHECK(answer.fields == decltype(answer.fields){{"b.c", 1.5}, {"a", Reading()}});
  CHECK_THROWS_WITH(read_answer(R"({"on": false})", inputs, {1}),
                    "its answer has 'false' for the input 'on', but the step had 'true'");
}

TEST_CASE("more steps than a pipe holds can be sent ahead") {
  CHECK(failure_of("sed -un 's/.*step.*/{\"a\": 1}/p'", 60s, 10'000).empty());
}

TEST_CASE("a rig that goes wrong is reported with the cause") {
  CHECK(failure_of("exit 3") == "it exited with status 3 before it answered");
  CHECK(failure_of("kill -KILL $$") == "it was ended by signal 9 (Killed) before it answered");
  CHECK(failure_of("sleep 100 & exit 0") == "it exited with status 0 before it answered");
  CHECK(failure_of("read a; echo hello") == "its answer is not a JSON object: 'hello'");
  CHECK(failure_of("read a; printf {}") ==
        "it exited with status 0 before it answered; no line break followed '{}'");
  CHECK(failure_of("read a; yes {}") == "it printed more lines than there were steps: '{}'");
  CHECK(failure_of("while read a; do echo {}; done") ==
        "it printed more lines than there were steps: '{}'");
  CHECK(failure_of("read a; yes | tr -d '\\n'").starts_with("it printed a line of more than"));
  CHECK(failure_of("read a; echo {}; echo {}; exit 1") == "it exited with status 1");
}

TEST_CASE("a rig that hangs is given up") {
  CHECK(failure_of("sleep 100", 500ms) == "it had not answered after 0.5 s");
  CHECK(failure_of("yes ''", 500ms) == "it had not answered after 0.5 s");
  CHECK(failure_of("read a; echo {}; echo {}; sleep 100", 500ms) ==
        "it did not exit within 0.5 s of the end of its input");
}

TEST_CASE("a cancel ends the rig's whole group, even if it ignores SIGTERM") {
  const std::string fifo =
      std::filesystem::temp_directory_path() / ("vigil-rig-" + std::to_string(getpid()));
  REQUIRE(mkfifo(fifo.c_str(), 0600) == 0);
  pollfd held{open(fifo.c_str(), O_RDONLY | O_NONBLOCK), POLLIN, 0};
  bool is_cancelled = false;
  const auto rig = start_rig(
      "trap '' TERM; exec 3>'" + fifo + "'; sleep 100 & " + std::string(kDeclares) + "wait", 60s,
      [&] { return is_cancelled; });
  std::filesystem::remove(fifo);
  CHECK(poll(&held, 1, 0) == 0);
  is_cancelled = true;
  CHECK_THROWS_AS(rig->play(std::vector<Action>(1, Action{0}), [](const Answer&) {}), Cancelled);
  CHECK(poll(&held, 1, 30'000) == 1);  // No process has it open any more.
  close(held.fd);
}

}  // namespace
}  // namespace vigil::mine
