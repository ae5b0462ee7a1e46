// Holds the fast paths to the general ones, on every instruction set that this CPU has.
#include <hwy/targets.h>

#include <cstdlib>
#include <random>

#include "support/catch.h"
#include "trace/dressed_table.h"
#include "trace/random_trace.h"
#include "trace/reading.h"
#include "vigil/trace/printable.h"

namespace vigil::trace::test {
namespace {

/// VIGIL_TRACE_ROUNDS multiplies the number of traces, for a longer search.

/// Gives the general path's reading.
Reading check_agreement(std::uint32_t seed, const RandomTrace& trace, bool skips = false) {
  const std::size_t batch_rows = seed % 3 == 0 ? 1 + seed % 70 : 2048;
  const std::size_t piece = seed % 4 == 0 ? 1 + seed % 301 : 0;
  CAPTURE(seed, printable(trace.text.substr(0, 2000)));
  const Reading general =
      read(trace.text, trace.schema,
           {.batch_rows = batch_rows, .fast_path = false, .skips_bad_rows = skips}, piece);
  hwy::SetSupportedTargetsForTest(0);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const Reading fast =
        read(trace.text, trace.schema, {.batch_rows = batch_rows, .skips_bad_rows = skips}, piece);
    hwy::SetSupportedTargetsForTest(0);
    CAPTURE(hwy::TargetName(target));
    REQUIRE(fast.error == general.error);
    REQUIRE(fast.values == general.values);
    REQUIRE(fast.lines == general.lines);
    REQUIRE(fast.times == general.times);
    REQUIRE(fast.seen == general.seen);
    REQUIRE(fast.notices == general.notices);
  }
  return general;
}

TEST_CASE("The fast and general paths agree on valid traces, wherever the borders fall") {
  for (std::uint32_t seed = 0; seed < seeds(300); ++seed) {
    const std::size_t rows = seed < 10 ? 3000 : 1 + seed % 61;
    const RandomTrace trace = random_trace(seed, rows, false);
    const Reading reading = check_agreement(seed, trace);
    CAPTURE(seed, reading.error);
    REQUIRE(reading.error.empty());
    REQUIRE(reading.lines.size() == rows);
    REQUIRE(reading.values == read(trace.text, trace.schema).values);
  }
}

TEST_CASE("The fast and general paths agree on damaged traces") {
  std::uint32_t errors = 0;
  for (std::uint32_t seed = 0; seed < seeds(2000); ++seed) {
    if (!check_agreement(seed, random_trace(seed, 2 + seed % 7, true)).error.empty()) ++errors;
  }
  CHECK(errors > seeds(2000) / 4);
  CHECK(errors < seeds(2000));
}

TEST_CASE("The fast and general paths pass over the same bad rows") {
  std::uint32_t skips = 0;
  for (std::uint32_t seed = 0; seed < seeds(1000); ++seed) {
    const Reading reading = check_agreement(seed, random_trace(seed, 4 + seed % 7, true), true);
    if (reading.notices.find("skipped") != std::string::npos) ++skips;
  }
  CHECK(skips > seeds(1000) / 8);
}

TEST_CASE("A table in any dialect gives its own values or an error, however it is read") {
  std::uint32_t errors = 0;
  for (std::uint32_t seed = 0; seed < seeds(1500); ++seed) {
    const DressedTable table = dressed_table(seed, seed < 20 ? 700 : 1 + seed % 23);
    const Reading clean = read(table.clean, table.dressed.schema);
    const Reading reading = check_agreement(seed, table.dressed);
    const Reading whole = read(table.dressed.text, table.dressed.schema);
    CAPTURE(seed, printable(table.dressed.text.substr(0, 2000)), reading.error);
    REQUIRE(clean.error.empty());
    REQUIRE(reading.error == whole.error);
    REQUIRE(reading.values == whole.values);
    if (reading.error.empty()) {
      REQUIRE(reading.values == clean.values);
      REQUIRE(reading.times == clean.times);
    } else {
      REQUIRE(reading.error.find("--decimal") != std::string::npos);
      ++errors;
    }
  }
  CHECK(errors < seeds(1500) / 10);
}

TEST_CASE("The fast and general paths agree where long runs of rows share a layout") {
  std::uint32_t errors = 0;
  for (std::uint32_t seed = 0; seed < seeds(600); ++seed) {
    const RandomTrace trace = random_trace(seed, 20 + seed % 151, seed % 7 != 0, 20);
    if (!check_agreement(seed, trace).error.empty()) ++errors;
  }
  CHECK(errors > seeds(600) / 4);
  CHECK(errors < seeds(600));
}

TEST_CASE("The fast and general paths agree on a line that breaks a settled layout") {
  Schema schema;
  schema.fields = {{"a.b", FieldType::Any, true}, {"c", FieldType::Any, true}};
  const std::string usual = R"({"a":{"z":0},"a.b":1,"u":2,"c":"x"})"
                            "\n";
  for (const char* const line :
       {R"({"a":{"b":5},"a.b":1,"u":2,"c":"x"})", R"({"a":{"z":0},"a.b":1,"u":2,"c":"x","c":1})",
        R"({"a":{"z":0},"a.b":01,"u":2,"c":"x"})", R"({"a":{"z":0},"a.b":1,"u":2.,"c":"x"})",
        R"({"a":{"z":0},"a.b":"s","u":null,"c":3})", R"({"a":{"z":0},"a.b":1,"u":2,"c":"x"}})",
        R"({"a":{"z":0},"a.b":1,"u":2,"c":"x)", R"({"a":{"z":0},"a.b":1,"new":2})", "{}", ""}) {
    for (std::size_t before = 1; before < 40; ++before) {
      RandomTrace trace{schema};
      for (std::size_t row = 0; row < 50; ++row) {
        trace.text += row == before ? std::string(line) + "\n" : usual;
      }
      REQUIRE(check_agreement(1, trace).lines.size() >= before);
    }
  }
}

/// Of up to `longest` digits, and now and then with a sign, a point or a stray character.
std::string near_number(std::mt19937& random, std::size_t longest) {
  std::string text(1 + random() % longest, '0');
  for (char& c : text) c = "01234567890099"[random() % 14];
  if (random() % 3 == 0) text[random() % text.size()] = '.';
  if (random() % 4 == 0) text[0] = '-';
  if (random() % 6 == 0) text[random() % text.size()] = ".-+e/: \xb0"[random() % 8];
  return text;
}

TEST_CASE("The fast and general paths agree on numbers and near misses in every lane") {
  using enum FieldType;
  for (std::uint32_t seed = 0; seed < seeds(4000); ++seed) {
    std::mt19937 random(seed);
    RandomTrace trace;
    trace.schema.fields = {{"x", std::array{Number, Int, Float, Any}[random() % 4]}};
    if (random() % 4 == 0) {
      trace.schema.fields[0].least = -999;
      trace.schema.fields[0].most = 99'999;
    }
    trace.text = "x,u\n";
    for (std::size_t row = random() % 70; row != 0; --row) trace.text += "7,1\n";
    const std::size_t longest = random() % 2 == 0 ? 8 : 18;
    for (int row = 0; row < 6; ++row) trace.text += near_number(random, longest) + ",1\n";
    check_agreement(1, trace);
  }
}

TEST_CASE("The fast and general paths agree on a whole clock that leaps or steps back") {
  for (const char* const odd : {"1099", "-5", "1100.5", "4611686019427", "9999999999999999", ""}) {
    for (int at = 1; at < 140; ++at) {
      RandomTrace trace;
      trace.schema.clock.needed = true;
      trace.text = "time_ms,u\n";
      for (int row = 0; row < 140; ++row)
        trace.text += (row == at ? odd : "1100") + std::string(",1\n");
      const Reading reading = check_agreement(1, trace);
      REQUIRE(std::ssize(reading.lines) >= at);
    }
  }
}

}  // namespace
}  // namespace vigil::trace::test
