// The passes that share work between properties, and that pass over rows with keys, change nothing
// that a monitor tells its listener.
#include <algorithm>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_sharing.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/passes/catalogue.h"
#include "vigil/pipeline/functions.h"
#include "vigil/run/bind.h"

namespace vigil::testing {
namespace {

using automata::Detail;
using Lines = std::vector<std::string>;

struct Counts : passes::Observer {
  void after(const passes::Pass& /*pass*/, const automata::Obligations& /*output*/,
             const passes::Record& record) override {
    add(record);
  }
  void after(const passes::Pass& /*pass*/, const automata::Module& /*output*/,
             const passes::Record& record) override {
    add(record);
  }
  void add(const passes::Record& record) {
    for (const auto& [what, n] : record.counts) of[what] += n;
  }
  std::map<std::string, std::int64_t> of;
};

struct Transcript : run::Listener {
  void failed(const run::Failure& failure) override {
    const Clues& clues = failure.clues;
    std::ostringstream line;
    line << "property " << failure.property << " fails at " << failure.row << " by "
         << failure.decided_at << ", cause " << static_cast<int>(failure.cause) << ", copies "
         << failure.copies << ", key " << failure.key << ", clues " << clues.first_opening << ' '
         << clues.last_opening << ' ' << clues.last_subject << ' ' << clues.last_barrier;
    for (const auto& values : {failure.readings, failure.own_readings}) {
      line << ", readings";
      for (const Value& value : values) {
        line << ' ' << static_cast<int>(value.tag) << ':';
        if (value.is_number()) line << value.integer;
      }
    }
    lines.push_back(line.str());
  }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    lines.push_back("property " + std::to_string(property) + " stops at " + std::to_string(row) +
                    ": " + std::string(why));
  }
  Lines lines;
};

struct Build {
  pipeline::Checker checker;
  std::shared_ptr<Counts> counts = std::make_shared<Counts>();

  Build(const logic::Spec& spec, const Lines& names, Detail detail, bool explains = true) {
    const std::vector<passes::Pass> all = passes::built_in();
    passes::Pipeline chosen{.observers = {counts}};
    for (const std::string& name : names) {
      chosen.passes.push_back(*std::ranges::find(all, name, &passes::Pass::name));
    }
    checker = pipeline::compile(
        spec, {.detail = detail, .input_bytes = 0, .explains = explains, .passes = chosen});
  }

  /// Sorted, as keys that are due together come in no fixed order.
  [[nodiscard]] Lines run(const std::string& text, std::size_t batch_rows,
                          bool with_live_keys = true) const {
    const auto reader =
        trace::open_text("trace.csv", text, checker.plan.schema, {.batch_rows = batch_rows});
    const trace::Batch* batch = reader->next();
    const auto monitor =
        checker.engine(run::bind_intervals(checker.plan.intervals, reader->time_base()));
    Transcript transcript;
    for (; batch != nullptr; batch = reader->next()) {
      monitor->read(*batch, transcript);
      std::string line = "at " + std::to_string(batch->first) + ", live keys";
      for (std::size_t i = 0; i < checker.plan.properties.size(); ++i) {
        line += ' ' + std::to_string(monitor->live_keys(i));
      }
      if (with_live_keys) transcript.lines.push_back(line);
    }
    for (const Ending ending : {Ending::Closed, Ending::Worst}) {
      const std::vector<std::int64_t> triggers = monitor->finish(ending, transcript);
      for (std::size_t i = 0; i < triggers.size(); ++i) {
        if (monitor->overflowed(i)) continue;
        transcript.lines.push_back("triggers of " + std::to_string(i) + ": " +
                                   std::to_string(triggers[i]));
      }
    }
    std::ranges::sort(transcript.lines);
    return transcript.lines;
  }
};

void require_same_builds(std::uint64_t seed, const Build& got, const Build& want,
                         bool with_live_keys) {
  for (const std::size_t batch_rows : {1, 7, 100, 2048}) {
    const std::string text = random_signals(seed * 1000 + batch_rows, {260});
    Lines ours = got.run(text, batch_rows, with_live_keys);
    Lines theirs = want.run(text, batch_rows, with_live_keys);
    ours.emplace_back("no more");
    theirs.emplace_back("no more");
    const auto [one, other] = std::ranges::mismatch(ours, theirs);
    INFO("batches of " << batch_rows);
    if (one != ours.end()) REQUIRE(*one == *other);
  }
}

Detail detail_for(std::uint64_t seed) { return static_cast<Detail>(seed % 3); }

TEST_CASE("shared formulas and windows leave violations, clues and readings alone", "[share]") {
  Counts total;
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const std::string text = random_overlaps(seed, {.properties = 6, .keys = seed % 4 == 3});
    INFO("seed " << seed << "\n" << text);
    const logic::Spec spec = spec_of(text);
    const Build shared(spec, {"share", "share"}, detail_for(seed));
    require_same_builds(seed, shared, Build(spec, {}, detail_for(seed)), true);
    total.add({{}, shared.counts->of});
  }
  CHECK(total.of["formulas shared"] >= 12);
  CHECK(total.of["windows shared"] >= 3);
}

TEST_CASE("a shared table, and rows that are passed over, leave the same alone", "[share]") {
  Counts total;
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const std::string text = random_dialogues(seed, {.properties = 5, .keys = seed % 4 == 3});
    INFO("seed " << seed << "\n" << text);
    const logic::Spec spec = spec_of(text);
    const Build keys(spec, {"share-keys"}, detail_for(seed));
    require_same_builds(seed, keys, Build(spec, {}, detail_for(seed)), false);
    const Build skips(spec, {"share", "share-keys", "skip"}, detail_for(seed));
    require_same_builds(seed, skips, keys, true);
    total.add({{}, skips.counts->of});
  }
  CHECK(total.of["look-ups shared"] >= 12);
  CHECK(total.of["networks with keys that skip"] >= 12);
}

TEST_CASE("a shared call that fails stops just the properties that make it", "[share]") {
  logic::Spec spec = spec_of(R"(
    extern low(n: int): bool;
    extern even(n: int): bool;
    formula Low: always (p -> low(x));
    formula Soon: always (low(x) -> eventually[0, 1] p);
    formula Even: always (p -> even(x));
    formula Both: always (even(x) or low(x));
    formula Other: always (low(x) or even(x));
    formula Late: always (x != 7 and eventually low(x));
    formula Keyed per k: always low(x);
    formula Free: always not p;)");
  int calls = 0;
  for (logic::Function& function : spec.functions) {
    const bool is_low = function.name == "low";
    pipeline::supply(function, [&calls, is_low](const std::vector<Value>& arguments) {
      ++calls;
      const std::int64_t n = arguments[0].integer;
      if (n == 9 || (n == 7 && is_low)) throw std::runtime_error("not " + std::to_string(n));
      return Kept(Value(is_low ? n < 3 : n % 2 == 0));
    });
  }
  // A report would show what each call gave, so each property would make its own.
  const Build plain(spec, {}, Detail::Count, false);
  const Build shared(spec, {"share"}, Detail::Count, false);
  const Build on_words(spec, {"share", "words", "skip"}, Detail::Count, false);
  const std::string calm = "k,p,x\na,1,1\na,1,5\nb,0,2\nb,0,4\n";
  for (const char* rest : {",1,7\na,1,5\na,1,9\nb,1,5\n", "a,1,9\nb,1,5\n"}) {
    for (const std::size_t batch_rows : {1, 3, 64}) {
      CAPTURE(rest, batch_rows);
      const Lines lines = shared.run(calm + rest, batch_rows, false);
      CHECK(lines == plain.run(calm + rest, batch_rows, false));
      CHECK(lines == on_words.run(calm + rest, batch_rows, false));
      const auto stops = [](const std::string& line) { return line.find("stops") != line.npos; };
      CHECK(std::ranges::count_if(lines, stops) == 7);
    }
  }

  calls = 0;
  CHECK_FALSE(shared.run(calm, 64).empty());
  // `Late` may violate before it calls, and `Keyed` has rows of its own.
  CHECK(calls == 4 * (2 + 2));
}

}  // namespace
}  // namespace vigil::testing
