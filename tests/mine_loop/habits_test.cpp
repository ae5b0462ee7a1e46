#include "vigil/mine_loop/habits.h"

#include "models.h"
#include "support/catch.h"
#include "vigil/mine_loop/probation.h"
#include "vigil/mine_loop/steer/driver.h"

namespace vigil::mine {
namespace {

Condition holds_true(std::string field) {
  return {std::move(field), Test::Is, Literal::of_boolean(true)};
}

Condition at_least(std::string field, int value) {
  return {std::move(field), Test::AtLeast, Literal::of_integer(value)};
}

/// What is left of a rule after a lift has been driven against it.
std::vector<Rule> left_on_a_lift(const Rule& rule, bool is_late = true) {
  ModelRig<Lift> rig(is_late);
  Driver driver(rig, Steering::Guided, 1, 200);
  driver.drive(4000, {});
  driver.drive(1000, {{rule}, {}});
  return without_habits({rule}, driver.history(), 200);
}

TEST_CASE("a rule that concludes on an input is a habit") {
  CHECK(left_on_a_lift({.when = {holds_true("service")}, .then = {holds_true("key")}}).empty());
  CHECK(left_on_a_lift({.when = {holds_true("service")}, .then = {holds_true("open")}}).size() ==
        1);
}

TEST_CASE("an input is no condition on an output that was settled before it came") {
  const Rule rule{.when = {holds_true("key"), at_least("floor", 40)}, .then = {holds_true("open")}};
  CHECK(left_on_a_lift(rule, true).empty());
  CHECK(left_on_a_lift(rule, false).size() == 1);
}

TEST_CASE("a wait that inputs can draw out has no bound") {
  const Rule response{.form = Form::Response,
                      .when = {at_least("floor", 9)},
                      .then = {holds_true("open")},
                      .bound = Bound{30}};
  CHECK(left_on_a_lift(response).empty());

  const Rule precedence{
      .form = Form::Precedence,
      .when = {{"open", Test::Becomes, Literal::of_boolean(true)}, at_least("floor", 9)},
      .then = {{"floor", Test::Is, Literal::of_integer(3)}},
      .bound = Bound{30}};
  CHECK(left_on_a_lift(precedence).empty());

  const Rule prompt{.form = Form::Response,
                    .when = {holds_true("service")},
                    .then = {holds_true("open")},
                    .bound = Bound{1}};
  CHECK(left_on_a_lift(prompt).size() == 1);
}

TEST_CASE("a rule passes after a round that triggers it, or two if a cousin has failed") {
  const Rule first{.when = {at_least("floor", 3)}, .then = {holds_true("open")}};
  const Rule second{.when = {at_least("floor", 4)}, .then = {holds_true("open")}};
  const Rule other{.when = {holds_true("service")}, .then = {at_least("floor", 40)}};
  const auto entry = [](const Rule& rule, Standing standing = Standing::Confirmed) {
    return Entry{.rule = rule, .standing = standing};
  };
  Probation probation;
  probation.review({first, other}, std::array{entry(first)},
                   std::array{entry(second), entry(other, Standing::Untriggered)}, false);
  CHECK(!probation.passes(second));
  CHECK(!probation.passes(other));
  probation.review({second, other}, {}, std::array{entry(second), entry(other)}, false);
  CHECK(probation.is_halfway(second));
  CHECK(probation.passes(other));
  probation.review({second, other}, {}, std::array{entry(second), entry(other)}, false);
  CHECK(probation.passes(second));
}

}  // namespace
}  // namespace vigil::mine
