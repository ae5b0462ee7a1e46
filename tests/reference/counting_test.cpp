#include <cfloat>
#include <cmath>
#include <cstdint>
#include <vector>

#include "reference/drawing.h"
#include "support/catch.h"
#include "vigil/reference/windows.h"

namespace vigil::reference {
namespace {

using logic::NodeId;
using logic::Op;
using Numbers = std::vector<Value>;

struct Counting : Drawing {
  NodeId at_most(NodeId a, bool runs, std::int64_t most) {
    return make.negation(
        make.excess(a, runs, most, make.first_row(), make.constant(true), property.window));
  }

  /// Whether the window has these values, row by row.
  bool gives(Op op, NodeId operand, logic::IntervalId ages, const Numbers& values) {
    const NodeId window = apply(op, {operand}, logic::Timing{ages});
    const NodeId same =
        apply(Op::Equal, {apply(Op::List, {window}), apply(Op::List, {field(values)})});
    return judgement(same).violations.empty();
  }
};

TEST_CASE_METHOD(Counting, "runs or rows beyond the n-th are blamed") {
  const NodeId p = signal("11.1.11.");
  CHECK(verdicts(at_most(p, true, 0)) == "x..x.x..");
  CHECK(verdicts(at_most(p, true, 2)) == ".....x..");
  CHECK(verdicts(at_most(p, false, 2)) == "...x.xx.");
}

TEST_CASE_METHOD(Counting, "a run that is under way counts where the window or stretch begins") {
  const NodeId p = signal("111.1.1.");
  property.window = ticks(1, 4);
  CHECK(verdicts(at_most(p, true, 0)) == ".x..x...");
  CHECK(verdicts(at_most(p, true, 1)) == "....x...");
  property.window = logic::kUntimed;
  scope(logic::Scope::Kind::AfterUntil, "..1...1.", ".....1..");
  CHECK(verdicts(at_most(p, true, 1)) == "....x...");
}

TEST_CASE_METHOD(Counting, "an excess is found in any stretch that reaches the row") {
  const NodeId p = signal("1111111");
  const NodeId opens = signal("1.1...1");
  const NodeId goes_on = signal(".1111.1");
  CHECK(verdicts(make.negation(make.excess(p, false, 1, opens, goes_on))) == ".xxxx..");
  CHECK(verdicts(make.negation(make.excess(p, false, 1, opens, goes_on, ticks(0, 1)))) ==
        ".x.x...");
}

TEST_CASE_METHOD(Counting, "an excess is pending between the least and the greatest count") {
  const NodeId now = signal("1..11");
  const NodeId later = make.both(signal(".1..."), make.eventually(make.constant(false)));
  const NodeId p = make.either(now, later);
  CHECK(verdicts(at_most(p, false, 1), End::Open) == ".?.xx");
  CHECK(verdicts(at_most(p, false, 2), End::Open) == "...?x");
  CHECK(verdicts(at_most(p, false, 4), End::Open) == ".....");
  const NodeId from_later = make.excess(now, false, 1, later, make.constant(true));
  CHECK(verdicts(make.negation(from_later), End::Open) == "....?");
}

TEST_CASE_METHOD(Counting, "a window takes the rows of its ages, and leaves out what is missing") {
  const Value none{};
  const NodeId x = field({4, none, 1, 2.5, none, none});
  CHECK(gives(Op::Sum, x, ticks(0, 1), {4, 4, 1, 3.5, 2.5, 0}));
  CHECK(gives(Op::Average, x, ticks(0, 1), {4, 4, 1, 1.75, 2.5, none}));
  CHECK(gives(Op::Least, x, ticks(1, 3), {none, 4, 4, 1, 1, 1}));
  CHECK(gives(Op::Greatest, x, ticks(2), {none, none, 4, 4, 4, 4}));
  CHECK(gives(Op::Sum, x, ticks(1, 0), {0, 0, 0, 0, 0, 0}));
}

TEST_CASE_METHOD(Counting, "count looks into the past, and beyond the stretch") {
  const NodeId rises = make.rise(signal("1.11.1"));
  scope(logic::Scope::Kind::After, "...1..", "");
  CHECK(gives(Op::Count, rises, ticks(0, 3), {0, 0, 1, 1, 1, 2}));
}

TEST_CASE("a sum is exact until it is rounded") {
  CHECK(sum_of(Numbers{INT64_MAX, 1, -2}).integer == INT64_MAX - 1);
  CHECK(sum_of(Numbers{INT64_MIN, INT64_MIN}).real == -0x1p64);
  CHECK(sum_of(Numbers{1e300, 1, -1e300}).real == 1);
  CHECK(sum_of(Numbers{0x1p53, 1}).real == 0x1p53);
  CHECK(sum_of(Numbers{-0x1p53, -1, -DBL_TRUE_MIN}).real == -0x1p53 - 2);
  CHECK(sum_of(Numbers{DBL_MIN, -DBL_TRUE_MIN}).real == DBL_MIN - DBL_TRUE_MIN);
  CHECK(sum_of(Numbers{DBL_MAX, DBL_MAX, -DBL_MAX}).real == DBL_MAX);
  CHECK(sum_of(Numbers{DBL_MAX, DBL_MAX}).real == HUGE_VAL);
  CHECK(sum_of(Numbers{DBL_MAX, DBL_MAX, -HUGE_VAL}).real == -HUGE_VAL);
  CHECK(sum_of(Numbers{HUGE_VAL, -HUGE_VAL}).is_missing());
  CHECK(least_of(Numbers{2, 1, 1.0}).tag == Tag::Float);
}

}  // namespace
}  // namespace vigil::reference
