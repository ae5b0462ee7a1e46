#include "vigil/measure/compare.h"

#include <memory>
#include <string>

#include "support/catch.h"
#include "vigil/check/check.h"
#include "vigil/measure/render.h"
#include "vigil/measure/replay.h"

namespace vigil::measure {
namespace {

constexpr Effort kOnce{1, 0};

Candidate compiled(const std::string& text, const Pipeline& pipeline = {"plain", {}},
                   const Conditions& conditions = {}) {
  return compile(check::check_spec({"spec", text}, {.bare = true}).spec.value(), pipeline,
                 conditions);
}

std::unique_ptr<Recording> recorded(const Candidate& candidate, const std::string& text) {
  return std::make_unique<Recording>(
      *trace::open_text("trace", text, candidate.checker.plan.schema, {.batch_rows = 100}));
}

Examination examined(const std::string& spec, const std::string& text,
                     const Conditions& conditions = {}) {
  const Candidate candidate = compiled(spec, {"plain", {}}, conditions);
  return Replay(candidate, *recorded(candidate, text)).examine();
}

/// Each has an id of its own, and a request but for the last, which replies to all.
std::string requests(int rows) {
  std::string text = "time,id,event\n";
  for (int row = 0; row < rows; ++row) {
    text += std::to_string(row) + ",key" + std::to_string(row) +
            (row + 1 < rows ? ",request\n" : ",reply\n");
  }
  return text;
}

std::string disagreement(const std::string& a, const std::string& b, const std::string& text,
                         automata::Detail detail = automata::Detail::Count) {
  const Candidate first = compiled(a, {"A", {}}, {.detail = detail});
  try {
    compare({first, compiled(b, {"B", {}}, {.detail = detail})}, *recorded(first, text), kOnce);
  } catch (const Disagreement& error) {
    const std::string message = error.what();
    return message.substr(message.find(": ") + 2);
  }
  return "";
}

TEST_CASE("a recording has the same rows in batches of any size") {
  const Candidate candidate = compiled("always (x >= 0)", {"plain", {}});
  std::string text = "x\n";
  for (int row = 0; row < 1000; ++row) text += std::to_string(row) + "\n";
  for (const std::size_t size : {1, 30, 256, 5000}) {
    const Recording recording(
        *trace::open_text("trace", text, candidate.checker.plan.schema, {.batch_rows = 100}), size);
    RowNumber row = 0;
    for (const trace::Batch& batch : recording.batches()) {
      REQUIRE(batch.first == row);
      REQUIRE(batch.size == std::min<std::size_t>(size, 1000 - row));
      for (std::size_t i = 0; i < batch.size; ++i, ++row) {
        REQUIRE((batch.times[i] == row && batch.columns[0][i].integer == row));
      }
    }
    REQUIRE(row == 1000);
  }
}

TEST_CASE("a recording outlives its reader, texts and lists included") {
  std::string text;
  for (int row = 0; row < 1000; ++row) {
    text +=
        R"({"name":"n)" + std::to_string(row) + R"(","tags":["t)" + std::to_string(row) + "\"]}\n";
  }
  for (const auto target : {passes::Target::Batches, passes::Target::Rows}) {
    const Outcome outcome = examined(R"(always not (name == "n250" or tags[0] == "t750"))", text,
                                     {.context = {.target = target}})
                                .outcomes.at(0);
    CHECK(outcome.closed.count == 2);
    CHECK(outcome.closed.first == 250);
  }
}

TEST_CASE("an outcome tells both ends") {
  const Outcome outcome =
      examined("always (p -> eventually[0, 2] s)", "time,p,s\n0,no,no\n1,yes,no\n5,yes,no\n")
          .outcomes.at(0);
  CHECK(outcome.closed.count == 2);
  CHECK(outcome.open.count == 1);
  CHECK(outcome.open.first == 1);
  CHECK(outcome.pending == 1);
  CHECK(outcome.triggers == 2);
}

TEST_CASE("state bytes follow what is remembered") {
  const auto growth = [](const std::string& spec) {
    return examined(spec, requests(4000)).state_bytes - examined(spec, requests(200)).state_bytes;
  };
  const std::string response = R"(always ("request" -> eventually[0, 9000] "reply"))";
  CHECK(growth(R"(always ("reply" -> once "request"))") == 0);
  CHECK(growth(response) >= 3800 * sizeof(Ticks));
  CHECK(growth("per id: " + response) >= 3800 * (sizeof(Ticks) + sizeof("key1000")));
  CHECK(growth("after each request a, absence_of reply b where contains(a.id, b.id)") >=
        3800 * sizeof(Value));
}

TEST_CASE("state bytes are the peak, and not what is left at the end") {
  const std::string kept = "always (note != prev(note) or note != \"\")";
  std::string text = "note\n";
  for (int row = 0; row < 300; ++row) text += std::string(row < 150 ? 5000 : 1, 'x') + "\n";
  CHECK(examined(kept, text).state_bytes >= 5000);
}

TEST_CASE("code bytes grow with the specification") {
  const std::string one = "formula A: always (x > 1 -> once[0, 5] x < 0);";
  const std::string two = one + "formula B: always (x > 2 -> eventually[0, 5] x < 1);";
  const std::size_t bytes = examined(one, "x\n1\n").code_bytes;
  CHECK(bytes > 16);
  CHECK(examined(two, "x\n1\n").code_bytes > bytes + 16);
}

TEST_CASE("pipelines that disagree are refused") {
  using automata::Detail;
  const std::string text = "x\n1\n2\n3\n4\n";
  CHECK(disagreement("always x < 3", "always x <= 2", text).empty());
  CHECK(disagreement("always x < 3", "always x < 9", text) ==
        "its first violation is row 2 and none");
  CHECK(disagreement("always x < 3", "always x != 3", text) == "its violations number 2 and 1");
  CHECK(disagreement("always x < 3", "always x != 3", text, Detail::First).empty());
  CHECK(disagreement("always x in [2, 3]", "always x in [2, 4]", text).empty());
  CHECK(disagreement("always x in [2, 3]", "always x in [2, 4]", text, Detail::Each) ==
        "its violations are on other rows");
  CHECK(disagreement("always (x > 1 -> x > 0)", "always (x > 2 -> x > 0)", text) ==
        "its triggers number 3 and 2");
  CHECK(disagreement("always (x > 3 -> x > 4)", "always (x > 3 -> next x > 4)", text) ==
        "with an open end its first violation is row 3 and none");
  CHECK(disagreement("always (x > 3 -> x > 0)", "always (x > 3 -> always x > 0)", text) ==
        "with an open end its pending obligations number 0 and 1");
}

TEST_CASE("a pass that changes a verdict is caught") {
  const auto drop_stages = [](automata::Module& module, passes::Context& /*context*/) {
    module.networks.at(0).stages.clear();
  };
  const Candidate plain = compiled("always x < 3");
  const Candidate wrong = compiled("always x < 3", {"wrong", {{"drop", "", drop_stages}}});
  CHECK_THROWS_WITH(compare({plain, wrong}, *recorded(plain, "x\n1\n5\n"), kOnce),
                    "the pipelines plain and wrong disagree on property 'Property': its first "
                    "violation is row 1 and none");
}

TEST_CASE("a pipeline's name stays text in CSV") {
  const Comparison comparison{10, 1, 0, {{"O2,-fuse", 2, 0.5, 8, 100, 0.001}, {"=a\"b", 3}}};
  CHECK(as_csv(comparison) ==
        "pipeline,rows,ns_per_row,ratio,noise,state_bytes,code_bytes,compile_ms\n"
        "\"O2,-fuse\",10,2.0000,1.0000,0.5000,8,100,1.00\n"
        "\"'=a\"\"b\",10,3.0000,1.5000,0.0000,0,0,0.00\n");
}

TEST_CASE("contestants take turns") {
  std::string order;
  time_in_turns({[&] { order += order.ends_with('a') ? "" : "a"; },
                 [&] { order += order.ends_with('b') ? "" : "b"; }},
                {3, 0});
  CHECK(order == "ababab");
}

}  // namespace
}  // namespace vigil::measure
