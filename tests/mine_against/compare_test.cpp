// Rules are given as text here, so that no test depends on what a miner finds.
#include "vigil/against/compare.h"

#include "support/catch.h"

namespace vigil::against {
namespace {

using Texts = std::vector<std::string>;

constexpr const char* kDrive =
    "t,mode,brake,speed,note\n0,on,false,50,a\n1,on,true,70,\n2,off,false,20,\n3,off,true,0,b\n";
constexpr const char* kJobs =
    "t,event,job\n0,ask,1\n1,ask,2\n4,reply,1\n8,reply,2\n9,close,1\n10,close,2\n";

Existing existing_of(const std::string& text) {
  Read read = read_existing({"spec.vigil", text}, {});
  REQUIRE(read.existing);
  return std::move(*read.existing);
}

/// The rules are named A, B and so on.
std::vector<Candidate> candidates_of(const Texts& bodies) {
  std::vector<Candidate> candidates;
  for (const std::string& body : bodies) {
    candidates.push_back({std::string(1, static_cast<char>('A' + candidates.size())), body});
  }
  return candidates;
}

Comparison compared(const std::string& spec, const std::string& rows, const Texts& bodies,
                    const Options& options = {}) {
  const auto open = [&](const trace::Schema& schema, const trace::ReadOptions& reading) {
    return trace::open_text("run.csv", rows, schema, reading);
  };
  const Traces traces{{{"run.csv", open}}};
  const Existing existing = existing_of(spec);
  const std::vector<Candidate> candidates = candidates_of(bodies);
  Comparison found = compare(existing, try_on(existing.spec, traces), {}, candidates, options);
  confirm(found, candidates, traces);
  return found;
}

Texts words_of(const Comparison& comparison) {
  Texts words;
  for (const Standing& each : comparison.standings) words.push_back(words_for(comparison, each));
  return words;
}

/// For each contradicted requirement, its substitute's name or `-`.
std::string substitutes_of(const Comparison& comparison) {
  std::string names;
  for (const Contradiction& each : comparison.contradictions) {
    names += each.substitute ? comparison.graft.scions[*each.substitute].name : "-";
  }
  return names;
}

std::string always(const std::string& condition) {
  return ": It is always the case that {" + condition + "}.";
}
std::string replied(const std::string& to, const std::string& with, const std::string& bound) {
  return " per job: If {'" + to + "'} then in response {'" + with + "'} eventually holds" + bound +
         ".";
}

TEST_CASE("a rule is covered by its meaning, however it is spelled") {
  const std::string spec =
      "const top = 70; let going = mode = 'on';\n"
      "require Top: It is always the case that {speed <= top}.\n"
      "formula Stops: always (going and brake -> not next not (mode = 'off'));\n"
      "require Slow: It is never the case that {mode = 'off' and speed > 20}.\n";
  const Comparison found =
      compared(spec, kDrive,
               {always("speed <= 70"), always("previous (brake and mode = 'on') -> mode = 'off'"),
                always("mode = 'off' -> speed <= 20"),
                always("previous (brake and mode = 'on') -> speed <= 30")});
  CHECK(words_of(found) == Texts{"the same as Top", "implied by Stops",
                                 "implied by Slow, where no value is missing",
                                 "implied by Stops and Slow, where no value is missing"});
}

TEST_CASE("a rule that says more is only tighter, and one that says something else is new") {
  const std::string spec =
      "formula Top: always (speed <= 90);\nformula Sure: always (speed < 1 or true);";
  CHECK(words_of(compared(spec, kDrive,
                          {always("speed <= 70"), always("speed >= 0"), always("mode != 'x'")})) ==
        Texts{"only tighter than Top", "new", "new"});
}

TEST_CASE("time bounds and keys count") {
  const std::string spec = "require Soon" + replied("ask", "reply", " within 8");
  const Texts words =
      words_of(compared(spec, kJobs,
                        {replied("ask", "reply", " within 7"), replied("ask", "reply", ""),
                         replied("reply", "close", " within 5")}));
  CHECK(words[0] == "only tighter than Soon");
  CHECK(words[1].starts_with("implied by Soon"));
  CHECK(words[2] == "new");
}

TEST_CASE("a contradicted requirement covers nothing, even if it implies everything") {
  const Comparison found = compared(
      "formula Absurd: always (speed < 0 and speed > 0 and brake);\n"
      "formula Low: always (speed <= 60);",
      kDrive, {always("mode != 'x'"), always("speed >= 0"), always("speed <= 70")});
  CHECK(words_of(found) == Texts{"new", "new", "new"});
  CHECK(substitutes_of(found) == "-C");
}

TEST_CASE("a substitute has other numbers, a further condition, or another value") {
  const Comparison found = compared(
      "formula Numbers: always not (mode = 'off' and speed > 10);\n"
      "formula Condition: always (brake -> speed >= 70);\n"
      "formula Value: always (mode = 'on' and brake -> next (mode = 'idle'));\n"
      "formula Weaker: always (mode = 'off');\n"
      "formula Alone: always (note = 'a');",
      kDrive,
      {always("mode = 'on' -> speed <= 70"), always("mode = 'off' -> speed <= 20"),
       always("brake = false -> speed >= 20"), always("brake and mode = 'on' -> speed >= 70"),
       always("previous (mode = 'on' and brake) -> mode = 'off'")});
  CHECK(substitutes_of(found) == "BDEE-");
}

TEST_CASE("another response to the same trigger is no substitute") {
  const Texts rules{replied("ask", "close", " within 9"), replied("ask", "reply", " within 7")};
  const std::string spec = "require Soon" + replied("ask", "reply", " within 5");
  CHECK(substitutes_of(compared(spec, kJobs, rules)) == "B");
  CHECK(substitutes_of(compared(spec, kJobs, {rules[0]})) == "-");
}

TEST_CASE("covered rules do not count towards the most, and a substitute is always compared") {
  const Comparison found = compared(
      "formula Top: always (speed <= 70);\nformula Fast: always (speed >= 5);", kDrive,
      {always("speed <= 70"), always("mode != 'x'"), always("mode != 'y'"), always("speed >= 0")},
      {.most = 1});
  REQUIRE(found.standings.size() == 3);
  CHECK(found.standings[1].candidate == 1);
  CHECK(found.standings[2].candidate == 3);
}

TEST_CASE("with no time left, only what needs no solver is decided") {
  const Comparison found =
      compared("formula Top: always (speed <= 70);", kDrive,
               {always("speed <= 70"), always("speed <= 80"), always("mode != 'x'")},
               {.budget = solver::Budget::of({})});
  CHECK(words_of(found) ==
        Texts{"the same as Top", "it may be implied, and looks like Top: the time ran out", "new"});
}

TEST_CASE("a rule that the declarations would break is left out, and the others stay") {
  const Comparison found = compared(
      "field note: string hold;\nformula Top: always (speed <= 70);", kDrive,
      {always("speed = 'fast'"), always("mode != 'x'"), always("note = 'a' -> speed = 50")});
  CHECK(found.standings[0].kind == Standing::Kind::Unfit);
  CHECK(found.standings[1].kind == Standing::Kind::Lacking);
  CHECK(found.standings[2].why == "as its declarations read the traces, the rule is violated");
}

TEST_CASE("a graft takes free names, and reads no definition for a field") {
  std::vector<Candidate> rules = candidates_of({always("x"), always("x"), always("Slow")});
  rules[2].fields = {"Slow"};
  const Graft made = graft(
      existing_of("let slow = y < 1; formula a: always slow; formula A_2: always y > 0; # no end"),
      {}, rules);
  CHECK(made.scions[0].name == "A_3");
  CHECK(made.scions[1].name == "B");
  CHECK(made.scions[2].refusal == "its definition of 'slow' hides the field 'Slow'");
  CHECK(made.joint.properties.size() == 4);
}

TEST_CASE("a graft refuses a rule whose events would come from another field") {
  const std::vector<Candidate> rules{{"A", always("'go'"), {"kind"}}};
  const Texts offered{"event kind;"};
  CHECK(graft(existing_of("event Kind;"), offered, rules).scions[0].property);
  CHECK(graft(existing_of("formula F: always 'a';"), offered, rules).scions[0].refusal ==
        "there the rule would not read the field 'kind'");
}

TEST_CASE("a graft adds the declarations that a rule needs, and none that changes a requirement") {
  const Texts offered{"time at in ms;", "event kind;", "field x: number;", "field y: number;"};
  const auto needs = [&](const std::string& spec, const std::string& body) {
    const std::vector<std::size_t> first{0};
    return graft(existing_of(spec), offered, candidates_of({body})).needs_of(first);
  };
  const std::string timed = ": If {'go'} then in response {x > y} eventually holds within 5.";
  CHECK(needs("", timed) == offered);
  CHECK(needs("", always("y > 0")) == Texts{"field y: number;"});
  CHECK(needs("time t; event e; field X; formula F: always y > 0;", timed).empty());
  CHECK(needs("formula F: always ('a' -> once[0, 3] y > 0);", timed) == Texts{"field x: number;"});
}

}  // namespace
}  // namespace vigil::against
