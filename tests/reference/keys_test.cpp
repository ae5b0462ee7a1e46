#include "vigil/reference/keys.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reference/drawing.h"
#include "support/catch.h"
#include "vigil/monitor/key_text.h"

namespace vigil::reference {
namespace {

using logic::NodeId;
using logic::Op;

struct Keyed : Drawing {
  void per(std::string_view keys, bool hold = false) {
    property.per = {.parts = {{letters(keys, hold), "key"}}};
  }
};

TEST_CASE_METHOD(Keyed, "each key's rows are a trace, and a row with no key is in none") {
  per("ab-ab-a");
  const NodeId reply = signal("..11.1.");
  CHECK(verdicts(make.eventually(reply)) == ".x..x.x");
  CHECK(verdicts(make.previous(make.constant(true))) == "xx.....");
  CHECK(judgement(reply).triggers == 5);
  CHECK(judgement(reply).keys.at(4) == "b");
  property.at = logic::Property::At::FirstRow;
  CHECK(verdicts(reply) == "xx.....");
}

TEST_CASE_METHOD(Keyed, "hold is global in a key, and per key elsewhere") {
  per("-a-b-a", true);
  CHECK(verdicts(signal("11---.", true)) == "...xxx");
  const NodeId rows = apply(Op::Count, {make.constant(true)}, logic::Timing{});
  CHECK(verdicts(apply(Op::Less, {rows, literal(2)})) == "..x.xx");
}

TEST_CASE_METHOD(Keyed, "any row's time expires a deadline") {
  per("ab---");
  CHECK(verdicts(make.eventually(make.constant(false), {ticks(0, 3)}), End::Open) == "x?...");
  CHECK(verdicts(make.time_left(ticks(4))) == ".x...");
}

TEST_CASE_METHOD(Keyed, "until completes a trace with its row, even under an open end") {
  per("aabaab");
  property.per->until = {signal(".1...."), "done"};
  CHECK(verdicts(make.eventually(signal("...1..")), End::Open) == "xx?.??");
  CHECK(verdicts(make.time_left(ticks(1))) == ".x...x");
  CHECK(verdicts(signal("1-----", true)) == "..xxxx");
}

TEST_CASE_METHOD(Keyed, "until sees only the trace that it may complete") {
  per("aaaaa");
  property.per->until = {make.previous(make.constant(true)), "second"};
  CHECK(verdicts(make.negation(make.first_row())) == "x.x.x");
}

TEST_CASE_METHOD(Keyed, "idle completes a trace once time is strictly past its end") {
  per("a-a--abc-");
  property.per->idle = ticks(0, 2);
  CHECK(verdicts(make.negation(make.first_row())) == "x....xxx.");
  CHECK(verdicts(make.eventually(make.constant(false)), End::Open) == "x.x..x??.");
  CHECK(verdicts(make.time_left(ticks(3)), End::Open) == "..x..x??.");
  CHECK(verdicts(make.time_left(ticks(2))) == ".......x.");
}

TEST_CASE_METHOD(Keyed, "keys are compared as text") {
  const Value none{};
  const NodeId spelled =
      apply(Op::Spelled, {field({"7", "07", none, none, none}), field({7, 7, 7.0, 7.5, none})});
  property.per = {.parts = {{spelled, "id"}}};
  CHECK(verdicts(make.negation(make.first_row())) == "xx.x.");
}

TEST_CASE("monitors spell a key as the reference does") {
  const std::array<Value, 4> items{"a\"", 1.5, "", Value()};
  const std::array<Value, 2> nested{Value::list(items.data(), 4), Value::record(items.data(), 2)};
  const std::vector<Value> values{"",        "a,b", "\"",    true,
                                  INT64_MIN, -0.0,  0.1,     1e18,
                                  0x1p63,    1e-7,  -0x1p63, Value::list(nested.data(), 2)};
  std::array<char, 256> buffer{};
  const auto written = [&](auto... parts) {
    KeyText text(buffer.data(), buffer.size());
    text.write(parts...);
    return std::string(text.text());
  };
  for (const Value first : values) {
    CHECK(written(first) == key_text(std::array{first}));
    for (const Value second : values) {
      CHECK(written(first, second) == key_text(std::array{first, second}));
    }
  }
}

}  // namespace
}  // namespace vigil::reference
