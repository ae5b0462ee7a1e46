#include "vigil/reference/judge.h"

#include "reference/drawing.h"
#include "support/catch.h"

namespace vigil::reference {
namespace {

using logic::NodeId;
using logic::Op;
using Kind = logic::Scope::Kind;

TEST_CASE_METHOD(Drawing, "until and since need their left side up to the witness") {
  const NodeId a = signal("11.1.1");
  const NodeId b = signal("..1...");
  CHECK(verdicts(make.until(a, b)) == "...xxx");
  CHECK(verdicts(make.until(a, b), End::Open) == "...xx?");
  CHECK(verdicts(make.until(a, b, {ticks(1, 1)})) == "x.xxxx");
  CHECK(verdicts(make.until(a, b, {logic::kUntimed, true})) == "..xxxx");
  CHECK(verdicts(make.since(a, b)) == "xx..xx");
  CHECK(verdicts(make.since(a, b, {logic::kUntimed, true})) == "xxx..x");
}

TEST_CASE_METHOD(Drawing, "a deadline at the last time is still pending") {
  const NodeId never = signal("....");
  trace.times = {0, 1, 3, 3};
  CHECK(verdicts(make.eventually(never, {ticks(0, 2)}), End::Open) == "x???");
  CHECK(verdicts(make.eventually(never, {ticks(1, 0)}), End::Open) == "xxxx");
  CHECK(verdicts(make.next(never, ticks(0, 0)), End::Open) == "xxx?");
  CHECK(verdicts(make.time_left(ticks(2))) == "..xx");
  CHECK(verdicts(make.time_left(ticks(2)), End::Open) == "..??");
}

TEST_CASE_METHOD(Drawing, "the past of an unknown future is unknown") {
  const NodeId soon = make.eventually(signal("....."), {ticks(0, 1)});
  CHECK(verdicts(make.previous(soon), End::Open) == "xxxx?");
  CHECK(verdicts(make.iff(soon, soon), End::Open) == "...??");
}

TEST_CASE_METHOD(Drawing, "Between needs its R, and After until does not") {
  const NodeId p = signal(".......");
  scope(Kind::Between, ".1.1.1.", "...1...");
  CHECK(verdicts(p) == ".xx....");
  CHECK(judgement(p).triggers == 2);
  CHECK(verdicts(p, End::Open) == ".xx..??");
  CHECK(judgement(p, End::Open).triggers == 4);
  property.scope.kind = Kind::AfterUntil;
  CHECK(verdicts(p, End::Open) == ".xx..xx");
}

TEST_CASE_METHOD(Drawing, "a stretch hides the rows around it, except from a condition") {
  const NodeId s = signal("1...1");
  scope(Kind::Between, ".1...", "....1");
  CHECK(verdicts(make.once(s)) == ".xxx.");
  CHECK(verdicts(make.eventually(s), End::Open) == ".xxx.");
  CHECK(verdicts(make.whole(make.once(s))) == ".....");
  CHECK(verdicts(make.time_left(ticks(2))) == "...x.");
}

TEST_CASE_METHOD(Drawing, "each Q opens a stretch with a window of its own") {
  const NodeId p = signal("......");
  scope(Kind::After, "1..1..", "");
  property.window = ticks(1, 1);
  CHECK(verdicts(p) == ".x....");
  property.scope.every_opening = true;
  CHECK(verdicts(p) == ".x..x.");
}

TEST_CASE_METHOD(Drawing, "an empty stretch fails only a first-row property, at R") {
  const NodeId p = signal("111");
  scope(Kind::Before, "", "1..");
  CHECK(judgement(p).triggers == 0);
  property.at = logic::Property::At::FirstRow;
  CHECK(verdicts(p) == "x..");
  CHECK(judgement(p).triggers == 1);
}

TEST_CASE_METHOD(Drawing, "only triggered rows are counted or blamed") {
  property.trigger = {signal("1.11"), "p"};
  const NodeId s = signal("..1.");
  CHECK(verdicts(s) == "x..x");
  CHECK(judgement(s).triggers == 3);
}

TEST_CASE_METHOD(Drawing, "hold and prev reach back before the stretch") {
  const NodeId held = signal("-1-.-", true);
  CHECK(verdicts(held) == "x..xx");
  const NodeId before = spec.graph.add({Op::Prev, logic::Kind::Bool, {held}, {}});
  scope(Kind::After, "..1..", "");
  CHECK(verdicts(spec.graph.add({Op::Truth, logic::Kind::Formula, {before}, {}})) == "....x");
}

TEST_CASE_METHOD(Drawing, "an unknown Q leaves the rows that it might reach pending") {
  const NodeId p = signal("............");
  const NodeId q = signal("1...........");
  scope(Kind::AfterUntil, "", "..1.........");
  property.scope.opens = {make.eventually(q, {ticks(0, 1)}), "q"};
  CHECK(verdicts(p, End::Open) == "xx........??");
  CHECK_FALSE(judgement(p, End::Open).exact);
  CHECK(judgement(p).exact);
  property.scope.opens = {make.eventually(q, {ticks(0, 8)}), "too many to guess"};
  CHECK(verdicts(p, End::Open) == "xx.?????????");
}

TEST_CASE_METHOD(Drawing, "an empty trace has no obligations") {
  property.at = logic::Property::At::FirstRow;
  const Judgement judged = judgement(signal(""), End::Open);
  CHECK(judged.violations.empty());
  CHECK(judged.pending.empty());
  CHECK(judged.triggers == 0);
}

}  // namespace
}  // namespace vigil::reference
