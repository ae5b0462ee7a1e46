#include "vigil/host/live.h"

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "support/catch.h"

namespace vigil::testing {
namespace {

using host::Change;
using NameList = std::vector<std::string>;

/// A live monitor whose rows are `ask, tell, x`, and a line for each thing that it says.
struct LiveRig {
  explicit LiveRig(const std::string& text, host::LiveOptions options = {.check_conflicts = false})
      : monitor(start(text, std::move(options))) {}

  host::LiveMonitor start(const std::string& text, host::LiveOptions options) {
    options.fields = {"ask", "tell", "x"};
    options.on_violation = [this](const host::LiveViolation& one) {
      heard.push_back(one.requirement + " at " + std::to_string(one.row) + ", time " +
                      std::to_string(one.time));
    };
    options.on_swap = [this](const host::Swap& swap) {
      std::string line = "from " + std::to_string(swap.row) + ":";
      for (const std::string& name : swap.added) line += " +" + name;
      for (const std::string& name : swap.replaced) line += " ~" + name;
      for (const std::string& name : swap.removed) line += " -" + name;
      heard.push_back(line);
    };
    host::LiveMonitor::Started started = host::LiveMonitor::start(text, std::move(options));
    if (!started.monitor) FAIL(started.errors.front().text);
    return std::move(started.monitor).value();
  }

  void push(std::int64_t time, bool ask, bool tell, std::int64_t x = 0) {
    if (const auto error = monitor.push(time, {ask, tell, x})) FAIL(error->text);
  }
  host::Reply admit(const Change& change) {
    host::Reply reply = monitor.change(change);
    if (!reply.admitted()) FAIL(reply.errors.front().text);
    return reply;
  }
  std::string refusal(const Change& change) {
    const host::LiveMonitor::Text before = monitor.text();
    const NameList fields = monitor.fields();
    const host::Reply reply = monitor.change(change);
    REQUIRE(!reply.admitted());
    CHECK((reply.added.empty() && reply.version == before.version));
    CHECK(monitor.text().text == before.text);
    CHECK(monitor.fields() == fields);
    return reply.errors.front().text;
  }

  NameList heard;
  host::LiveMonitor monitor;
};

constexpr const char* kPrompt = R"(time in ms;
const patience = 10ms;
require Prompt: if {ask} then in response {tell} within patience.
)";

TEST_CASE("an untouched requirement keeps its state, and a new one counts from its row") {
  LiveRig rig(kPrompt);
  rig.push(100, true, false, 9);
  CHECK(rig.admit(Change().add("formula Low: always (x < 5);")).added == NameList{"Low"});
  rig.push(105, false, false, 7);
  REQUIRE(!rig.monitor.advance_to(200));
  CHECK(rig.heard == NameList{"from 1: +Low", "Low at 1, time 105", "Prompt at 0, time 100"});
  const std::vector<host::Standing> results = rig.monitor.results();
  REQUIRE(results.size() == 2);
  CHECK((results[0].first_row == 0 && results[0].rows == 2 && results[0].violations == 1));
  CHECK((results[1].first_row == 1 && results[1].rows == 1 && results[1].violations == 1));
}

TEST_CASE("a replaced requirement is judged with an open end, and starts afresh") {
  LiveRig rig(kPrompt);
  rig.push(0, true, false);
  CHECK(rig.admit(Change().replace("const patience = 20ms;")).replaced == NameList{"Prompt"});
  rig.push(50, false, false);
  rig.monitor.finish();
  CHECK(rig.heard == NameList{"from 1: ~Prompt"});
  const host::Retired retired = rig.monitor.retired();
  REQUIRE(retired.latest.size() == 1);
  CHECK((retired.latest[0].pending == 1 && retired.latest[0].rows == 1 && retired.violated == 0));
  CHECK(rig.refusal(Change().remove("Prompt")) == "the monitor has finished");
}

TEST_CASE("a new whole text changes only what differs") {
  LiveRig rig(std::string(kPrompt) + "formula A: always ask; formula B: always tell;");
  const host::Reply reply = rig.admit(
      Change().rewrite("formula C: always ask; formula B: always ask;\n" + std::string(kPrompt)));
  CHECK((reply.added == NameList{"C"} && reply.replaced == NameList{"B"}));
  CHECK((reply.removed == NameList{"A"} && reply.version == 1));
}

TEST_CASE("a refusal has its reason and its place, and leaves all as it was") {
  LiveRig rig(kPrompt);
  rig.push(0, true, false);
  const auto refuses = [&](const Change& change, const std::string& start) {
    CHECK_THAT(rig.refusal(change), Catch::StartsWith(start));
  };
  refuses(Change().add("\nformula A: always (y >);", "new.vigil"), "new.vigil:2:23: error:");
  refuses(Change().remove("Prompt").add("\nformula A: always (abs(\"a\") > y);"), "change:2:");
  refuses(Change().add("formula Prompt: always ask;"), "change:1:9: error:");
  refuses(Change().replace("formula A: always ask;"), "change:1:9: error: there is no requirement");
  refuses(Change().add("extern f(int): bool; formula A: always f(x);"), "change:1:");
  refuses(Change().remove("patience"), "spec:3:");
  CHECK_THAT(rig.refusal(Change().remove("Promt")), Catch::Contains("did you mean 'Prompt'?"));
  CHECK_THAT(rig.refusal(Change().rewrite("time in s;")), Catch::Contains("the clock cannot"));
  CHECK_THAT(rig.refusal(Change().remove("Prompt").based_on(3)), Catch::Contains("at version 0"));
  rig.push(11, false, false);
  CHECK(rig.heard == NameList{"Prompt at 0, time 0"});
}

TEST_CASE("a change that conflicts is refused") {
  LiveRig rig(kPrompt, {});
  const Change silent = Change().add("require Silent: it is never the case that {tell}.");
  CHECK_THAT(rig.refusal(silent), Catch::Contains("Prompt and Silent conflict once Prompt is"));
  CHECK(rig.monitor.change(silent).conflicting == NameList{"Prompt", "Silent"});
  CHECK(rig.admit(Change(silent).remove("Prompt")).warnings.empty());

  LiveRig hasty("time in ms;", {.conflict_budget = {}});
  CHECK_THAT(hasty.admit(silent).warnings.at(0).text, Catch::Contains("the time ran out"));

  const char* usual = std::getenv("VIGIL_Z3");
  const std::string before = usual != nullptr ? usual : "z3";
  setenv("VIGIL_Z3", "./absent-z3", 1);
  CHECK_THAT(rig.refusal(Change().add("formula A: always ask;")),
             Catch::Contains("needs the solver Z3") && Catch::Contains("check_conflicts"));
  setenv("VIGIL_Z3", before.c_str(), 1);
}

TEST_CASE("new fields go to the end of the row, and never move") {
  LiveRig rig("time rows;");
  CHECK(rig.admit(Change().add("formula Y: always has(y);")).new_fields == NameList{"y"});
  CHECK(rig.monitor.field("z") == 4);
  rig.push(0, false, false);
  CHECK(!rig.monitor.push(0, {false, false, 0, 1}));
  CHECK(rig.admit(Change().remove("Y").add("formula Z: always (z > 1);")).new_fields.empty());
  CHECK(!rig.monitor.push(0, {false, false, 0, 0, 2}));
  CHECK(!rig.monitor.push_by_name(0, [](const std::string& name) { return name == "z" ? 0 : 2; }));
  CHECK(rig.heard == NameList{"from 0: +Y", "Y at 0, time 0", "from 2: +Z -Y", "Z at 3, time 3"});
  CHECK(rig.monitor.push(0, {false}).value().text ==
        "row 4: the row's size is 1, but must be 3 to 5: a value for each field");
  CHECK_THAT(rig.monitor.push(0, {false, false, 0, 0, "a"}).value().text,
             Catch::StartsWith("row 4: field "));
  CHECK(rig.monitor.results().at(0).rows == 2);

  LiveRig fixed("time rows;", {.only_these_fields = true, .check_conflicts = false});
  CHECK_THAT(fixed.refusal(Change().add("formula Y: always y;")),
             Catch::StartsWith("change:1:19: error: the host does not give the field 'y'"));
}

TEST_CASE("a row that a newcomer cannot read names it, and can be pushed again") {
  LiveRig rig("time rows; formula Low: always (x < 5);");
  rig.admit(Change().add("formula Y: always (y > 1);"));
  CHECK_THAT(rig.monitor.push(0, {false, false, 9, "a"}).value().text,
             Catch::EndsWith("; only 'Y' cannot read the row"));
  rig.admit(Change().remove("Y"));
  CHECK(!rig.monitor.push(0, {false, false, 9, "a"}));
  CHECK(rig.heard.back() == "Low at 0, time 0");
}

TEST_CASE("a field cannot change its kind under a requirement that is running") {
  LiveRig rig("time rows; formula Has: always has(x); formula Low: always (x < 5);");
  const Change on = Change().remove("Low").add("formula On: always (x == \"on\");");
  CHECK_THAT(rig.refusal(on), Catch::Contains("Has is running, and reads 'x' as another kind"));
  CHECK(rig.admit(Change(on).add("field x: string;")).replaced == NameList{"Has"});
  CHECK(!rig.monitor.push(0, {false, false, "on"}));
}

TEST_CASE("the entries of a ParTraP file are edited by name") {
  LiveRig rig("A : absence_of Error\nB : absence_of Crash\nC : absence_of Halt\n",
              {.name = "rules.partrap", .check_conflicts = false});
  const host::Reply reply = rig.admit(Change().remove("B").replace("C : absence_of Stop"));
  CHECK((reply.removed == NameList{"B"} && reply.replaced == NameList{"C"}));
  CHECK(rig.admit(Change().rewrite("A : absence_of Error")).removed == NameList{"C"});
}

TEST_CASE("a feature comes and goes whole") {
  LiveRig rig(
      "time rows; feature F { rank 1; formula A: always ask; formula B: always tell; };\n"
      "feature G { formula A: always ask; } formula C: always ask;");
  const host::Reply reply =
      rig.admit(Change().replace("feature F { formula B: always tell; }").remove("C"));
  CHECK((reply.removed == NameList{"F.A", "C"} && reply.added.empty() && reply.replaced.empty()));
  CHECK_THAT(rig.refusal(Change().remove("G.A")), Catch::Contains("did you mean 'G'?"));
  CHECK(rig.admit(Change().remove("G")).removed == NameList{"G.A"});
}

std::size_t mappings_of_code() {
  std::ifstream maps("/proc/self/maps");
  std::size_t bytes = 0;
  for (std::string line; std::getline(maps, line);) {
    if (line.find(" r-xp 00000000 00:00 0") == std::string::npos) continue;
    bytes +=
        std::stoull(line.substr(line.find('-') + 1), nullptr, 16) - std::stoull(line, nullptr, 16);
  }
  return bytes;
}

TEST_CASE("what comes and goes leaves no code and no text behind, but still counts") {
  LiveRig rig("time rows;", {.check_conflicts = false, .remembered = 3});
  const auto come_and_go = [&](int i) {
    const std::string name = "R" + std::to_string(i);
    rig.admit(Change().add("let low = x < 5; field x: int; formula " + name + ": always low;"));
    rig.push(0, false, false, 9);
    const std::size_t running = mappings_of_code();
    rig.admit(Change().remove(name));
    CHECK(rig.monitor.retired().violated == i + 1);
    CHECK(mappings_of_code() < running);
    return std::pair(mappings_of_code(), rig.monitor.text().text);
  };
  const auto first = come_and_go(0);
  for (int i = 1; i < 12; ++i) CHECK(come_and_go(i) == first);
  const host::Retired retired = rig.monitor.retired();
  REQUIRE(retired.latest.size() == 3);
  CHECK((retired.latest[2].requirement == "R11" && retired.violations == 12));
}

TEST_CASE("changes from several threads are all made, and no row is lost") {
  LiveRig rig("time rows; formula All: always ask;");
  std::atomic<int> admitted = 0;
  std::atomic<int> working = 3;
  std::vector<std::jthread> threads;
  for (const std::string stem : {"A", "B", "C"}) {
    threads.emplace_back([&, stem] {
      for (int i = 0; i < 6; ++i) {
        Change change = Change().add("formula " + stem + std::to_string(i) + ": always (x < 5);");
        if (i % 2 == 1) change.remove(stem + std::to_string(i - 1));
        const host::Reply reply =
            stem == "A" ? rig.monitor.submit(change).get() : rig.monitor.change(change);
        admitted += reply.admitted() ? 1 : 0;
      }
      --working;
    });
  }
  std::int64_t rows = 0;
  for (; working > 0; ++rows) {
    rig.push(0, true, false);
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  CHECK(admitted == 18);
  const std::vector<host::Standing> results = rig.monitor.results();
  CHECK(results.size() == 10);
  for (const host::Standing& one : results) {
    CHECK((one.first_row + one.rows == rows && one.triggers == one.rows));
  }
}

TEST_CASE("a callback may change the requirements, and may throw") {
  host::LiveMonitor* monitor = nullptr;
  NameList heard;
  host::LiveOptions options{.check_conflicts = false};
  options.on_violation = [&](const host::LiveViolation& violation) {
    heard.push_back(violation.requirement);
    REQUIRE(monitor->change(Change().remove(violation.requirement)).admitted());
    if (violation.requirement == "A") throw std::runtime_error("from the host");
  };
  auto started = host::LiveMonitor::start("formula A: always p; formula B: always p;", options);
  monitor = &started.monitor.value();
  CHECK_THROWS_WITH(monitor->push(0, {false}), "from the host");
  CHECK(monitor->retired().requirements == 1);
  CHECK(heard == NameList{"A", "B"});
  CHECK(monitor->results().empty());
}

TEST_CASE("a change that still waits when the monitor goes has a reply") {
  std::vector<std::future<host::Reply>> replies;
  {
    LiveRig rig("time rows;");
    for (int i = 0; i < 50; ++i) {
      replies.push_back(
          rig.monitor.submit(Change().add("formula R" + std::to_string(i) + ": always ask;")));
    }
  }
  for (std::future<host::Reply>& future : replies) {
    const host::Reply reply = future.get();
    CHECK((reply.admitted() || reply.errors[0].text == "the monitor has finished"));
  }
}

}  // namespace
}  // namespace vigil::testing
