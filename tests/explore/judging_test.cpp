#include "explore/rig.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/run/check_trace.h"

namespace vigil::explore {
namespace {

Result judged(const std::string& spec, const runner::Setup& setup, const Bounds& bounds = {}) {
  return explore(spec_from(spec), setup, bounds);
}

std::string within(const std::string& bound) {
  return R"(require R: Globally, if {"request"} then in response {"reply"} eventually holds within )" +
         bound + ".";
}

std::string refusal_of(const std::string& spec) {
  try {
    judged(spec, subject("levels"));
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("a row has the event's fields, by loose names, and its feature, task and time") {
  const Result result = judged(R"(formula R: always ("shown" and oxygen_level >= 90 and
      feature = "levels" and task = "levels" and time_ms = 0);)",
                               subject("levels"));
  CHECK(words(result) == "holds on all 3 paths; the search is complete\n");
  CHECK(result.repeated == 3);
  CHECK_SAYS(words(judged("formula R: always oxygen_level < 92;", subject("levels"))),
             "\"shown\" `Oxygen Level`=92");
}

TEST_CASE("the event's name goes in the field that is declared for it") {
  const logic::Spec spec = spec_from(R"(event kind; formula R: always "shown";)");
  CHECK(explore(spec, subject("levels"), {}, "kind").verdict == Result::Verdict::Holds);
}

TEST_CASE("a value that does not fit is a finding with its place") {
  const Result result = judged("formula R: always level > 0;", subject("wrong_type"));
  CHECK(result.finding.value().kind == Finding::Kind::BadValue);
  CHECK_SAYS(summary_of(result),
             "subjects.cpp:18: event 'shown', field 'level': the text 'high' is not a number");
  CHECK_SAYS(summary_of(judged(kResponse, subject("takes_name"))), "the name is taken");
}

TEST_CASE("time is the virtual clock, or counts events") {
  CHECK(judged(within("30ms"), subject("slow_reply")).verdict == Result::Verdict::Holds);
  CHECK_SAYS(words(judged(within("29ms"), subject("slow_reply"))), "by the deadline, time 129");
  CHECK(judged("time t in ms;" + within("30"), subject("slow_reply")).verdict ==
        Result::Verdict::Holds);
  CHECK(judged("time t in us;" + within("30"), subject("slow_reply")).finding);
  CHECK(judged("time rows;" + within("1"), subject("slow_reply")).verdict ==
        Result::Verdict::Holds);
  CHECK_SAYS(refusal_of(within("30")), "this bound has no unit");
  CHECK_SAYS(refusal_of("time rows;" + within("30ms")), "time is counted in rows");
}

TEST_CASE("a deadline passes while endless code sleeps") {
  const Result result = judged(within("35ms"), subject("dozes"));
  CAPTURE(words(result));
  CHECK(result.is_shortest);
  CHECK(result.trail.value().time == 40'000'000);
}

TEST_CASE("a probability bound is a share on each path that ends") {
  const std::string half =
      R"(require R: Globally, if {"a"} then in response {"b"} eventually holds with a probability of at least 0.5.)";
  CHECK(judged(half, toys({"ab?a"})).verdict == Result::Verdict::Holds);
  CHECK(judged(half, toys({"aba?a"})).verdict == Result::Verdict::Fails);
  const std::string mostly =
      R"(require R: Globally, it is always the case that {"a"} holds with a probability of at least 0.5.)";
  CHECK_SAYS(words(judged(mostly, toys({"bbyaaa"}), {.steps = 1})),
             "R bounds a probability, so it is not judged");
  CHECK(judged(mostly, toys({"bbyaaa"})).verdict == Result::Verdict::Holds);
}

TEST_CASE("a pass that shows nothing says so") {
  const Result idle = judged(kResponse, toys({"?bc"}));
  CHECK(idle.untriggered == std::vector<std::string>{"R"});
  CHECK(words(idle) ==
        "holds on all 2 paths; the search is complete; 1 requirement never triggered\n"
        "warning: no path emits the event 'a'\n"
        "warning: no path triggers R, so it holds only vacuously\n");
  CHECK(judged(kResponse, toys({"+?aS"})).verdict == Result::Verdict::Vacuous);
  CHECK(judged(kResponse, toys({"+?aS"}), {.paths = 1}).verdict == Result::Verdict::Vacuous);
  CHECK_SAYS(
      words(judged(R"(formula R: always not ("shwon" or oxygen_levl > 5);)", subject("levels"))),
      "warning: no path emits the event 'shwon'; did you mean 'shown'?\n"
      "warning: no path emits the field 'oxygen_levl'; did you mean 'Oxygen Level'?\n");
}

TEST_CASE("a path that ends with no event fails what asks for one") {
  for (const char* text :
       {R"(require R: Globally, {"a"} eventually holds.)", R"(formula R: eventually "a";)",
        R"(formula R: eventually "a" and eventually "a" or eventually "c";)",
        R"(formula R: not always not "a";)", R"(formula R: "a";)",
        "property R: occurrence_of a;"}) {
    CAPTURE(text);
    const Result result = judged(text, toys({"?a"}));
    CHECK(result.trail.value_or(Trail{.events{{}}}).events.empty());
  }
  for (const char* text : {R"(formula R: always "a";)", R"(formula R: not eventually "b";)",
                           R"(formula R: (always "a") or (always "b");)"}) {
    CAPTURE(text);
    CHECK(judged(text, toys({"?a"})).verdict == Result::Verdict::Holds);
  }
}

TEST_CASE("the events of a failing path fail a check too") {
  const auto fails_check = [](const std::string& text, const std::string& name) {
    const std::string lines = judged(text, subject(name)).trail.value().json_lines;
    const pipeline::Checker checker = pipeline::compile(spec_from(text), {.input_bytes = 0});
    const auto open = [&] { return trace::open_text("events", lines, checker.plan.schema, {}); };
    const run::TraceResult result =
        run::check_trace(checker.plan, checker.engine, "events", open, End::Closed);
    CHECK(!result.error);
    CHECK(result.properties.at(0).verdict == Verdict::Violated);
    return lines;
  };
  fails_check(within("29ms"), "slow_reply");
  fails_check("time t in s;" + within("0.029"), "slow_reply");
  CHECK(
      fails_check("formula R: always not (task = 7 and x > 1e300 and time_ms = 1.5);", "awkward") ==
      R"({"time_ms":1.5,"event":"say \"\u001b\n","feature":"awkward","task":7,"x":1e999})"
      "\n");
  CHECK(words(judged("formula R: always x < 0;", subject("awkward"))).find('\x1b') ==
        std::string::npos);
}

}  // namespace vigil::explore
