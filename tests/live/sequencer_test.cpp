#include "vigil/live/sequencer.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "support/catch.h"
#include "support/random_numbers.h"
#include "vigil/live/refusal.h"

namespace vigil::live {
namespace {

using std::chrono::milliseconds;
using Rows = std::vector<std::pair<Ticks, std::int64_t>>;  // Times and lines.

/// Its clock counts seconds, in ticks of a millisecond.
struct SequencerRig {
  SequencerRig(const char* window, bool has_wall_clock) {
    plan.schema.clock.needed = true;
    if (window != nullptr) reading.reorder = trace::parse_duration(window);
    start(has_wall_clock);
  }

  void start(bool has_wall_clock) {
    const auto hear = [this](const trace::Notice& notice) { said += notice.message + '\n'; };
    sequencer.emplace(plan, reading, has_wall_clock, trace::Messenger("log", hear));
  }

  Rows give(const std::vector<Ticks>& times, int at_ms = 0) {
    std::vector<std::int64_t> lines(times.size());
    std::iota(lines.begin(), lines.end(), rows + 1);
    const trace::Batch batch{times.size(), rows, {}, times.data(), lines.data()};
    rows += std::ssize(times);
    sequencer->take(batch, base, at(at_ms));
    return due();
  }

  Rows due() {
    Rows found;
    while (const trace::Batch* batch = sequencer->next()) {
      REQUIRE(batch->first == std::exchange(handed, handed + batch->size));
      for (std::size_t i = 0; i < batch->size; ++i) {
        found.emplace_back(batch->times[i], batch->lines[i]);
      }
    }
    return found;
  }

  [[nodiscard]] Instant at(int ms) const { return zero + milliseconds(ms); }

  Instant zero = Instant::clock::now();
  run::Plan plan;
  trace::ReadOptions reading;
  trace::TimeBase base{trace::TimeBase::Kind::Numbers, "time", std::nullopt, 1000};
  std::optional<Sequencer> sequencer;
  std::string said;
  RowNumber rows = 0;
  RowNumber handed = 0;
};

TEST_CASE("in silence the time is the latest row's, plus the wait since it came") {
  SequencerRig rig(nullptr, true);
  CHECK(!rig.sequencer->reach(rig.at(50), std::nullopt));
  rig.give({0, 7000}, 100);
  CHECK(rig.sequencer->reach(rig.at(350), std::nullopt) == 7250);
  CHECK(rig.sequencer->next_event(9000) == rig.at(2100));
  CHECK(!rig.sequencer->next_event(std::nullopt));
  CHECK(rig.sequencer->reach(rig.at(9999), 7500) == 7500);
}

TEST_CASE("without the wall clock, no time passes in silence") {
  SequencerRig rig("1", false);
  rig.give({0});
  CHECK(!rig.sequencer->next_event(5));
  CHECK(!rig.sequencer->reach(rig.at(9000), std::nullopt));
  CHECK(rig.due().empty());
}

TEST_CASE("the wall clock lets go of held rows, and reaches deadlines, a window late") {
  SequencerRig rig("2", true);
  CHECK(rig.give({0, -500}).empty());
  CHECK(rig.sequencer->next_event(std::nullopt) == rig.at(1500));
  rig.sequencer->reach(rig.at(1500), std::nullopt);
  CHECK(rig.due() == Rows{{0, 2}});
  CHECK(rig.sequencer->reach(rig.at(2000), std::nullopt) == 500);
  CHECK(rig.due() == Rows{{500, 1}});
  CHECK(rig.sequencer->next_event(1500) == rig.at(3000));
}

TEST_CASE("a row from before a deadline that has passed is moved up, with a warning") {
  SequencerRig rig(nullptr, true);
  rig.give({0});
  rig.sequencer->note_passed(5001);
  CHECK(rig.give({4000, 5000, 6000}) == Rows{{5001, 2}, {5001, 3}, {6000, 4}});
  CHECK(rig.sequencer->late_rows() == 2);
  CHECK_THAT(rig.said, Catch::Contains("log:2: the check had passed this row's time, 4, when"));
}

TEST_CASE("a row later than the window is a fault, or with --skip-bad-rows is moved up") {
  SequencerRig rig("1", false);
  CHECK_THROWS_AS(rig.give({0, 3000, 9000, 1000}), trace::Disorder);
  rig.rows = rig.handed = 0;
  rig.reading.skips_bad_rows = true;
  rig.start(false);
  CHECK(rig.give({0, 3000, 9000}) == Rows{{0, 1}, {3000, 2}});
  CHECK(rig.give({1000, 5000}) == Rows{{3000, 4}, {5000, 5}});
  CHECK(rig.sequencer->late_rows() == 1);
}

TEST_CASE("rows with no clock get the time at which they came, and need the wall clock to resume") {
  SequencerRig rig(nullptr, true);
  rig.base = {};
  CHECK(rig.give({0, 1}, 10) == Rows{{0, 1}, {0, 2}});
  CHECK(rig.give({2}, 260) == Rows{{250'000'000, 3}});
  const Progress progress = rig.sequencer->progress();
  rig.start(false);
  CHECK_THROWS_AS(rig.sequencer->resume(progress, rig.at(0)), Refusal);
}

TEST_CASE("the time for which the check was down counts, unless its source is a pipe") {
  SequencerRig rig(nullptr, true);
  rig.give({0}, -3'600'000);
  const Progress progress = rig.sequencer->progress();
  for (const bool counts : {true, false}) {
    rig.start(true);
    rig.sequencer->resume(progress, rig.at(0), counts);
    CHECK((rig.sequencer->reach(rig.at(0), std::nullopt) > 3'000'000) == counts);
  }
}

TEST_CASE("held rows come out in order across any number of checkpoints") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    testing::Random random(seed);
    SequencerRig rig("0.05", false);
    Rows want;
    Rows got;
    const auto add = [&](const Rows& rows) { got.insert(got.end(), rows.begin(), rows.end()); };
    for (Ticks front = 0; want.size() < 200;) {
      std::vector<Ticks> times(random.between(1, 9));
      for (Ticks& time : times) {
        time = want.empty() ? 0 : (front += random.between(0, 9)) - random.between(0, 50);
        want.emplace_back(time, want.size() + 1);
      }
      add(rig.give(times));
      const std::string bytes = encode({.progress = rig.sequencer->progress()});
      if (random.between(0, 1) == 0) continue;
      rig.start(false);
      rig.sequencer->resume(*decode(bytes).progress, rig.at(0));
    }
    rig.sequencer->end();
    add(rig.due());
    std::ranges::sort(want);
    for (const Ticks origin = want.front().first; auto& row : want) row.first -= origin;
    INFO("seed " << seed);
    REQUIRE(got == want);
  }
}

TEST_CASE("a checkpoint that is cut anywhere, or has any bit flipped, is refused") {
  const std::string bytes = encode({"automata", "{}", {}, std::string("\0\xff", 2), {"line\n"}});
  const Checkpoint whole = decode(bytes);
  CHECK(whole.session == std::string("\0\xff", 2));
  CHECK(whole.unhandled == std::vector<std::string>{"line\n"});
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    REQUIRE_THROWS_AS(decode(bytes.substr(0, i)), Refusal);
    std::string flipped = bytes;
    flipped[i] = static_cast<char>(flipped[i] ^ 1 << i % 8);
    REQUIRE_THROWS_AS(decode(flipped), Refusal);
  }
}

}  // namespace
}  // namespace vigil::live
