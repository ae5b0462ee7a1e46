// Holds word code to the reference evaluator where it has paths of its own: in the sieves, and on
// long runs of rows that it skips.
#include <array>
#include <random>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/seeds.h"

namespace vigil::testing {
namespace {

void require_as_reference(const std::string& text, const std::vector<std::string>& traces) {
  INFO(text);
  const logic::Spec spec = spec_of(text);
  const auto jit = pipeline::compile(spec, {.input_bytes = 0});
  const auto reference = pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference});
  for (const std::string& trace : traces) {
    INFO(trace);
    const run::TraceResult want = check_text(reference, trace);
    REQUIRE(want.error.value_or("").empty());
    for (const std::size_t batch_rows : {40, 100, 2048}) {
      const run::TraceResult got = check_text(jit, trace, End::Closed, {.batch_rows = batch_rows});
      for (std::size_t i = 0; i < spec.properties.size(); ++i) {
        INFO(spec.properties[i].name << ", in batches of " << batch_rows);
        const run::PropertyResult& a = got.properties[i];
        const run::PropertyResult& b = want.properties[i];
        REQUIRE(a.violations == b.violations);
        REQUIRE(a.triggers == b.triggers);
        if (b.first) REQUIRE(a.first->at.row == b.first->at.row);
      }
    }
  }
}

/// Each comparison of `x` with each literal, either way round, on rows that draw `x` from `values`.
void require_comparisons(const std::vector<std::string>& operators,
                         const std::vector<std::string>& literals,
                         const std::vector<std::string>& values, std::string spec = "") {
  int count = 0;
  const auto add = [&](const std::string& condition) {
    spec += "formula P" + std::to_string(count++) + ": always (" + condition + ");\n";
  };
  add("has(x)");
  for (const std::string& literal : literals) {
    for (const std::string& op : operators) {
      add(count % 2 == 0 ? "x " + op + " " + literal : literal + " " + op + " x");
    }
  }
  std::mt19937 random(1);
  std::string trace;
  for (int row = 0; row < 333; ++row)
    trace += "{\"x\": " + values[random() % values.size()] + "}\n";
  require_as_reference(spec, {trace});
}

}  // namespace

TEST_CASE("sieves compare integers and floats exactly, however large") {
  require_comparisons(
      {"=", "!=", "<", "<=", ">", ">=", "="},
      {"0", "2", "2.5", "9007199254740993", "9007199254740992.0", "9223372036854775807", "1e30"},
      {"null", "0", "-0.0", "1", "2", "2.0", "2.5", "3", "-2", "-2.5", "9007199254740992",
       "9007199254740993", "9007199254740994.0", "9007199254740992.0", "9223372036854775807",
       "-9223372036854775808", "9223372036854775808.0", "1e30", "1e300"});
}

TEST_CASE("sieves tell apart texts of each size that differ in any one place") {
  const std::string letters = "abcdefghijklmnopqrstu";
  std::vector<std::string> literals;
  std::vector<std::string> values{"null"};
  for (const std::size_t size : {1, 2, 3, 4, 7, 8, 9, 16, 17, 21}) {
    const std::string text = letters.substr(0, size);
    literals.push_back('"' + text + '"');
    values.insert(values.end(), 2, literals.back());
    for (const std::size_t place : {std::size_t{0}, size / 2, size - 1}) {
      values.push_back('"' + std::string(text).replace(place, 1, "_") + '"');
    }
  }
  require_comparisons({"=", "!=", "<", ">="}, literals, values);
}

TEST_CASE("word code skips long runs of rows, and reads dense ones") {
  const std::string spec = R"(
    formula Latch: always (r -> (p since q));
    formula Previous: always (r -> previous (p or previous q));
    formula Recent: always (once[0, 9] p);
    formula Old: always (not (not q since[7, inf) p));
    formula Between: always (r -> (not p since[3, 40] q));
    formula Soon: always (p -> eventually[2, 30] q);
    formula Lasts: always (q -> always[0, 70] not r);
    formula Ever: always (p -> (not r until q));
    formula Gathered: always (p != q -> once[1, 5] r);
    require Absent: Between {q} and {r}, it is never the case that {p} holds.
    require Answered: After {q} until {r}, if {p} then in response {not p} eventually holds within 6.
  )";
  std::vector<std::string> traces;
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    std::mt19937_64 random(seed);
    std::string& trace = traces.emplace_back("time,p,q,r\n");
    std::array<std::uint64_t, 3> rates{};
    for (std::uint64_t row = 0, time = 0; row < 500; ++row) {
      for (std::uint64_t& rate : rates) {
        if (row == 0 || random() % 150 == 0)
          rate = std::array{0, 1, 3, 10, 50, 97, 100}[random() % 7];
      }
      time += seed % 2 == 0 ? 1 : random() % 3;
      trace += std::to_string(time);
      for (const std::uint64_t rate : rates) trace += random() % 100 < rate ? ",true" : ",false";
      trace += '\n';
    }
  }
  require_as_reference(spec, traces);
}

}  // namespace vigil::testing
