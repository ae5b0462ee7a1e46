#include "vigil/prometheus/mark.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace vigil::prometheus {
namespace {

using nlohmann::json;

constexpr int kVersion = 1;
constexpr Millis kLatest = Millis{9'000'000'000} * 1000;  // Ticks reach no further.

}  // namespace

std::string stored(const Mark& mark, const std::vector<Query>& queries) {
  json each = json::object();
  for (std::size_t i = 0; i < queries.size(); ++i) {
    each[queries[i].field()] = {{"expression", queries[i].expression},
                                {"has_matched", mark.yields[i].has_matched},
                                {"labels", mark.yields[i].labels}};
  }
  return json{{"kind", "prometheus"},
              {"version", kVersion},
              {"server", mark.server},
              {"queries", std::move(each)},
              {"step_ms", mark.step},
              {"next_ms", mark.next},
              {"from", mark.from},
              {"rows", mark.rows},
              {"bad_rows", mark.omissions.bad_rows},
              {"unchosen_rows", mark.omissions.unchosen_rows}}
      .dump(-1, ' ', false, json::error_handler_t::replace);
}

Mark mark_in(const std::string& text, const std::vector<Query>& queries, Millis step,
             const trace::Messenger& messenger) {
  const auto refuse = [&](const std::string& why) {
    messenger.fail(trace::Messenger::kNoLine, "the checkpoint " + why);
  };
  Mark mark{.step = step};
  try {
    const json all = json::parse(text);
    if (all.at("kind") != "prometheus") refuse("was not made with --prometheus");
    if (all.at("version") != kVersion) refuse("is from a later version of vigil");
    if (const Millis former = all.at("step_ms"); former != step) {
      refuse(fmt::format("was made with --step {}, not {}", length_of(former), length_of(step)));
    }
    const json& each = all.at("queries");
    for (const Query& query : queries) {
      const auto own = each.find(query.field());
      if (own == each.end() || own->at("expression") != query.expression) break;
      mark.yields.push_back({own->at("has_matched"), own->at("labels")});
    }
    if (mark.yields.size() != queries.size() || each.size() != queries.size()) {
      std::string former;
      for (const auto& [name, query] : each.items()) {
        former += fmt::format(" --query '{}={}'", name, query.at("expression").get<std::string>());
      }
      refuse("was made with other queries:" + former);
    }
    mark.server = all.value("server", "");
    mark.next = all.at("next_ms");
    mark.from = all.at("from").get<Labels>();
    mark.rows = all.at("rows");
    mark.omissions = {.bad_rows = all.at("bad_rows"), .unchosen_rows = all.at("unchosen_rows")};
  } catch (const json::exception&) {
    refuse("is damaged");
  }
  if (mark.next < 0 || mark.next > kLatest || mark.rows < 0) refuse("is damaged");
  return mark;
}

}  // namespace vigil::prometheus
