// When a monitor says that it may next fail with no row.
#include <string>
#include <vector>

#include "pipeline/minutes.h"

namespace vigil::testing::by_hand {
namespace {

using pipeline::Checker;

TEST_CASE("the next deadline is the very time at which something fails", "[state]") {
  const std::string text = "time,event,id,x\n0,a,1,1\n2,b,1,2\n4,a,2,3\n5,c,3,4\n";
  const std::vector<std::pair<std::string, std::optional<Ticks>>> cases{
      {R"(formula F: always ("a" -> eventually[0, 10] "b");)", 14},
      {R"(formula F: always ("a" -> eventually[0, 10] ("b" and eventually[0, 20] "c"));)", 14},
      {R"(formula F per id: always ("a" -> eventually[0, 10] "b");)", 14},
      {R"(formula F per id: always (("a" -> eventually[0, 10] "b") and count[0, 2]("c") < 5);)",
       14},
      {R"(formula F per id idle 20: always ("a" -> eventually "b");)", 24},
      {"property F: a o followed_by b s where s.x > o.x within 10;", 14},
      {R"(formula F: always ("a" -> always[0, 10] not "d");)", std::nullopt},
      {R"(formula F: always ("c" -> once[0, 10] "a" and sum[0, 9](x) < 99);)", std::nullopt},
      {R"(formula F per id idle 20: always ("b" -> once[0, 10] "a");)", std::nullopt},
      {R"(formula F: always ("a" -> eventually[0, 10] ("b" or "c"));)", std::nullopt}};
  for (const auto& [written, deadline] : cases) {
    INFO(written);
    Watch watch(live_checker({"s.vigil", written}), text, 100);
    watch.read_all();
    const Ticks time = watch.just_after(deadline.value_or(1000));
    REQUIRE(watch.monitor->next_deadline() == (deadline ? std::optional(time) : std::nullopt));
    watch.advance(time - 1);
    REQUIRE(watch.minutes.failures == 0);
    watch.advance(time);
    REQUIRE(watch.minutes.failures == (deadline ? 1 : 0));
    REQUIRE(watch.monitor->next_deadline() == std::nullopt);
  }
}

TEST_CASE("among many keys, each deadline is met in turn, also after a restore", "[state]") {
  const Checker checker = live_checker({"s.vigil", R"(
formula Soon per id: always ("a" -> eventually[0, 5000] "b");
formula Late per id: always ("c" -> eventually[0, 7000] "b");
)"});
  std::string text = "time,event,id\n";
  std::vector<Ticks> deadlines;
  for (int row = 0; row < 1000; ++row) {
    text += std::to_string(3 * row) + (row % 3 == 0 ? ",c," : ",a,") + std::string(row % 20, 'k') +
            std::to_string(row) + "\n";
    deadlines.push_back(3 * row + (row % 3 == 0 ? 7000 : 5000));
  }
  std::ranges::sort(deadlines);
  Watch watch(checker, text, 300);
  watch.monitor->spread_over({2, true});
  watch.read_all();
  for (std::size_t i = 0; i < deadlines.size(); ++i) {
    if (i == 400) watch.resume(checker, watch.monitor->save());
    REQUIRE(watch.monitor->next_deadline() == watch.just_after(deadlines[i]));
    watch.advance(watch.just_after(deadlines[i]));
    REQUIRE(watch.minutes.failures == i + 1);
  }
}

TEST_CASE("a warm-up lets deadlines through", "[state]") {
  const Checker checker =
      pipeline::compile(spec_of(R"(formula F: always ("a" -> eventually[0, 10] "b");)"),
                        {.warm_up = trace::parse_duration("1"), .is_live = true});
  Watch watch(checker, "time,event\n0,b\n4,a\n", 100);
  watch.monitor = warming_up(std::move(watch.monitor), *checker.warm_up, watch.ranges, false);
  watch.read_all();
  REQUIRE(watch.monitor->next_deadline() == watch.just_after(14));
  watch.advance(watch.just_after(14));
  REQUIRE(watch.minutes.failures == 1);
}

}  // namespace
}  // namespace vigil::testing::by_hand
