#include "vigil/live/checkpoint.h"

#include <nlohmann/json.hpp>

#include "vigil/live/refusal.h"
#include "vigil/live/stored_bytes.h"
#include "vigil/live/stored_clock.h"
#include "vigil/run/stored/checksum.h"

namespace vigil::live {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kName = "vigil checkpoint ";
constexpr std::string_view kVersion = "1\n";
constexpr std::string_view kVersionWithRoll = "2\n";

Json json_of(const Progress& progress) {
  const trace::Orderer::Memory& order = progress.order;
  Json held = Json::array();
  for (const auto& [time, row] : order.held) held.push_back(Json::array({time, binary(row)}));
  return {{"source_clock", stored(progress.source_clock)},
          {"clock", stored(progress.clock)},
          {"stamps_rows", progress.stamps_rows},
          {"latest", progress.latest},
          {"came_at_ns", progress.came_at_ns},
          {"floor", progress.floor},
          {"late_rows", progress.late_rows},
          {"orders_rows", progress.orders_rows},
          {"rows", order.rows},
          {"origin", order.origin ? Json(*order.origin) : Json()},
          {"held", std::move(held)}};
}

Progress progress_in(const Json& json) {
  trace::Orderer::Memory order{json.at("rows"), std::nullopt, json.at("latest")};
  if (const Json& origin = json.at("origin"); !origin.is_null()) order.origin = origin.get<Ticks>();
  for (const Json& held : json.at("held")) {
    order.held.emplace_back(held.at(0).get<Ticks>(), bytes_in(held.at(1)));
  }
  return {clock_in(json.at("source_clock")),
          clock_in(json.at("clock")),
          json.at("stamps_rows"),
          json.at("latest"),
          json.at("came_at_ns"),
          json.at("floor"),
          json.at("late_rows"),
          std::move(order),
          json.at("orders_rows")};
}

Checkpoint checkpoint_in(const Json& json) {
  Checkpoint checkpoint{json.at("automata"), json.at("mark")};
  if (const Json& progress = json.at("progress"); !progress.is_null()) {
    checkpoint.progress = progress_in(progress);
  }
  checkpoint.session = bytes_or_nothing(json.at("session"));
  if (json.contains("roll")) checkpoint.roll = bytes_in(json.at("roll"));
  json.at("unhandled").get_to(checkpoint.unhandled);
  return checkpoint;
}

}  // namespace

std::string encode(const Checkpoint& checkpoint) {
  Json json{{"automata", checkpoint.automata},
            {"mark", checkpoint.mark},
            {"progress", checkpoint.progress ? json_of(*checkpoint.progress) : Json()},
            {"unhandled", checkpoint.unhandled}};
  json["session"] = binary_or_null(checkpoint.session);
  if (checkpoint.roll) json["roll"] = binary(*checkpoint.roll);
  std::string bytes = std::string(kName).append(checkpoint.roll ? kVersionWithRoll : kVersion);
  Json::to_cbor(json, bytes);
  bytes += run::sum_of(bytes);
  return bytes;
}

Checkpoint decode(std::string_view bytes) {
  if (bytes.empty()) throw Refusal("is empty");
  if (!bytes.starts_with(kName.substr(0, bytes.size()))) throw Refusal("is not one of vigil's");
  const std::size_t start = kName.size() + kVersion.size();
  if (bytes.size() < start + run::kSumBytes) throw Refusal("is damaged: it is cut short");
  const std::string_view version = bytes.substr(kName.size(), kVersion.size());
  if (version != kVersion && version != kVersionWithRoll) {
    throw Refusal("is of a later version than this vigil reads, or is damaged");
  }
  const std::string_view body = bytes.substr(0, bytes.size() - run::kSumBytes);
  if (!bytes.ends_with(run::sum_of(body))) throw Refusal("is damaged: its checksum does not match");
  try {
    return checkpoint_in(Json::from_cbor(body.substr(start)));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& fault) {
    throw Refusal(std::string("is damaged: ") + fault.what());
  }
}

}  // namespace vigil::live
