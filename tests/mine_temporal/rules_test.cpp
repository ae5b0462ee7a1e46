// Planted rules are found, in these words, and what they imply is not.
#include <string>

#include "mine_temporal/log.h"
#include "support/catch.h"
#include "support/random_numbers.h"

namespace vigil::testing {
namespace {

using mine::Form;

/// Each ask is granted after 1 to 8 ms, and the grant logged 1 to 4 ms later.
Log chain_in_noise() {
  Random random(1);
  Log log;
  for (std::int64_t i = 0, time = 0; i < 300; ++i, time += 13 + random.between(0, 200)) {
    const std::string id = "k" + std::to_string(i);
    const std::int64_t granted = time + random.between(1, 8);
    log.add(time, "ask", id);
    log.add(granted, "grant", id);
    log.add(granted + random.between(1, 4), "note", id);
  }
  const std::int64_t end = log.rows.back().time;
  for (int i = 0; i < 2000; ++i) log.add(random.between(0, end), "noise");
  return log;
}

mine::Options only(Form form) {
  mine::Options options;
  options.forms = {form};
  return options;
}

bool has_line(const std::string& text, const std::string& line) {
  return ("\n" + text).find("\n" + line + "\n") != std::string::npos;
}

}  // namespace

TEST_CASE("a chain is told by its links, once, and by key if there is one") {
  Log log = chain_in_noise();
  CHECK(log.mined(only(Form::Response)) ==
        "If {\"ask\"} then in response {\"grant\"} eventually holds within 8 ms.\n"
        "If {\"grant\"} then in response {\"note\"} eventually holds within 4 ms.\n");
  log.is_keyed = true;
  CHECK(
      log.mined(only(Form::Precedence)) ==
      "per id: If {\"note\"} then it must be the case that {\"grant\"} has occurred within 4 ms.\n"
      "per id: If {\"grant\"} then it must be the case that {\"ask\"} has occurred within 8 ms.\n");
  for (const mine::Rule& rule : log.rules()) {
    INFO(log.words({rule}));
    CHECK(rule.form != Form::AbsenceAfter);
  }
}

TEST_CASE("an obligation that the end cuts short is excused, and one that had time is not") {
  Log log = chain_in_noise();
  log.is_keyed = true;
  const std::int64_t end = log.rows[899].time;
  log.add(end + 10, "ask", "last");
  log.add(end + 18, "noise");
  CHECK(has_line(log.mined(),
                 "per id: If {\"ask\" and time_left() > 8 ms} then in response "
                 "{\"grant\"} eventually holds within 8 ms."));
  log.add(end + 19, "noise");
  CHECK(log.mined().find("then in response {\"grant\"}") == std::string::npos);
}

TEST_CASE("under a confidence of 1, outliers do not stretch a bound") {
  Log log = chain_in_noise();
  log.is_keyed = true;
  log.rows[31].time += 500;
  log.rows[301].event = "noise";
  mine::Options options = only(Form::Response);
  options.min_confidence = 0.9;
  options.targets = {"event"};
  int found = 0;
  for (const mine::Rule& rule : log.rules(options)) {
    if (rule.then.at(0).value.text != "grant") continue;
    ++found;
    CHECK(rule.bound->amount() == 0.008);
    CHECK(rule.measures.triggers == 300);
    CHECK(rule.measures.support == 298);
  }
  CHECK(found == 1);
}

TEST_CASE("a margin is a share or a duration, rounded up to the clock's step") {
  const Log log = chain_in_noise();
  const std::string rule = "If {\"ask\"} then in response {\"grant\"} eventually holds within ";
  mine::Options options;
  options.margin = 0.2;
  CHECK(has_line(log.mined(options), rule + "10 ms."));
  options.margin = 0;
  options.margin_time = {5, -3, true};
  CHECK(has_line(log.mined(options), rule + "13 ms."));
}

TEST_CASE("what ends each case is a response, though every row is followed by it") {
  Random random(2);
  Log log{.rows = {}, .is_keyed = true};
  for (std::int64_t i = 0; i < 40; ++i) {
    const std::string id = "k" + std::to_string(i);
    log.add(i * 7, "open", id);
    for (int row = 0; row < 50; ++row) {
      const std::int64_t time = i * 7 + random.between(1, 99);
      log.add(time, random.one_in(2) ? "read" : "write", id);
    }
    log.add(i * 7 + 100, "close", id);
  }
  CHECK(has_line(log.mined(),
                 "per id: If {\"open\"} then in response {\"close\"} eventually holds "
                 "between 100 ms and 100 ms."));
}

TEST_CASE("events that take turns make a scope") {
  Random random(3);
  Log log;
  for (std::int64_t time = 0; time < 3000;) {
    log.add(++time, "lock");
    while (!random.one_in(3)) log.add(++time, random.one_in(2) ? "write" : "tick");
    log.add(++time, "unlock");
    while (!random.one_in(3)) log.add(++time, "tick");
  }
  const std::string text = log.mined();
  INFO(text);
  CHECK(has_line(text,
                 "After {\"unlock\"} until {\"lock\"}, it is never the case that {\"write\"}."));
  CHECK(has_line(text, "After {\"lock\"} until {\"unlock\"}, {\"lock\"} holds on at most 1 row."));
}

TEST_CASE("a state has durations, and a beat recurs") {
  Random random(4);
  Log log;
  for (std::int64_t time = 0; time < 30'000;) {
    const auto add = [&](const char* mode) {
      log.add(time, time % 250 == 0 ? "beat" : "sample", "", mode);
      time += 10;
    };
    for (auto rows = random.between(5, 9); rows > 0; --rows) add("heat");
    for (add("rest"); !random.one_in(12);) add("rest");
  }
  const std::string text = log.mined();
  INFO(text);
  const std::string heat = "Once {mode = \"heat\"} becomes satisfied it remains so for at ";
  CHECK(has_line(text, heat + "least 50 ms."));
  CHECK(has_line(text, heat + "most 90 ms."));
  CHECK(has_line(text, "{\"beat\"} holds repeatedly every 250 ms."));
  CHECK(text.find("Once {mode = \"rest\"}") == std::string::npos);

  mine::Options options;
  options.inputs = {"mode"};
  CHECK(log.mined(options).find("Once") == std::string::npos);
}

TEST_CASE("a long tail between states gives its tightest bound, unless the inputs are steered") {
  Random random(6);
  Log log;
  std::int64_t time = 0;
  const auto stay = [&](const char* mode, std::int64_t rows) {
    for (; rows > 0; --rows) log.add(time++, "sample", "", mode);
  };
  for (int visit = 0; visit < 100; ++visit) {
    stay("idle", random.between(100, 200));
    stay("arm", 3);
    stay("wait", visit == 50 ? 40 : random.between(3, 8));
    stay("fire", 3);
  }
  const std::string rule =
      R"(If {rise(mode = "wait")} then in response {mode = "fire"} eventually holds)";
  CHECK(has_line(log.mined(), rule + " within 40 ms."));
  mine::Options steered;
  steered.inputs = {"event"};
  CHECK(has_line(log.mined(steered), rule + "."));
}

TEST_CASE("temporal mining reports its progress, and can be cancelled") {
  const mine::Table table = chain_in_noise().table();
  double done = 0;
  mine::Progress progress{[&](std::string_view, double share) {
    CHECK(share >= done);
    done = share;
  }};
  mine::mine_temporal(table, {}, progress);
  CHECK(done == 1);
  progress = {{}, [] { return true; }};
  CHECK_THROWS_AS(mine::mine_temporal(table, {}, progress), mine::Cancelled);
}

}  // namespace vigil::testing
