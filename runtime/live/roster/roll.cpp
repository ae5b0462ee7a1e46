#include "vigil/live/roster/roll.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "vigil/live/refusal.h"
#include "vigil/live/stored_bytes.h"

namespace vigil::live {
namespace {

using RollJson = nlohmann::json;

// The stored number of each is its place here.
constexpr std::array<std::optional<Verdict>, 4> kStoredVerdicts{
    std::nullopt, Verdict::Holds, Verdict::Violated, Verdict::Inconclusive};
constexpr std::array kStoredExits{report::Stint::Exit::None, report::Stint::Exit::Replaced,
                                  report::Stint::Exit::Removed, report::Stint::Exit::Stopped};

RollJson reach_json(const report::Reach& reach) {
  return RollJson::array({reach.rows_before, reach.rows, reach.skipped, reach.first, reach.last});
}

report::Reach reach_in(const RollJson& json) {
  return {json.at(0), json.at(1), json.at(2), json.at(3), json.at(4)};
}

RollJson stored_stint(const report::Stint& stint) {
  return {{"name", stint.name},
          {"reach", reach_json(stint.reach)},
          {"exit", std::ranges::find(kStoredExits, stint.exit) - kStoredExits.begin()},
          {"error", binary_or_null(stint.error)},
          {"verdict",
           std::ranges::find(kStoredVerdicts, stint.counts.verdict) - kStoredVerdicts.begin()},
          {"violations", stint.counts.violations},
          {"triggers", stint.counts.triggers},
          {"words", binary(stint.words)},
          {"details", binary(stint.details)},
          {"json", binary(stint.json)}};
}

report::Stint stint_in(const RollJson& json) {
  return {json.at("name"),
          reach_in(json.at("reach")),
          kStoredExits.at(json.at("exit")),
          bytes_or_nothing(json.at("error")),
          {.verdict = kStoredVerdicts.at(json.at("verdict")),
           .violations = json.at("violations"),
           .triggers = json.at("triggers")},
          bytes_in(json.at("words")),
          bytes_in(json.at("details")),
          bytes_in(json.at("json"))};
}

Roll roll_of(const RollJson& json) {
  Roll roll{bytes_in(json.at("text")), bytes_in(json.at("first_text")), bytes_in(json.at("flags"))};
  for (const RollJson& entry : json.at("entries")) {
    roll.entries.push_back({entry.at("name"), bytes_or_nothing(entry.at("automata")),
                            bytes_or_nothing(entry.at("session")), reach_in(entry.at("reach")),
                            entry.at("origin")});
  }
  Roll::Past& past = roll.past;
  for (const RollJson& stint : json.at("former")) past.former.listed.push_back(stint_in(stint));
  const RollJson& forgotten = json.at("forgotten");
  past.former.forgotten = {forgotten.at(0), forgotten.at(1), forgotten.at(2)};
  json.at("names_seen").get_to(past.names_seen);
  json.at("changes").get_to(past.changes);
  json.at("refusals").get_to(past.refusals);
  json.at("next_row").get_to(past.next_row);
  json.at("rows").get_to(roll.rows);
  return roll;
}

}  // namespace

std::string stored(const Roll& roll) {
  RollJson entries = RollJson::array();
  for (const Roll::Entry& entry : roll.entries) {
    entries.push_back({{"name", entry.name},
                       {"automata", binary_or_null(entry.automata)},
                       {"session", binary_or_null(entry.session)},
                       {"reach", reach_json(entry.reach)},
                       {"origin", entry.origin}});
  }
  const Roll::Past& past = roll.past;
  RollJson former = RollJson::array();
  for (const report::Stint& stint : past.former.listed) former.push_back(stored_stint(stint));
  const auto& [properties, failed, violations] = past.former.forgotten;
  RollJson json{{"text", binary(roll.text)},
                {"first_text", binary(roll.first_text)},
                {"flags", binary(roll.flags)},
                {"forgotten", RollJson::array({properties, failed, violations})},
                {"names_seen", past.names_seen},
                {"changes", past.changes},
                {"refusals", past.refusals},
                {"next_row", past.next_row},
                {"rows", roll.rows}};
  json["entries"] = std::move(entries);
  json["former"] = std::move(former);
  std::string bytes;
  RollJson::to_cbor(json, bytes);
  return bytes;
}

Roll roll_in(std::string_view bytes) {
  try {
    return roll_of(RollJson::from_cbor(bytes));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& fault) {
    throw Refusal(std::string("is damaged: ") + fault.what());
  }
}

}  // namespace vigil::live
