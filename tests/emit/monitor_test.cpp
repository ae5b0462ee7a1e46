// The interface of emitted monitors, of which several are linked into this program.
#include <array>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "awkward.h"
#include "notes.h"
#include "pump.h"
#include "relay.h"
#include "slow_pump.h"
#include "support/catch.h"

extern "C" int use_pump_from_c();
extern "C" int use_notes_from_c();

namespace {

using Bytes = std::vector<std::uint8_t>;
using vigil::Status;
using vigil::Verdict;

template <class Monitor>
Bytes saved(const Monitor& monitor) {
  Bytes bytes(monitor.save(nullptr, 0));
  REQUIRE(monitor.save(bytes.data(), bytes.size()) == bytes.size());
  return bytes;
}

template <class Monitor>
Status restore(Monitor& monitor, const Bytes& bytes) {
  return monitor.restore(bytes.data(), bytes.size());
}

Bytes file(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

pump::Row pump_row(std::uint32_t now, bool start = false) {
  pump::Row row;
  row.now = now;
  row.start = start;
  return row;
}

pump::Monitor waiting_pump() {
  pump::Monitor monitor;
  pump::Row row = pump_row(UINT32_MAX - 19, true);
  row.level = 100;
  row.mode = pump::ModeValue::kShutDown;
  REQUIRE(monitor.step(row) == Status::Ok);
  return monitor;
}

notes::Monitor waiting_notes() {
  notes::Monitor monitor;
  const std::array<vigil::Value, 2> tags{"a", 1.5};
  notes::Row row;
  row.time = 7;
  row.event = "ask";
  row.user = "ada";
  row.tags = vigil::Value::list(tags.data(), tags.size());
  row.load = 0.25;
  REQUIRE(monitor.step(row) == Status::Ok);
  return monitor;
}

TEST_CASE("a deadline fires in silence, across the wrap of a 32-bit clock") {
  pump::Monitor monitor = waiting_pump();
  std::vector<pump::Violation> seen;
  const auto remember = [&](const pump::Violation& violation) { seen.push_back(violation); };
  monitor.on_violation(remember);

  REQUIRE(monitor.advance_to(30) == Status::Ok);
  CHECK(monitor.verdict(pump::Property::kFlows) == Verdict::Inconclusive);
  CHECK(seen.empty());
  REQUIRE(monitor.advance_to(31) == Status::Ok);
  REQUIRE(seen.size() == 1);
  CHECK(seen[0].property == pump::Property::kFlows);
  CHECK(seen[0].cause == vigil::Cause::Deadline);
  CHECK(seen[0].row == 0);
  CHECK(seen[0].time == UINT32_MAX - 19);
  CHECK(monitor.verdict(pump::Property::kRests) == Verdict::Holds);
}

TEST_CASE("a row that is refused changes nothing") {
  pump::Monitor monitor = waiting_pump();
  const Bytes before = saved(monitor);
  CHECK(monitor.step(pump_row(UINT32_MAX - 20)) == Status::TimeWentBack);
  pump::Row huge = pump_row(0);
  huge.total = UINT64_MAX;
  CHECK(monitor.step(huge) == Status::OutOfRange);
  pump::Row odd = pump_row(0);
  odd.mode = pump::ModeValue{3};
  CHECK(monitor.step(odd) == Status::OutOfRange);
  CHECK(saved(monitor) == before);

  notes::Monitor wide = waiting_notes();
  CHECK(wide.advance_to(INT64_MAX) == Status::OutOfRange);
  CHECK(wide.advance_to(6) == Status::TimeWentBack);
}

TEST_CASE("conditions read the clock from the row's time, and compute in 64 bits") {
  relay::Monitor monitor;
  relay::Row row;
  row.now = 5000;
  row.booting = true;
  row.level = 2'999'999'999;
  REQUIRE(monitor.step(row) == Status::Ok);
  CHECK(monitor.verdict(relay::Property::kQuick) == Verdict::Violated);
  CHECK(monitor.verdict(relay::Property::kHigh) == Verdict::Violated);
  CHECK(monitor.verdict(relay::Property{2}) == Verdict::Inconclusive);
  row.now = 4999;
  CHECK(monitor.step(row) == Status::TimeWentBack);
  row.now = 40'000;
  CHECK(monitor.step(row) == Status::OutOfRange);
}

TEST_CASE("a batch stops at the row that is refused") {
  pump::Monitor monitor;
  const std::array rows{pump_row(0), pump_row(10), pump_row(5), pump_row(20)};
  CHECK(monitor.step(rows.data(), rows.size()) == Status::TimeWentBack);
  CHECK(monitor.rows() == 2);
}

TEST_CASE("a finished monitor takes no row until it is reset") {
  pump::Monitor monitor = waiting_pump();
  REQUIRE(monitor.finish() == Status::Ok);
  CHECK(monitor.verdict(pump::Property::kFlows) == Verdict::Violated);
  CHECK(monitor.verdict(pump::Property::kRests) == Verdict::Holds);
  CHECK(monitor.step(pump_row(0)) == Status::Finished);
  monitor.reset();
  CHECK(saved(monitor) == saved(pump::Monitor()));
}

TEST_CASE("rows that come faster than the period make a verdict inconclusive, never true") {
  pump::Monitor monitor;
  pump::Row row;
  row.mode = pump::ModeValue::kShutDown;
  for (row.now = 0; row.now <= 3; ++row.now) REQUIRE(monitor.step(row) == Status::Ok);
  CHECK(monitor.step(row) == Status::Overflow);
  REQUIRE(monitor.finish() == Status::Ok);
  CHECK(monitor.outcome(pump::Property::kRests).overflowed);
  CHECK(monitor.verdict(pump::Property::kRests) == Verdict::Inconclusive);
  CHECK(monitor.verdict(pump::Property::kFlows) == Verdict::Holds);
}

TEST_CASE("a damaged, cut or foreign state is refused, and changes nothing") {
  const Bytes good = saved(waiting_notes());
  notes::Monitor monitor;
  const Bytes before = saved(monitor);
  for (std::size_t i = 0; i < good.size(); ++i) {
    Bytes damaged = good;
    damaged[i] ^= 2;
    REQUIRE(restore(monitor, damaged) == (i == 7 ? Status::UnknownVersion : Status::Damaged));
    REQUIRE(monitor.restore(good.data(), i) == Status::Damaged);
  }
  CHECK(restore(monitor, saved(waiting_pump())) == Status::Foreign);
  CHECK(saved(monitor) == before);

  // The same layout, with other bounds.
  plant::slow::Monitor other;
  CHECK(restore(other, saved(waiting_pump())) == Status::Foreign);
}

// If this fails, states that users have saved no longer open: write a migration, not a new file.
TEST_CASE("states of version 1 open, with their obligations") {
  pump::Monitor pump;
  REQUIRE(restore(pump, file("saved/pump.v1")) == Status::Ok);
  pump::Row row = pump_row(0);
  row.level = 121;
  row.flow = true;
  REQUIRE(pump.step(row) == Status::Ok);
  CHECK(pump.outcome(pump::Property::kRests).first_row == 0);
  CHECK(pump.outcome(pump::Property::kSmooth).first_row == 1);

  notes::Monitor notes;
  REQUIRE(restore(notes, file("saved/notes.v1")) == Status::Ok);
  notes::Row later;
  later.time = 13;
  later.user = "bob";
  REQUIRE(notes.step(later) == Status::Ok);
  CHECK(notes.outcome(notes::Property::kAnswered).first_time == 7);
  CHECK(notes.outcome(notes::Property::kSteady).first_row == 1);
}

TEST_CASE("any name and any text is safe") {
  using awkward::Property;
  CHECK(name_of(Property::kR1) == "R_1");
  CHECK(name_of(Property::kR1_2) == "R-1");
  CHECK(name_of(Property::kTwoLines) == "two\nlines");

  awkward::Monitor monitor;
  awkward::Row row;
  row.class_ = row.a_b = row.a_b2 = 1;
  row.note = "*/ \"?\?/\\";
  row.kind = awkward::KindValue::kClass;
  REQUIRE(monitor.step(row) == Status::Ok);
  CHECK(monitor.verdict(Property::kR1_2) == Verdict::Holds);
  CHECK(monitor.verdict(Property::kClass) == Verdict::Violated);
  CHECK(monitor.verdict(Property::k1st) == Verdict::Holds);
}

TEST_CASE("monitors work from C") {
  CHECK(use_pump_from_c() == 0);
  CHECK(use_notes_from_c() == 0);
}

}  // namespace
