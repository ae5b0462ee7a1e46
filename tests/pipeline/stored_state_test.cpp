// Saved states of each version, whole, damaged, and of other automata.
#include <fstream>
#include <sstream>
#include <string>
#include <tuple>

#include "pipeline/minutes.h"

namespace vigil::testing::by_hand {
namespace {

using pipeline::Checker;

/// The files under stored/ are never written anew: each version must always open. The state is that
/// after the trace's first batch.
struct Stored {
  static constexpr std::size_t kBatchRows = 12;

  static std::string file(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream("stored/" + name, std::ios::binary).rdbuf();
    return text.str();
  }

  std::string automata = file("shop.v1.automata");
  std::string state = file("shop.v1.state");
  std::string trace = file("shop.jsonl");
};

TEST_CASE("a state of version 1 goes on, whatever the layout", "[state]") {
  const Stored stored;
  std::string unpacked = stored.automata;
  for (const std::string mark : {"  packed\n", "  skips\n", " as words"}) {
    REQUIRE(unpacked.find(mark) != std::string::npos);
    while (unpacked.find(mark) != std::string::npos)
      unpacked.erase(unpacked.find(mark), mark.size());
  }
  for (const std::string& automata : {stored.automata, unpacked}) {
    const Checker checker = from_text(automata);
    Watch whole(checker, stored.trace, Stored::kBatchRows);
    Watch resumed(checker, stored.trace, Stored::kBatchRows);
    resumed.read();
    resumed.resume(checker, stored.state);
    for (Watch* watch : {&whole, &resumed}) watch->read_all();
    require_same_story(resumed, whole);
  }
}

TEST_CASE("a state that is cut is refused, and one that is altered does no harm", "[state]") {
  const Stored stored;
  const Checker checker = from_text(stored.automata);
  const Watch watch(checker, stored.trace, 1);
  const auto accepts = [&](const std::string& state) {
    try {
      const auto monitor = checker.engine(watch.ranges);
      monitor->restore(state);
      checker.engine(watch.ranges)->restore(monitor->save());
      return true;
    } catch (const run::BadState&) {
      return false;
    }
  };
  REQUIRE(accepts(stored.state));
  REQUIRE(!accepts(stored.state + '\0'));
  std::size_t refused = 0;
  for (std::size_t i = 0; i < stored.state.size(); ++i) {
    REQUIRE(!accepts(stored.state.substr(0, i)));
    for (const char* bytes : {"\x01", "\x07", "\xff\xff\xff\xff\x07"}) {
      refused += accepts(std::string(stored.state).replace(i, 1, bytes)) ? 0 : 1;
    }
  }
  CHECK(refused > 2 * stored.state.size());
}

TEST_CASE("the state of other automata is refused, with the part that differs", "[state]") {
  const auto automata = [](const std::string& name, const std::string& reg, const std::string& to) {
    return from_text("vigil automata 1\nmonitor " + name + " {\nregister " + reg +
                     "\nautomaton a {\nidle -> " + to + " if {p}\n}\n}\n");
  };
  Watch watch(automata("M", "$n: count", "busy"), "p\ntrue\n", 1);
  watch.read_all();
  const std::string saved = watch.monitor->save();
  const auto refusal = [&](const Checker& other, const std::string& state) -> std::string {
    try {
      watch.resume(other, state);
    } catch (const run::BadState& error) {
      return std::string(error.what()).substr(std::string("the monitors' saved state: ").size());
    }
    return "";
  };
  CHECK(refusal(automata("N", "$n: count", "busy"), saved) ==
        "it has 'monitor M' in place of monitor N");
  CHECK(refusal(automata("M", "$k: count", "busy"), saved) ==
        "monitor M: these automata have no '$n'");
  CHECK(refusal(automata("M", "$n: count\nregister $k: row", "busy"), saved) ==
        "monitor M: $k was not saved");
  CHECK(refusal(automata("M", "$n: time", "busy"), saved) ==
        "monitor M: $n: it was saved as 'count', and is 'time'");
  CHECK(refusal(automata("M", "$n: count", "done"), saved) ==
        "monitor M: automaton a: it cannot be 'busy' here");
  CHECK(refusal(automata("M", "$n: count", "busy"), std::string(saved).replace(20, 1, "\x02")) ==
        "it has version 2, and this vigil reads version 1");
}

}  // namespace
}  // namespace vigil::testing::by_hand
