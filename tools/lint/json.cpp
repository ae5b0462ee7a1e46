#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "vigil/lint/render.h"

namespace vigil::lint {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array kFindingNames{"never_holds",           "conflict", "vacuous",   "never_fails",
                                   "fails_only_if_missing", "implied",  "equivalent"};
constexpr std::array kCertaintyNames{"proved", "bounded", "timeout"};
constexpr std::array kCheckNames{"holds", "triggered", "fails", "fails_if_complete", "independent"};
constexpr std::array kWhyNames{"too_long", "few_rows", "gave_up", "unconfirmed", "timeout"};

Json name_list(const logic::Spec& spec, const Requirements& some) {
  Json list = Json::array();
  for (const std::size_t i : some) list.push_back(spec.properties[i].name);
  return list;
}

Json place_list(const logic::Spec& spec, const Requirements& some) {
  Json list = Json::array();
  for (const std::size_t i : some) {
    const logic::Property& property = spec.properties[i];
    const Position position = position_of(spec.source, property.span.begin);
    list.push_back({{"name", property.name},
                    {"line", position.line},
                    {"column", position.column},
                    {"text", property.text}});
  }
  return list;
}

Json finding_json(const logic::Spec& spec, const Finding& finding) {
  const Certainty& certainty = finding.certainty;
  return {{"kind", kFindingNames.at(logic::index(finding.kind))},
          {"message", headline_of(spec, finding)},
          {"properties", place_list(spec, finding.subjects)},
          {"others", place_list(spec, finding.others)},
          {"certainty", kCertaintyNames.at(logic::index(certainty.kind))},
          {"rows", certainty.kind == Certainty::Kind::Proved ? Json() : Json(certainty.rows)},
          {"minimal", certainty.is_minimal},
          {"unknowns", certainty.unknowns},
          {"assumptions", certainty.assumptions}};
}

}  // namespace

std::string to_json(const logic::Spec& spec, const Report& report) {
  Json json{{"path", spec.source.name}, {"findings", Json::array()}, {"undecided", Json::array()}};
  for (const Finding& one : report.findings) json["findings"].push_back(finding_json(spec, one));
  for (const Undecided& one : report.undecided) {
    json["undecided"].push_back({{"check", kCheckNames.at(logic::index(one.check))},
                                 {"properties", name_list(spec, one.requirements)},
                                 {"why", kWhyNames.at(logic::index(one.why))},
                                 {"rows", one.rows},
                                 {"unknowns", one.unknowns}});
  }
  std::array<Requirements, kCheckNames.size()> passed;
  for (const Passed one : report.passed)
    passed.at(logic::index(one.check)).push_back(one.requirement);
  for (std::size_t i = 0; i < passed.size(); ++i) {
    std::ranges::sort(passed.at(i));
    json["passed"][kCheckNames.at(i)] = name_list(spec, passed.at(i));
  }
  json["set_aside"] = name_list(spec, report.set_aside);
  json["unconfirmed"] = name_list(spec, report.unconfirmed);
  json["unknowns"] = report.unknowns;
  json["traces"] = report.traces;
  json["timed_out"] = report.timed_out;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace vigil::lint
