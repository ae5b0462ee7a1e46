// Holds the JIT's table of keys to a map, its keys to their texts, and shards to one table.
#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_sharing.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/jit/keys/deadlines.h"
#include "vigil/jit/keys/key_form.h"
#include "vigil/jit/keys/records.h"
#include "vigil/jit/keys/shards.h"
#include "vigil/monitor/key_text.h"
#include "vigil/run/bind.h"

namespace vigil::testing {
namespace {

using automata::Detail;
using jit::Key;

Key key_of(const std::string& text) { return Key::of(Key::Kind::Text, text); }

/// Adds and removes the texts at random.
void churn(const std::vector<std::string>& texts, std::size_t steps, std::mt19937_64& random) {
  jit::Records records(16);
  std::map<std::string, std::uint64_t> model;
  const auto stamp = [&](KeyId id) { return reinterpret_cast<std::uint64_t*>(records.data(id)); };
  for (std::size_t step = 0; step < steps; ++step) {
    const std::string& text = texts[random() % texts.size()];
    const Key key = key_of(text);
    const KeyId id = records.find(key, key.hash());
    const auto known = model.find(text);
    if (known == model.end()) {
      if (id != 0) FAIL("found " << text);
      model[text] = *stamp(records.spare()) = step;
      records.add(key, key.hash());
    } else if (id == 0 || *stamp(id) != known->second) {
      FAIL("lost " << text);
    } else if (random() % 2 == 0) {
      records.remove(id, key.hash());
      model.erase(known);
    }
  }
  std::map<std::string, std::uint64_t> listed;
  records.each([&](KeyId id) { listed.emplace(records.key(id).bytes(), *stamp(id)); });
  REQUIRE(records.size() == model.size());
  REQUIRE(listed == model);
}

TEST_CASE("records are found by keys of any length, as their table grows") {
  std::mt19937_64 random(1);
  for (const std::size_t count : {3, 40, 30'000}) {
    std::vector<std::string> texts{""};
    while (texts.size() < count) {
      texts.push_back(std::string(random() % 20, '\0') + std::to_string(random() % count));
    }
    churn(texts, 1000 + 3 * count, random);
  }
}

TEST_CASE("records are found where all keys want the last bucket") {
  std::mt19937_64 random(2);
  std::vector<std::string> texts;
  while (texts.size() < 200) {
    const std::string text = std::to_string(random());
    if ((key_of(text).hash() >> 5 & 0x7F) == 0x7F) texts.push_back(text);
  }
  churn(texts, 20'000, random);
}

TEST_CASE("keys that count upwards spread over the buckets") {
  constexpr std::int64_t kKeys = 1 << 14;
  const auto check = [&](auto make) {
    std::vector<bool> used(kKeys);
    for (std::int64_t i = 0; i < kKeys; ++i) used[make(i) >> 5 & (kKeys - 1)] = true;
    // At random, 63% of them would be in use.
    CHECK(std::ranges::count(used, true) > kKeys * 60 / 100);
  };
  for (const std::string prefix : {"", "order-no-", "00000000-0000-4000-8000-0000000"}) {
    check([&](std::int64_t i) { return key_of(prefix + std::to_string(i)).hash(); });
  }
  for (const int shift : {0, 12, 48}) {
    check([&](std::int64_t i) { return Key::of(i << shift).hash(); });
  }
}

TEST_CASE("deadlines come due earliest first, in whatever order they are set and cancelled") {
  struct Entry {
    Timer timer;
  };
  std::mt19937_64 random(5);
  for (int round = 0; round < 60; ++round) {
    std::vector<Entry> entries(2 + random() % 300);
    std::vector<Ticks> model(entries.size(), kNever);
    jit::Deadlines deadlines;
    const std::uint64_t wait = 1 + random() % 1000;
    const std::uint64_t disorder = 1 + random() % 30;
    Ticks now = -500;
    for (int step = 0; step < 2000; ++step) {
      const auto id = static_cast<KeyId>(1 + random() % (entries.size() - 1));
      const auto ahead = random() % disorder == 0 ? 1 + random() % (2 * wait) : wait;
      model[id] = random() % 3 == 0 ? kNever : now + static_cast<Ticks>(ahead);
      deadlines.set(entries, id, model[id]);
      now += static_cast<Ticks>(random() % 2);
      while (const KeyId due = deadlines.may_be_due(now) ? deadlines.first_due(entries, now) : 0) {
        if (model[due] > now || model[due] != std::ranges::min(model)) FAIL("out of turn");
        deadlines.set(entries, due, model[due] = kNever);
      }
      if (std::ranges::min(model) <= now) FAIL("overdue");
    }
    CHECK(deadlines.heap_bytes() <= (4 * entries.size() + 16) * sizeof(KeyId));
  }
}

std::string key_text_of(const std::vector<Value>& parts, bool joins) {
  std::string room(2000, ' ');
  KeyText text(room.data(), room.size());
  const auto add = [&](auto part) { parts.size() == 1 ? text.write(part) : text.add_part(part); };
  for (const Value part : parts) joins ? add(Joined{part}) : add(part);
  return std::string(text.text());
}

TEST_CASE("two keys are equal just if their texts are, and give those texts back") {
  const std::vector<Value> items{1, "a\"", 2.5};
  const std::string long_text(300, ',');
  const std::vector<Value> numbers{0,    1,    1.0,  -1,    255,       256,      2.5,
                                   -0.0, 1e19, true, false, INT64_MIN, INT64_MAX};
  std::vector<Value> values{
      "",      "1",   "-1",    "2.5",         "true",           "null",
      "a",     "a,1", "\"1\"", "[1]",         "1e+19",          "[1,\"a\"\"\"]",
      "abcde", "\t",  "e",     "abcdefghijk", "abcdefghijklmno"};
  values.insert(values.end(), numbers.begin(), numbers.end());
  values.insert(values.end(), {std::string_view(long_text), Value::list(items.data(), 1),
                               Value::list(items.data(), 2), Value::record(&items[1], 2), Value()});
  std::mt19937_64 random(3);
  for (int round = 0; round < 24; ++round) {
    const bool joins = round % 2 == 1;
    std::vector<bool> is_number(1 + round / 2 % 3);
    for (auto&& part : is_number) part = random() % 3 == 0;
    jit::KeyForm form(is_number, joins);
    std::map<std::string, Key> by_text;
    for (int i = 0; i < 600; ++i) {
      std::vector<Value> parts;
      for (const bool number : is_number) {
        const std::vector<Value>& choices = number ? numbers : values;
        parts.push_back(choices[random() % choices.size()]);
      }
      const std::string text = key_text_of(parts, joins);
      const Key key = form.key_of(parts.data());
      std::string room;
      REQUIRE(form.text_of(key, room) == text);
      const Key first = by_text.emplace(text, key).first->second;
      REQUIRE((first == key && first.hash() == key.hash()));
    }
  }
}

/// By property, all that a monitor says, in its order.
struct Minutes : run::Listener {
  void failed(const run::Failure& failure) override {
    const Clues& clues = failure.clues;
    std::vector<Value> parts{
        failure.key,        failure.row,        failure.time,
        failure.copies,     failure.decided_at, static_cast<int>(failure.cause),
        clues.last_opening, clues.last_subject, clues.failed_at};
    parts.insert(parts.end(), failure.readings.begin(), failure.readings.end());
    parts.insert(parts.end(), failure.own_readings.begin(), failure.own_readings.end());
    lines[failure.property] += key_text_of(parts, false) + "\n";
  }
  std::map<std::size_t, std::string> lines;
};

std::map<std::size_t, std::string> minutes_of(const pipeline::Checker& checker,
                                              const std::string& text, std::size_t batch_rows,
                                              run::Cores cores) {
  const auto reader = trace::open_text("t", text, checker.plan.schema, {.batch_rows = batch_rows});
  const trace::Batch* batch = reader->next();
  const auto monitor =
      checker.engine(run::bind_intervals(checker.plan.intervals, reader->time_base()));
  monitor->spread_over(cores);
  Minutes minutes;
  Ticks last = 0;
  for (; batch != nullptr; batch = reader->next()) {
    monitor->read(*batch, minutes);
    last = batch->times[batch->size - 1];
  }
  monitor->advance(last + 3, minutes);
  for (const Ending ending : {Ending::Best, Ending::Closed, Ending::Worst}) {
    const std::vector<std::int64_t> triggers = monitor->finish(ending, minutes);
    for (std::size_t i = 0; i < triggers.size(); ++i) {
      std::vector<RowNumber> rows;
      monitor->undecided(i, 0, rows);
      std::ranges::sort(rows);
      rows.insert(rows.end(), {triggers[i], monitor->live_keys(i)});
      for (const RowNumber row : rows) minutes.lines[i] += std::to_string(row) + " ";
    }
  }
  return minutes.lines;
}

void require_same_when_sharded(const pipeline::Checker& checker, const std::string& text,
                               std::size_t batch_rows, std::size_t threads) {
  const auto alone = minutes_of(checker, text, batch_rows, {});
  const auto spread = minutes_of(checker, text, batch_rows, {threads, true});
  REQUIRE(spread.size() == alone.size());
  for (const auto& [property, lines] : alone) {
    INFO("property " << property);
    REQUIRE(spread.at(property) == lines);
  }
}

TEST_CASE("keys that are spread over threads fail as on one, and in the same order") {
  for (std::uint64_t seed = 0; seed < seeds(16); ++seed) {
    const bool has_claims = seed % 4 == 3;
    const std::string spec = std::array{random_formulas, random_sentences, random_dialogues,
                                        random_streaming_claims}[seed % 4](seed, {.keys = true});
    INFO("seed " << seed << "\n" << spec);
    const auto detail = std::array{Detail::Each, Detail::Count, Detail::First}[seed % 3];
    const auto checker =
        pipeline::compile(spec_of(spec), {.detail = detail, .input_bytes = 0, .advances = true});
    for (const std::size_t batch_rows : {3, 100}) {
      const auto trace = has_claims ? random_events : random_signals;
      require_same_when_sharded(checker, trace(seed + batch_rows, {300}), batch_rows, 2 + seed % 3);
    }
  }
}

TEST_CASE(
    "thousands of keys whose deadlines fall together agree with the reference, on any threads") {
  const logic::Spec spec = spec_of(R"(event kind;
formula Soon per id: always ("a" -> eventually[0, 9] "b");
formula Late per id: always ("b" -> eventually[2, 20] "c");
formula Before per id: always ("c" -> previous (not "c" since "a"));
formula Ever per id, n: always ("a" -> eventually "c");
formula Idle per n idle 2: always ("a" -> eventually "b");
)");
  std::mt19937_64 random(4);
  std::string text = "time,kind,id,n\n";
  for (int row = 0; row < 9000; ++row) {
    const std::size_t id = random() % 3000;
    text += std::to_string(row / 100 + row / 4000 * 15) + "," + "abc"[random() % 3] + "," +
            std::string(id % 3 * 7, 'x') + std::to_string(id) + "," +
            std::to_string(id % 300 + random() % 2) + "\n";
  }
  const auto checker = pipeline::compile(spec, {.detail = Detail::Each, .advances = true});
  require_same_when_sharded(checker, text, 1500, 2);

  const auto want =
      check_text(pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference}), text);
  const auto open = [&] {
    return trace::open_text("trace.csv", text, checker.plan.schema, {.batch_rows = 700});
  };
  for (const run::Cores cores : {run::Cores{}, run::Cores{3, true}}) {
    const auto got = run::check_trace(checker.plan, checker.engine, "trace.csv", open, End::Closed,
                                      {.cores = cores});
    for (std::size_t i = 0; i < spec.properties.size(); ++i) {
      INFO(spec.properties[i].name << " on " << cores.count);
      REQUIRE(want.properties[i].violations > 100);
      CHECK(got.properties[i].violations == want.properties[i].violations);
      CHECK(got.properties[i].at_end == want.properties[i].at_end);
      CHECK(got.properties[i].triggers == want.properties[i].triggers);
      CHECK(got.properties[i].first->key == want.properties[i].first->key);
    }
  }
}

TEST_CASE("keys are spread only once their visits have long been the limit") {
  using std::chrono::microseconds;
  const auto batches_until_spread = [](microseconds inside, microseconds outside) {
    jit::Gauge gauge;
    jit::Gauge::Clock::time_point start;
    int batches = 1;
    for (; batches < 100 && !gauge.says_spread(start, start + inside, 2048); ++batches) {
      start += inside + outside;
    }
    return batches;
  };
  CHECK(batches_until_spread(microseconds(200), microseconds(50)) == 16);
  CHECK(batches_until_spread(microseconds(200), microseconds(900)) > 99);
  CHECK(batches_until_spread(microseconds(35), microseconds(5)) > 99);
}

}  // namespace
}  // namespace vigil::testing
