// Emitted monitors with keys and regular expressions.
#include <cstdint>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "apart_calls.h"
#include "calls.h"
#include "few_calls.h"
#include "paths.h"
#include "support/catch.h"

namespace {

using vigil::Status;
using vigil::Verdict;

template <class Row = calls::Row>
Row call(std::int64_t now, const char* event, const char* id) {
  Row row;
  row.now = now;
  row.event = event;
  row.id = id;
  return row;
}

template <class Row = calls::Row>
Row traffic(std::int64_t now, const char* event, const char* host, std::int16_t size = 0) {
  Row row;
  row.now = now;
  row.event = event;
  row.host = host;
  row.port = 80;
  row.size = size;
  return row;
}

struct Log {
  template <class Monitor>
  explicit Log(Monitor& monitor) {
    monitor.on_violation(
        [](void* self, const auto& v) { static_cast<Log*>(self)->keys.emplace_back(v.key); }, this);
  }
  std::vector<std::string> keys;
};

calls::Monitor busy_monitor() {
  calls::Monitor monitor;
  REQUIRE(monitor.step(call(0, "ask", "a key too long to lie in place")) == Status::Ok);
  REQUIRE(monitor.step(call(1, "ask", "b")) == Status::Ok);
  REQUIRE(monitor.step(call(2, "ask", "b")) == Status::Ok);
  REQUIRE(monitor.step(traffic(3, "open", "x,y", 40)) == Status::Ok);
  return monitor;
}

void expect_busy(calls::Monitor& monitor) {
  const Log log(monitor);
  CHECK(monitor.live_keys(calls::Property::kAnswered) == 2);
  REQUIRE(monitor.step(traffic(4, "read", "x,y", 10)) == Status::Ok);
  REQUIRE(monitor.advance_to(13) == Status::Ok);
  CHECK(log.keys ==
        std::vector<std::string>{"\"x,y\",80", "a key too long to lie in place", "b", "b"});
  CHECK(monitor.verdict(calls::Property::kOpened) == Verdict::Holds);
  REQUIRE(monitor.advance_to(1005) == Status::Ok);
  CHECK(monitor.live_keys(calls::Property::kAnswered) == 0);
  CHECK(monitor.live_keys(calls::Property::kOpened) == 0);
}

TEST_CASE("the callback gets the key, and a copy of a monitor has keys of its own") {
  calls::Monitor monitor = busy_monitor();
  calls::Monitor copy = monitor;
  expect_busy(monitor);
  expect_busy(copy);
}

TEST_CASE("a probability decides the verdict, while each failure is reported") {
  calls::Monitor monitor;
  REQUIRE(monitor.step(traffic(0, "open", "a", 10)) == Status::Ok);
  REQUIRE(monitor.step(traffic(1, "open", "a", 40)) == Status::Ok);
  const vigil::Outcome half = monitor.outcome(calls::Property::kLight);
  CHECK(half.verdict == Verdict::Holds);
  CHECK(half.violations == 1);
  CHECK(half.triggers == 2);
  REQUIRE(monitor.step(traffic(2, "open", "a")) == Status::Ok);
  CHECK(monitor.verdict(calls::Property::kLight) == Verdict::Violated);
}

// If this fails, states that users have saved no longer open: write a migration, not a new file.
TEST_CASE("a state of version 1 opens with its keys and their timers") {
  std::ifstream in("saved/calls.v1", std::ios::binary);
  const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>(in), {}};
  calls::Monitor monitor;
  REQUIRE(monitor.step(call(0, "ask", "stale")) == Status::Ok);
  REQUIRE(monitor.restore(bytes.data(), bytes.size()) == Status::Ok);
  expect_busy(monitor);
}

TEST_CASE("a state that was saved under other passes is foreign") {
  std::vector<std::uint8_t> bytes(4096);
  bytes.resize(busy_monitor().save(bytes.data(), bytes.size()));
  CHECK(calls::Monitor().restore(bytes.data(), bytes.size()) == Status::Ok);
  CHECK(apart_calls::Monitor().restore(bytes.data(), bytes.size()) == Status::Foreign);
}

TEST_CASE("a full table loses a key, and takes new ones again if nothing looks back") {
  using Row = few_calls::Row;
  few_calls::Monitor monitor;
  const Log log(monitor);
  REQUIRE(monitor.step(call<Row>(0, "ask", "a")) == Status::Ok);
  REQUIRE(monitor.step(call<Row>(0, "ask", "b")) == Status::Ok);
  CHECK(monitor.step(call<Row>(0, "answer", "c")) == Status::Ok);
  CHECK(monitor.step(call<Row>(0, "ask", "c")) == Status::Overflow);
  REQUIRE(monitor.step(call<Row>(1, "answer", "a")) == Status::Ok);
  REQUIRE(monitor.step(call<Row>(1, "answer", "b")) == Status::Ok);
  CHECK(monitor.verdict(few_calls::Property::kAnswered) == Verdict::Inconclusive);
  CHECK(monitor.step(call<Row>(2, "ask", "longer")) == Status::Overflow);
  REQUIRE(monitor.step(call<Row>(2, "ask", "d")) == Status::Ok);
  REQUIRE(monitor.finish() == Status::Ok);
  CHECK(log.keys == std::vector<std::string>{"d"});
}

TEST_CASE("a key whose past was lost is not blamed for it") {
  using Row = few_calls::Row;
  few_calls::Monitor monitor;
  const Log log(monitor);
  REQUIRE(monitor.step(traffic<Row>(0, "open", "a")) == Status::Ok);
  REQUIRE(monitor.step(traffic<Row>(0, "open", "b")) == Status::Ok);
  CHECK(monitor.step(traffic<Row>(0, "open", "c")) == Status::Overflow);
  REQUIRE(monitor.advance_to(2000) == Status::Ok);
  CHECK(monitor.step(traffic<Row>(2000, "read", "c")) == Status::Overflow);
  CHECK(log.keys.empty());
  CHECK(monitor.verdict(few_calls::Property::kOpened) == Verdict::Inconclusive);
  CHECK(monitor.verdict(few_calls::Property::kAnswered) == Verdict::Holds);
}

TEST_CASE("a key that is also a number is its spelling, if the row gives one") {
  paths::Monitor monitor;
  const Log log(monitor);
  paths::Row row;
  row.id = 7;
  for (const char* text : {"07", "7"}) {
    row.id_text = text;
    REQUIRE(monitor.step(row) == Status::Ok);
  }
  CHECK(log.keys.empty());
  row.id_text.reset();
  REQUIRE(monitor.step(row) == Status::Ok);
  CHECK(log.keys == std::vector<std::string>{"7"});
}

TEST_CASE("a key can be extracted, and a search that gives up stops only its property") {
  paths::Monitor monitor;
  const Log log(monitor);
  const auto step = [&](const std::string& path) {
    paths::Row row;
    row.path = path;
    return monitor.step(row);
  };
  REQUIRE(step("/Users/Ann/cart") == Status::Ok);
  CHECK(step(std::string(60, 'a') + "!") == Status::GaveUp);
  REQUIRE(step("aaa") == Status::Ok);
  REQUIRE(step("/users/ann") == Status::Ok);
  CHECK(log.keys == std::vector<std::string>{"ann"});
  CHECK(monitor.verdict(paths::Property::kPlain) == Verdict::Inconclusive);
}

}  // namespace
