#include "vigil/refine/search.h"

#include <cctype>
#include <random>
#include <string>
#include <vector>

#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/run/check_trace.h"

namespace vigil::refine {
namespace {

/// A specification with the const `K`, and the texts of its traces.
struct SearchCase {
  std::string spec;
  std::vector<std::string> traces;
  Goal goal = {};
  std::size_t batch_rows = 2048;
  check::Options options = {};
};

Answer answer_to(const SearchCase& given) {
  const Source source{"spec.vigil", given.spec};
  const check::Result checked = check::check_spec(source, given.options);
  if (!checked.spec) throw Unsearchable(checked.diagnostics.back().message);
  std::vector<TraceSource> sources;
  sources.reserve(given.traces.size());
  for (const std::string& text : given.traces) {
    sources.push_back({"trace", [&](const auto& schema, const auto& options) {
                         return trace::open_text("trace", text, schema, options);
                       }});
  }
  const Corpus corpus(*checked.spec, sources, {.batch_rows = given.batch_rows});
  return search({source, given.options, "K", given.goal}, corpus);
}

/// Such as `(,3) fails [3,) holds`, with a `?` for what was only sampled.
std::string ranges_text(const Answer& answer) {
  std::string text;
  for (const Range& range : answer.ranges) {
    text += text.empty() ? "" : " ";
    text += range.from ? (range.from->closed ? "[" : "(") + range.from->digits : "(";
    text += range.to ? "," + range.to->digits + (range.to->closed ? "]" : ")") : ",)";
    text += range.vacuous ? " vacuous" : range.holds ? " holds" : " fails";
    text += range.proved ? "" : "?";
  }
  return text;
}

std::string searched(const std::string& spec, const std::string& trace, const Goal& goal = {}) {
  return ranges_text(answer_to({spec, {trace}, goal}));
}

struct ReferenceSays {
  bool holds = true;
  bool vacuous = false;
};

/// Nothing if the const may not take the value.
std::optional<ReferenceSays> reference_says(const SearchCase& given, const std::string& digits) {
  check::Result checked =
      check::check_spec({"spec.vigil", given.spec}, {.settings = {{"K", digits}}});
  if (!checked.spec) return std::nullopt;
  const auto checker =
      pipeline::compile(std::move(*checked.spec), {.engine = pipeline::EngineKind::Reference});
  const bool pools = given.goal.share && !checker.plan.properties[0].probability;
  ReferenceSays says;
  Obligations total;
  for (const std::string& text : given.traces) {
    const auto open = [&] { return trace::open_text("trace", text, checker.plan.schema, {}); };
    const run::PropertyResult result =
        run::check_trace(checker.plan, checker.engine, "trace", open, given.goal.end, {.show = 0})
            .properties[0];
    says.holds = says.holds && result.verdict != Verdict::Violated;
    total = {total.violations + result.violations, total.pending + result.pending,
             total.triggers + result.triggers};
  }
  if (pools) {
    says.holds = total.violations == 0 ||
                 total.held() * ShareBound::kOne >= *given.goal.share * total.decided();
  }
  says.vacuous = says.holds && total.triggers == 0;
  return says;
}

const Range* range_with(const Answer& answer, const std::string& digits) {
  const long double x = std::stold(digits);
  const auto admits = [&](const std::optional<Edge>& edge, int side) {
    if (!edge) return true;
    const long double at = std::strtold(edge->digits.c_str(), nullptr);
    return x == at ? edge->closed : (x - at) * side > 0;
  };
  for (const Range& range : answer.ranges) {
    if (admits(range.from, 1) && admits(range.to, -1)) return &range;
  }
  return nullptr;
}

void require_reference_to_agree(const SearchCase& given, const Answer& answer,
                                std::vector<std::string> values) {
  INFO(ranges_text(answer));
  if (!answer.ranges[0].proved) values.clear();
  for (const Range& range : answer.ranges) {
    if (range.to) values.push_back(range.to->digits);
    if (range.holds) values.push_back(range.value);
    if (range.holds) CHECK(range_with(answer, range.value) == &range);
  }
  for (const std::string& digits : values) {
    INFO("K = " << digits);
    const std::optional<ReferenceSays> says = reference_says(given, digits);
    const Range* const range = range_with(answer, digits);
    if (!says) continue;
    CHECK(range != nullptr);
    if (range == nullptr) continue;
    CHECK(range->holds == says->holds);
    CHECK(range->vacuous == says->vacuous);
    if (range->holds != says->holds || range->vacuous != says->vacuous) return;
  }
}

/// Puts `K` in the place of one number, and now and then of others that equal it.
std::string with_const(std::string text, std::mt19937& dice) {
  std::vector<std::pair<std::size_t, std::size_t>> numbers;
  for (std::size_t i = text.find(':'); i < text.size(); ++i) {
    const std::size_t end = text.find_first_not_of("0123456789.", i);
    if (std::isdigit(text[i]) == 0 || std::isalnum(text[i - 1]) != 0) continue;
    numbers.emplace_back(i, (text[end - 1] == '.' ? end - 1 : end) - i);
    i = end;
  }
  if (numbers.empty()) return {};
  const std::size_t chosen = dice() % numbers.size();
  const std::string digits = text.substr(numbers[chosen].first, numbers[chosen].second);
  for (std::size_t i = numbers.size(); i-- > 0;) {
    const auto [at, size] = numbers[i];
    if (i == chosen || (text.substr(at, size) == digits && dice() % 2 == 0))
      text.replace(at, size, "K");
  }
  return "const K = " + digits + ";\n" + text;
}

TEST_CASE("ranges agree with the reference evaluator on random specifications", "[search]") {
  const std::uint64_t seeds = testing::seeds(100);
  std::uint64_t monotone = 0;
  std::uint64_t changing = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    std::mt19937 dice(seed);
    const testing::SpecOptions shape{
        .properties = 1, .depth = 1 + static_cast<int>(dice() % 2), .keys = dice() % 4 == 0};
    const std::array writers{testing::random_sentences, testing::random_formulas,
                             testing::random_sentences, testing::random_claims,
                             testing::random_streaming_claims};
    const std::size_t kind = seed % writers.size();
    SearchCase given{with_const(writers[kind](seed, shape), dice), {}};
    for (std::uint64_t i = 0, count = 1 + dice() % 2; i < count; ++i) {
      const auto write = kind < 3 ? testing::random_signals : testing::random_events;
      given.traces.push_back(write(2 * seed + i, {.rows = 20}));
    }
    given.goal.end = dice() % 3 == 0 ? End::Open : End::Closed;
    if (dice() % 4 == 0) given.goal.share = 750'000'000;
    given.batch_rows = dice() % 2 == 0 ? 1 : 2048;
    if (!check::check_spec({"spec.vigil", given.spec}).spec) continue;
    INFO("seed " << seed << (given.goal.share ? ", share" : "")
                 << (given.goal.end == End::Open ? ", open\n" : "\n") << given.spec);
    Answer answer;
    try {
      answer = answer_to(given);
    } catch (const Unsearchable& refusal) {
      const std::string why = refusal.what();
      INFO(why);
      CHECK((why.starts_with("no property uses") || why.starts_with("the const picks")));
      continue;
    } catch (const trace::Error&) {
      continue;  // A bound with a unit does not suit this clock.
    }
    require_reference_to_agree(
        given, answer, {"-1", "0", "0.1", "0.25", "0.5", "0.9", "1",  "1.5", "2",  "2.5", "3",
                        "4",  "5", "6",   "8",    "11",  "15",  "20", "40",  "75", "1000"});
    monotone += answer.direction != Direction::Unknown ? 1 : 0;
    changing += answer.ranges.size() > 1 ? 1 : 0;
  }
  CHECK(monotone > seeds / 8);
  CHECK(changing > seeds / 10);
}

TEST_CASE("ranges agree with the reference evaluator wherever a threshold stands", "[search]") {
  const std::vector<std::string> bodies{
      "formula P: always (x < K);",
      "formula P: always (x - K <= prev(x));",
      "formula P: always (x * 2 < K * y + 1);",
      "formula P: always (x < K * (y - 2));",
      "formula P: always (abs(x - K) < 5);",
      "formula P: always (x > K <-> y > 2);",
      "formula P: always (x != K);",
      "formula P: always (not has(x) or (x < K + 6 and x > K - 4));",
      "formula P: always (y = 4 -> always[0, 1] not (abs(K - x) > 3));",
      "formula P: always (y = 4 -> eventually[0, 3] abs(K - x) < 3);",
      "formula P: always (y = 4 -> abs(K - x) < 1 or abs(K - y) < 1);",
      "formula P: eventually (x = K);",
      "require P: After {y = 1} until {y = 4}, once {x > K} it remains so for at most 1.",
      "formula P: always (sum[0, K](y) < 12);",
      "formula P: always (sum[0, K](y - 2) < 3);",
      "formula P: always (max[1, K](x) < 7);",
      "formula P: always (count[0, 4](x > K) <= 2);",
      "formula P: always (avg[0, 3](x) < K);",
      "formula P per y: always (x > K -> eventually[0, K] x < 4);",
      "require P: After {x > K}, it is always the case that {y < 4} holds.",
      "require P: After {x > K}, if {y = 4} then it must be the case that {y = 1} has occurred.",
      "require P: After {y = 1} until {x > K}, it is never the case that {y = 4} holds.",
      "require P: Between {x > K} and {y = 1}, {y = 4} eventually holds.",
      "require P: Before {x > K}, {y = 4} eventually holds.",
      "require P: Globally, {x > K} holds at most 3 times.",
      "require P: Globally, {x > K} holds on at most K rows.",
      "require P: once {x > K} becomes satisfied it remains so for less than 3.",
      "require P: if {x > K} then in response {y = 1} eventually holds within 3.",
      "require P: it is always the case that {x < K} holds with a probability at most 60%.",
      "require P: it is always the case that {x < 5} holds with a probability at least K%."};
  for (std::uint64_t seed = 0; seed < testing::seeds(2 * bodies.size()); ++seed) {
    std::mt19937 dice(seed);
    std::string rows = "time,x,y\n";
    for (int row = 0; row < 30; ++row) {
      const std::string x =
          dice() % 9 == 0 ? "" : std::to_string(static_cast<double>(dice() % 17) / 2);
      rows += std::to_string(row) + "," + x + "," + std::to_string(1 + dice() % 4) + "\n";
    }
    SearchCase given{"const K = 3;\n" + bodies[seed % bodies.size()], {rows}};
    given.goal.end = dice() % 3 == 0 ? End::Open : End::Closed;
    if (dice() % 3 == 0) given.goal.share = 800'000'000;
    given.batch_rows = 1;
    INFO("seed " << seed << "\n" << given.spec);
    std::vector<std::string> values{"-1", "12", "30", "60"};
    for (int i = 0; i < 18; ++i) values.push_back(std::to_string(i / 2) + (i % 2 == 0 ? "" : ".5"));
    require_reference_to_agree(given, answer_to(given), values);
  }
}

TEST_CASE("a boundary is the data's own value, with its strictness", "[search]") {
  const auto below = [](const std::string& test, const std::string& cells) {
    return searched("const K = 1; formula P: always (" + test + ");", "x\n" + cells + "\n");
  };
  CHECK(below("x < K", "3\n150") == "(,150] fails (150,) holds");
  CHECK(below("x <= K", "3\n150") == "(,150) fails [150,) holds");
  CHECK(below("K < x", "-0.25\n7") == "(,-0.25) holds [-0.25,) fails");
  CHECK(below("x <= K", "0.30000000000000004") ==
        "(,0.30000000000000004) fails [0.30000000000000004,) holds");
  CHECK(below("x < K", "9007199254740993\n9007199254740992.0") ==
        "(,9007199254740993] fails (9007199254740993,) holds");
  CHECK(below("x >= K", "-9223372036854775808") ==
        "(,-9223372036854775808] holds (-9223372036854775808,) fails");
  CHECK(below("x <= K", "1e300") == "(,1e+300) fails [1e+300,) holds");
  CHECK(below("x < 2 * K", "151") == "(,75.5] fails (75.5,) holds");
  CHECK(below("x < K", "1\nNA") == "(,) fails");
  CHECK(below("x < K or true", "1") == "(,) holds");
  CHECK(below("x != K", "2.5") == "(,2.5) holds [2.5,2.5] fails (2.5,) holds");
  CHECK(answer_to({"const K = 1; formula P: always (x < K);", {"x\n0.25\n"}}).ranges[1].value ==
        "0.26");
}

TEST_CASE("one range is proved where each row allows one", "[search]") {
  const auto ranges = [](const std::string& formula) {
    return searched("const K = 1; formula P: " + formula + ";", "x\n10\n17.5\n30\n");
  };
  CHECK(ranges("always (abs(x - K) < 12)") == "(,18] fails (18,22) holds [22,) fails");
  CHECK(ranges("always (abs(x - K) <= 10.5)") == "(,19.5) fails [19.5,20.5] holds (20.5,) fails");
  CHECK(ranges("always (x <= K); formula Q: always (K < 4 * x)") ==
        "(,30) fails [30,40) holds [40,) fails");
  CHECK(ranges("always (abs(x - 4 - K) < 10.5)") ==
        "(,15.5] fails (15.5,16.5) holds [16.5,) fails");
  CHECK(ranges("always (abs(x - K) < 1)") == "(,) fails?");
  CHECK(ranges("eventually (abs(x - K) < 1)").ends_with('?'));
  CHECK(ranges("always (abs(x - K) > 1)").ends_with('?'));
}

TEST_CASE("a limit on how long a run lasts is monotone in its condition", "[search]") {
  const auto direction = [](const std::string& length) {
    const std::string spec = "const K = 1; require P: once {x > K} it remains so for " + length;
    return answer_to({spec, {"x\n1\n5\n3\n0\n"}}).direction;
  };
  CHECK(direction("at most 1.") == Direction::Rising);
  CHECK(direction("less than 2.") == Direction::Rising);
  CHECK(direction("at least 2.") == Direction::Unknown);
}

TEST_CASE("samples of an equality lie between the data's values too", "[search]") {
  std::string rows = "x\n";
  for (int row = 0; row < 400; ++row) rows += std::to_string(row) + "\n";
  const Answer answer = answer_to({"const K = 9; formula P: always x + 0 != K;", {rows}});
  REQUIRE(!answer.ranges[0].proved);
  CHECK(ranges_text(answer).find("[9,9] fails? (9,10) holds?") != std::string::npos);
}

TEST_CASE("the value past a strict boundary is as fine as the one written", "[search]") {
  const auto offered = [](const std::string& now) {
    return answer_to({"const K = " + now + "; formula P: always x < K;", {"x\n1\n"}})
        .ranges[1]
        .value;
  };
  CHECK(offered("0") == "2");
  CHECK(offered("0.9") == "1.1");
  CHECK(offered("0.95") == "1.01");
}

TEST_CASE("an integer past 2^53 in a sum is not taken to be monotone", "[search]") {
  const std::string spec = "const K = 1; formula P: always (y <= x + K);";
  CHECK(answer_to({spec, {"x,y\n1,3\n"}}).direction == Direction::Rising);
  CHECK(answer_to({spec, {"x,y\n9007199254740993,3\n"}}).direction == Direction::Unknown);
}

TEST_CASE("a const beside an f32 is rounded as a check would", "[search]") {
  const SearchCase given{"field x: f32; const K = 0.05; formula P: always (x <= K);", {"x\n0.1\n"}};
  const Answer answer = answer_to(given);
  require_reference_to_agree(given, answer, {"0.09999", "0.1"});
  CHECK(answer.ranges.back().value == "0.1");
}

TEST_CASE("a bound is in its own unit, over traces with different clocks", "[search]") {
  const SearchCase given{"const K = 1s; formula P per id: always (a -> eventually[0, K] b);",
                         {"time_ms,id,a,b\n0,u,1,0\n250,u,0,1\n",
                          "t [s],id,a,b\n0.1,u,0,0\n0.1,v,1,0\n0.2,u,0,1\n1.4,v,0,1\n"}};
  const Answer answer = answer_to(given);
  REQUIRE(ranges_text(answer) == "[0,1.3) fails [1.3,) holds");
  const ForcingRow row = answer.ranges[1].from.value_or(Edge{}).forced_by.value_or(ForcingRow{});
  CHECK(row.trace == 1);
  CHECK(row.key == "v");
  CHECK(row.at.line == 3);
  CHECK(row.decider.value_or(ForcingRow::Place{}).time == "1.4");
  CHECK(searched("const K = 9; formula P: always (a -> eventually(2, K) b);",
                 "time,a,b\n0,1,0\n5,0,1\n") == "(2,5] fails (5,) holds");
}

TEST_CASE("what is pending is not violated, and what is never triggered is vacuous", "[search]") {
  const std::string deadline = "const K = 1; formula P: always (a -> eventually[0, K] b);";
  const std::string unanswered = "time,a,b\n0,1,0\n7,0,0\n";
  CHECK(searched(deadline, unanswered) == "[0,) fails");
  CHECK(searched(deadline, unanswered, {End::Open}) == "[0,7) fails [7,) holds");
  CHECK(searched("const K = 1; formula P: always (x > K -> b);", "x,b\n4,0\n9,1\n") ==
        "(,4) fails [4,9) holds [9,) vacuous");
}

TEST_CASE("a property that ignores the const masks nothing, and --where is heeded", "[search]") {
  SearchCase given{"const K = 1; formula Other: always x < 0; formula P: always x <= K;",
                   {"x,y\n9,0\n4,1\n2,1\n"}};
  given.options.where = "y = 1";
  const Answer answer = answer_to(given);
  REQUIRE(ranges_text(answer) == "(,4) fails [4,) holds");
  CHECK(answer.ranges[1].from.value_or(Edge{}).forced_by.value_or(ForcingRow{}).at.row == 1);
  REQUIRE(answer.others.size() == 1);
  CHECK(answer.others[0].violations == 2);
  given.options.where = "y = K";
  CHECK_THROWS_AS(answer_to(given), Unsearchable);
}

TEST_CASE("on a long trace that drifts, few values are tried on the whole", "[search]") {
  std::string rows = "x\n";
  for (int row = 0; row < 120'000; ++row) rows += std::to_string(row) + ".25\n";
  SearchCase given{"const K = 1; formula P: always x <= K;", {rows}, {}, 256};
  const Answer all = answer_to(given);
  CHECK(ranges_text(all) == "(,119999.25) fails [119999.25,) holds");
  CHECK(all.runs <= 3);
  CHECK(all.compilations == 1);
  given.goal.share = 990'000'000;
  const Answer most = answer_to(given);
  REQUIRE(ranges_text(most) == "(,118799.25) fails [118799.25,) holds");
  CHECK(most.ranges[1].from.value_or(Edge{}).forced_by.value_or(ForcingRow{}).at.row == 118'799);
  CHECK(most.runs <= 9);
}

}  // namespace
}  // namespace vigil::refine
