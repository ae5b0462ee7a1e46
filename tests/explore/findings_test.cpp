#include "explore/rig.h"
#include "vigil/trace/reader.h"
#include "vigil/trace/utf8.h"

namespace vigil::explore {

TEST_CASE("a crash, a hang, a deadlock and a failed assertion are findings") {
  const Result crash = explore({}, subject("crashes"));
  CHECK(crash.trail.value().ending == runner::EndingKind::Crash);
  CHECK_SAYS(words(crash), "chooses 2 of 0..2");
  CHECK_SAYS(words(crash), "it printed:\n  so far, so good\n");

  runner::Setup hangs = subject("hangs");
  hangs.hang = std::chrono::milliseconds(100);
  CHECK(explore({}, hangs).trail.value().ending == runner::EndingKind::Hang);
  CHECK(explore({}, toys({"LM", "ML"})).trail.value().ending == runner::EndingKind::Deadlock);
  CHECK_SAYS(summary_of(explore({}, toys({"+yT", "+"}))), "board.count != 2");
}

TEST_CASE("a path is shown step by step, under the violation as check explains it") {
  const Result result = explore(spec_from(kResponse), toys({"b", "?ca"}));
  // Lines of toy.cpp are not at issue.
  std::string text = words(result);
  for (std::size_t at = 0; (at = text.find(".cpp:", at)) != std::string::npos;)
    text.replace(++at + 4, 2, "NN");
  CHECK(text == R"(R is violated
R  violated on 1 of 1 trigger, only because the trace ends
  Globally, if {"a"} then in response {"b"} eventually holds.
  events:3  "a" held at time 0,
            but the trace ended at time 0 on line 3 before "b" came
a shortest failing path, of 3 steps:
  1  p0              starts
     p0  toy.cpp:NN    events:1  "b"
  2  p0              ends; p1 runs
  3  p1  toy.cpp:NN  chooses 0 of 0..1
     p1  toy.cpp:NN    events:2  "c"
     p1  toy.cpp:NN    events:3  "a"
  the end: done
3 paths run; to run this one again: --replay v1.Src0FchCxh0.e7a37d43
)");
}

TEST_CASE("the JSON is one row that vigil reads, whatever was emitted or printed") {
  const Result result = explore(spec_from("formula R: always x < 0;"), subject("garbles"));
  const std::string json = json_of(result);
  CAPTURE(json);
  CHECK(trace::is_utf8(json));
  const trace::Schema schema{{{"path.steps", trace::FieldType::List}, {"finding.kind"}}};
  const auto reader = trace::open_text("result", json + "\n", schema, {});
  const trace::Batch* row = reader->next();
  REQUIRE(row != nullptr);
  CHECK(row->columns[0][0].size == 1);
  CHECK(row->columns[1][0].text() == "violation");
}

TEST_CASE("behaviour that does not repeat is a finding, whether its path passed or failed") {
  for (const char* name : {"emits_process", "fails_with_process", "emits_real_time"}) {
    const Result result = explore({}, subject(name));
    CAPTURE(name, words(result));
    CHECK(result.finding.value().kind == Finding::Kind::Unrepeatable);
    CHECK(!result.is_shortest);
    CHECK_SAYS(summary_of(result), "emits \"a\"");
  }
}

TEST_CASE("endless code gets an answer up to some depth") {
  const Result result =
      explore(spec_from(kResponse), toys({"ay<", "by<"}), {.steps = 50, .paths = 1024});
  CHECK(result.verdict == Result::Verdict::CutOff);
  CHECK(result.cut_by == std::vector{Bound::Steps, Bound::Paths});
  CHECK(result.covered == 10);

  // Only a switch at the very start fails, which a search from the deep end would never try.
  const Result early = explore(spec_from("property R: b preceded_by a;"), toys({"ay<", "by<"}));
  CHECK(early.is_shortest);
  CHECK(early.trail.value().steps.size() == 1);

  CHECK(explore({}, subject("chatters")).cut_by == std::vector{Bound::Size});
}

TEST_CASE("time, or a request, ends a search") {
  CHECK(explore({}, toys({"?a"}), {.time = {}}).cut_by == std::vector{Bound::Time});
  const std::atomic<bool> stop = true;
  CHECK(explore({}, toys({"?a"}), {.stop = &stop}).cut_by == std::vector{Bound::Stop});
}

TEST_CASE("a configuration with no implementation has one empty path") {
  CHECK(summary_of(explore({}, {})) == "holds on the only path; the search is complete");
}

TEST_CASE("a token of version 1 replays, on mended code too, or says where it parts") {
  const logic::Spec spec = spec_from(kResponse);
  const std::string token = "v1.Sxh1Cxh0FmgYvh.fac1269e";
  CHECK(explore(spec, toys({"ya", "?bc"})).trail.value().token == token);
  CHECK(summary_of(replay(spec, toys({"ya", "?bc"}), token)) == "R is violated");
  CHECK(replay(spec, toys({"yab", "?bc"}), token).verdict == Result::Verdict::Passes);
  CHECK_SAYS(words(replay(spec, toys({"yayb", "?bc"}), token)), "went on by first alternatives");
  CHECK_SAYS(summary_of(replay(spec, toys({"La", "?bc"}), token)),
             "which was yield, and is now lock by p0");
  CHECK_SAYS(summary_of(replay(spec, toys({"ya", "!bc"}), token)),
             "has other tasks or alternatives");
  CHECK_SAYS(summary_of(replay(spec, toys({"yab", "c"}), token)), "left the recorded path");
  CHECK(replay(spec, toys({"ya"}), token).finding.value().kind == Finding::Kind::Diverged);

  for (std::size_t i = 0; i < token.size(); ++i) {
    std::string damaged = token;
    damaged[i] ^= 1;
    CHECK_THROWS_AS(replay(spec, {}, damaged), Error);
    CHECK_THROWS_AS(replay(spec, {}, token.substr(0, i)), Error);
  }
}

}  // namespace vigil::explore
