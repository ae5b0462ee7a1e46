#include "vigil/live/stored_clock.h"

#include <nlohmann/json.hpp>

#include "support/catch.h"

namespace vigil::live {
namespace {

TEST_CASE("a stored clock gives each tick the time that it had") {
  const trace::TimeBase base{trace::TimeBase::Kind::Numbers, "t", trace::TimeUnit::Millisecond,
                             1'000'000, *trace::parse_decimal("1711879201500.25")};
  nlohmann::json json = nlohmann::json::parse(stored(base).dump());
  CHECK(format_time(clock_in(json), 1'500'000) == "1711879201501.75");
  json["kind"] = "sundial";
  CHECK_THROWS(clock_in(json));
}

}  // namespace
}  // namespace vigil::live
