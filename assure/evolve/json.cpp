// Events in and decisions out, in one file since the JSON library is slow to compile.
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "vigil/evolve/decision.h"
#include "vigil/evolve/event.h"
#include "vigil/trace/printable.h"

namespace vigil::evolve {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kLogVersion = 1;
constexpr std::string_view kEventForms =
    R"(an event is {"context": {...}}, {"want": "NAME"} or {"drop": "NAME"})";

template <class Enum, std::size_t Count>
const char* word_for(Enum value, const std::array<const char*, Count>& words) {
  return words.at(static_cast<std::size_t>(value));
}

Json json_for(const Reason& reason) {
  constexpr std::array kChecks{"not_permitted", "requirements", "context", "paths", "error"};
  return {{"kind", word_for(reason.kind, kChecks)},
          {"summary", reason.summary},
          {"detail", reason.detail},
          {"culprits", reason.culprits},
          {"presumed", reason.presumed},
          {"undecided", reason.undecided}};
}

/// Also counts the members, since the parser keeps only the last of those with one name.
Json parse_line(std::string_view line, std::size_t& members) {
  constexpr int kDeepest = 100;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json&) {
    if (depth > kDeepest) throw EventError(fmt::format("it nests more than {} deep", kDeepest));
    if (depth == 1 && event == Json::parse_event_t::key) ++members;
    return true;
  };
  // The parser would take one for the end of the line.
  if (const std::size_t zero = line.find('\0'); zero != std::string_view::npos) {
    throw EventError(fmt::format("byte {} is a NUL; {}", zero + 1, kEventForms));
  }
  try {
    return Json::parse(line, watch);
  } catch (const Json::parse_error& error) {
    if (error.byte > line.size()) throw EventError("the line ends before its JSON does");
    throw EventError(fmt::format("not valid JSON at byte {}; {}", error.byte, kEventForms));
  } catch (const Json::out_of_range&) {
    throw EventError("a number is too large");
  }
}

}  // namespace

Event parse_event(std::string_view line) {
  std::size_t members = 0;
  const Json json = parse_line(line, members);
  if (!json.is_object()) throw EventError(fmt::format("not an object; {}", kEventForms));
  if (members != 1) {
    throw EventError(fmt::format("{} members in place of one; {}", members, kEventForms));
  }
  const std::string& key = json.begin().key();
  const Json& value = json.front();
  if (key == "context") {
    if (!value.is_object()) throw EventError(R"("context" takes an object, as {"memory": 64})");
    // As it was written, so that the context's own reader sees numbers and repeated names.
    const std::size_t begin = line.find('{', line.find('{') + 1);
    return {Event::Kind::Context, std::string(line.substr(begin, line.rfind('}') - begin))};
  }
  if (key != "want" && key != "drop") {
    throw EventError(fmt::format("unknown event {}; {}", trace::excerpt(key), kEventForms));
  }
  if (!value.is_string() || value.get_ref<const std::string&>().empty()) {
    throw EventError(fmt::format(R"("{}" takes one name, as a string)", key));
  }
  return {key == "want" ? Event::Kind::Want : Event::Kind::Drop, value.get<std::string>()};
}

Decision apply(System& system, const Event& event) {
  if (event.kind == Event::Kind::Want) return system.want(event.text);
  if (event.kind == Event::Kind::Drop) return system.drop(event.text);
  features::Context context = system.context();
  try {
    context.merge_json(event.text);
  } catch (const features::ContextError& error) {
    throw EventError(error.what());
  }
  return system.change_context(std::move(context));
}

std::string as_json(const Decision& decision, std::string_view time) {
  Json json{{"version", kLogVersion}, {"decision", decision.number}};
  if (!time.empty()) json["time"] = time;
  json["cause"] = word_for(decision.cause, std::array{"start", "context", "want", "drop"});
  json["subject"] = decision.subject;
  json["outcome"] = word_for(decision.outcome, std::array{"switched", "kept", "nothing_fits"});
  json["reason"] = decision.reason;
  json["exact"] = decision.exact;
  json["added"] = decision.added;
  json["removed"] = decision.removed;
  json["running"] = decision.running;
  json["rank"] = decision.rank;
  json["standing"] = word_for(decision.standing, std::array{"valid", "invalid", "idle"});
  if (decision.standing == Decision::Standing::Valid) json["evidence"] = decision.evidence;
  if (decision.standing == Decision::Standing::Invalid) json["fault"] = json_for(decision.fault);
  json["wants"] = decision.wants;
  const Json context = Json::parse(decision.context, nullptr, false);
  json["context"] = context.is_discarded() ? Json() : context;
  Json& refusals = json["turned_down"] = Json::array();
  for (const Refusal& refusal : decision.turned_down) {
    refusals.push_back({{"features", refusal.features},
                        {"rank", refusal.rank},
                        {"reason", json_for(refusal.reason)}});
  }
  json["more_turned_down"] = decision.more_turned_down;
  json["warnings"] = decision.warnings;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace vigil::evolve
