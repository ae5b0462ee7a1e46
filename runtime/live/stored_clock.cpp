#include "vigil/live/stored_clock.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace vigil::live {
namespace {

constexpr std::array<std::string_view, 3> kKinds{"rows", "numbers", "dates"};

}  // namespace

nlohmann::json stored(const trace::TimeBase& base) {
  return {{"kind", kKinds.at(static_cast<std::size_t>(base.kind))},
          {"field", base.field},
          {"unit", base.unit ? symbol(*base.unit) : ""},
          {"ticks_per_number", base.ticks_per_number},
          {"origin", to_string(base.origin)},
          {"is_time_of_day", base.is_time_of_day},
          {"is_elapsed", base.is_elapsed},
          {"lacks_year", base.lacks_year},
          {"zone", base.zone}};
}

trace::TimeBase clock_in(const nlohmann::json& json) {
  const auto text = [&](const char* key) { return json.at(key).get<std::string>(); };
  const auto* kind = std::ranges::find(kKinds, text("kind"));
  trace::TimeBase base{static_cast<trace::TimeBase::Kind>(kind - kKinds.begin()),
                       text("field"),
                       trace::parse_time_unit(text("unit")),
                       json.at("ticks_per_number"),
                       trace::parse_decimal(text("origin")).value(),
                       json.at("is_time_of_day"),
                       json.at("is_elapsed"),
                       json.at("lacks_year"),
                       text("zone")};
  if (kind == kKinds.end() || base.ticks_per_number <= 0) throw std::runtime_error("no such clock");
  return base;
}

}  // namespace vigil::live
