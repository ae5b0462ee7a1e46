#include <algorithm>
#include <stdexcept>
#include <thread>

#include "host/assure/rig.h"

namespace vigil::host::test {

TEST_CASE_METHOD(Rig, "a seed fixes the choices") {
  const auto throws = [&](std::uint64_t seed) {
    options.seed = seed;
    start({"Dice"});
    return run(0);
  };
  CHECK(throws(1) == throws(1));
  CHECK(throws(1) != throws(2));
}

TEST_CASE_METHOD(Rig, "the host makes choices") {
  std::uint32_t next = 2;
  options.choose = [&](const Choice& choice) { return choice.count - next++; };
  start({"Dice"});
  CHECK(run(0) == Lines{"0 +Dice", "0 threw 4", "0 threw 3", "0 threw 2", "0 threw 1"});
}

TEST_CASE_METHOD(Rig, "a choice that was not checked never reaches a feature") {
  options.choose = [](const Choice&) { return 6U; };
  options.on_event = [&](const Event& event) {
    heard.emplace_back(event.fields[0].value.integer < 6 ? "fair" : "not");
  };
  start({"Dice"});
  CHECK_THROWS_WITH(system->run_for({}), saying("chose 6, but the choices are 0 to 5"));
  CHECK(run(0) == Lines{"0 +Dice", "fair", "fair", "fair", "fair"});
}

TEST_CASE_METHOD(Rig, "a callback that throws loses no event, and repeats none") {
  options.on_event = [&](const Event& event) {
    heard.push_back(std::to_string(event.row));
    if (event.row == 1) throw std::runtime_error("busy");
  };
  start({"Dice"});
  CHECK_THROWS_WITH(system->run_for({}), "busy");
  CHECK(run(0) == Lines{"0 +Dice", "0", "1", "2", "3"});
}

TEST_CASE_METHOD(Rig, "a callback may decide, but not run") {
  options.on_event = [&](const Event& event) {
    heard.push_back(event.json);
    CHECK(system->run_for({}));
    system->drop("Ticker");
  };
  start({"Ticker"});
  CHECK(run(500) == Lines{"0 +Ticker",
                          R"({"t":0,"event":"tick","feature":"Ticker","task":"Ticker","n":1})",
                          "0 -Ticker"});
}

TEST_CASE_METHOD(Rig, "features read only a context in which they were assured") {
  context.set("level", 1);
  start({"Reader"});
  CHECK(run(0) == Lines{"0 +Reader", "0 read 1"});
  CHECK(!system->set_context(context.set("level", 2)).invalid);
  CHECK(run(100) == Lines{"100 read 2"});
  CHECK(system->set_context(context.set("level", 50)).invalid);
  CHECK(run(100) == Lines{"200 read 2"});
}

TEST_CASE_METHOD(Rig, "a failed assertion stops its feature alone") {
  look_only_a_little_way();
  start({"Asserter", "Ticker"});
  CHECK(run(100).back() == "100 tick 2");
  REQUIRE(faults.size() == 1);
  CHECK(faults[0].kind == Fault::Kind::Stopped);
  CHECK(faults[0].feature == "Asserter");
  CHECK_THAT(faults[0].text, saying("crew.c:") && saying("1 > 2"));
}

TEST_CASE_METHOD(Rig, "the monitor finds what a search that was cut off did not") {
  look_only_a_little_way();
  start({"Garbler"});
  CHECK(run(100) ==
        Lines{"0 +Garbler", "0 size 1", "30 size -1", "Garbler.Positive fails on row 1"});
  REQUIRE(faults.size() == 1);
  CHECK(faults[0].kind == Fault::Kind::BadEvent);
  CHECK_THAT(faults[0].text, saying("large"));
}

TEST_CASE_METHOD(Rig, "a deadlock is told once") {
  look_only_a_little_way();
  start({"Waiter"});
  run(100);
  run(100);
  REQUIRE(faults.size() == 1);
  CHECK(faults[0].kind == Fault::Kind::Deadlock);
}

TEST_CASE_METHOD(Rig, "tasks that never sleep do not keep run_for from returning") {
  look_only_a_little_way();
  options.real_time = GENERATE(false, true);
  start({"Spinner"});
  CHECK(system->run_for(Ms(1)).has_value() == !options.real_time);
}

TEST_CASE_METHOD(Rig, "on the real clock, a deadline that the host misses is a violation") {
  options.real_time = true;
  start({"Server"});
  CHECK(run(0).size() == 2);
  std::this_thread::sleep_for(Ms(50));
  CHECK(std::ranges::count(run(0), "Server.Prompt fails on row 0") == 1);
}

TEST_CASE_METHOD(Rig, "on the real clock, a sleep lasts its time") {
  options.real_time = true;
  std::optional<std::chrono::nanoseconds> woke;
  options.on_event = [&](const Event& event) { woke = event.time; };
  start({"Latecomer"});
  while (!woke) run(5);
  CHECK(*woke >= Ms(15));
}

TEST_CASE_METHOD(Rig, "a system is run by one thread, until it finishes") {
  start({"Server"});
  run(10);
  std::optional<Error> elsewhere;
  std::thread([&] { elsewhere = system->run_for({}); }).join();
  CHECK(elsewhere);
  CHECK(system->run_for(Ms(-1)));

  system->finish(End::Closed);
  CHECK(heard == Lines{"Server.Prompt fails on row 0"});
  CHECK(system->running().empty());
  CHECK(system->run_for({}));
}

}  // namespace vigil::host::test
