// Emitted monitors whose properties share parts that can fail.
#include <cstdint>
#include <string>
#include <vector>

#include "few_levels.h"
#include "patterns.h"
#include "support/catch.h"

namespace {

using vigil::Status;
using vigil::Verdict;

int weighings = 0;

few_levels::Row level(std::int64_t now, std::uint8_t value, bool burst = false) {
  few_levels::Row row;
  row.now = now;
  row.level = value;
  row.burst = burst;
  return row;
}

patterns::Row text(const char* value) {
  patterns::Row row;
  row.text = value;
  return row;
}

TEST_CASE("a shared queue that is full stops just the properties that read it") {
  using few_levels::Property;
  few_levels::Monitor monitor;
  for (const std::int64_t now : {0, 1, 2}) REQUIRE(monitor.step(level(now, 1)) == Status::Ok);
  CHECK(monitor.step(level(3, 1)) == Status::Overflow);

  std::vector<std::uint8_t> saved(few_levels::Monitor::kMaxSavedSize);
  saved.resize(monitor.save(saved.data(), saved.size()));
  monitor.reset();
  REQUIRE(monitor.restore(saved.data(), saved.size()) == Status::Ok);

  CHECK(monitor.step(level(50, 250, true)) == Status::Ok);
  CHECK(monitor.step(level(51, 0, true)) == Status::Ok);
  CHECK(monitor.finish() == Status::Ok);
  CHECK(monitor.verdict(Property::kLow) == Verdict::Inconclusive);
  CHECK(monitor.verdict(Property::kHigh) == Verdict::Inconclusive);
  CHECK(monitor.verdict(Property::kCalm) == Verdict::Violated);
  CHECK(monitor.verdict(Property::kQuiet) == Verdict::Holds);
  CHECK(monitor.verdict(Property::kSane) == Verdict::Violated);
}

TEST_CASE("a shared regular expression that gives up stops just the properties that have it") {
  using patterns::Property;
  patterns::Monitor monitor;
  weighings = 0;
  REQUIRE(monitor.step(text("b")) == Status::Ok);
  CHECK(monitor.step(text((std::string(45, 'a') + "!").c_str())) == Status::GaveUp);
  CHECK(monitor.step(text("aa")) == Status::Ok);
  CHECK(monitor.step(text("odd")) == Status::Ok);
  CHECK(monitor.finish() == Status::Ok);
  CHECK(weighings == 4);
  CHECK(monitor.verdict(Property::kPlain) == Verdict::Inconclusive);
  CHECK(monitor.verdict(Property::kOnce) == Verdict::Inconclusive);
  CHECK(monitor.verdict(Property::kLight) == Verdict::Holds);
  CHECK(monitor.verdict(Property::kCalm) == Verdict::Holds);
  CHECK(monitor.verdict(Property::kKnown) == Verdict::Violated);
}

}  // namespace

extern "C" std::int64_t extern_weigh(const char* /*text*/, std::size_t size) {
  ++weighings;
  return static_cast<std::int64_t>(size);
}
