#include "vigil/info/render.h"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string_view>

#include "vigil/info/words.h"
#include "vigil/trace/printable.h"

namespace vigil::info {
namespace {

using Json = nlohmann::ordered_json;
using Lines = std::vector<std::string>;

constexpr std::size_t kWidth = 84;

/// Breaks lines at spaces, but not within a string.
void wrap(std::string_view text, Lines& lines) {
  std::size_t begin = 0;
  std::size_t space = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (text[i] == ' ' && !in_string) space = i;
    if (i - begin < kWidth || space <= begin) continue;
    lines.emplace_back(text.substr(begin, space - begin));
    begin = space + 1;
  }
  lines.emplace_back(text.substr(begin));
}

std::string section(std::string_view label, const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text += fmt::format("  {:<10}{}\n", text.empty() ? label : "", trace::printable(line));
  }
  return text;
}

std::string class_of(const Memory& memory) {
  if (memory.growth == Growth::Constant) return "Constant.";
  if (memory.growth == Growth::Growing)
    return "Grows with " + listed(memory.grows_with, "and with") + ".";
  return fmt::format("Bounded by {} of {}.", memory.windows.size() == 1 ? "a window" : "windows",
                     listed(memory.windows));
}

Json memory_json(const Memory& memory) {
  constexpr std::array kClasses{"constant", "window", "growing"};
  return {{"class", kClasses.at(logic::index(memory.growth))},
          {"windows", memory.windows},
          {"grows_with", memory.grows_with},
          {"keys", memory.keys.empty() ? Json() : Json(memory.keys)}};
}

Json warning_json(const Warning& warning, const Source& source) {
  const Position at = position_of(source, warning.diagnostic.span->begin);
  return {{"trap", warning.trap},
          {"line", at.line},
          {"column", at.column},
          {"message", warning.diagnostic.message},
          {"help", warning.diagnostic.help}};
}

}  // namespace

std::string to_text(const Description& description) {
  Lines meaning;
  for (const std::string& sentence : description.meaning) wrap(sentence, meaning);
  Lines plan;
  if (description.plan) {
    for (const std::string& sentence : description.plan->words) wrap(sentence, plan);
  }
  Lines automata;
  wrap(description.automata_summary, automata);
  std::istringstream listing(description.automata);
  for (std::string line; std::getline(listing, line);) automata.push_back(line);
  Lines memory;
  wrap(class_of(description.memory), memory);
  if (!description.memory.keys.empty()) wrap(description.memory.keys, memory);

  return trace::printable(description.name + ": " + description.text) + "\n" +
         section("Means", meaning) + section("Formula", description.formula) +
         section("Plan", plan) + section("Automata", automata) + section("Memory", memory);
}

std::string to_json(const std::vector<Description>& descriptions, const Source& source) {
  Json properties = Json::array();
  for (const Description& description : descriptions) {
    std::string formula;
    for (const std::string& entry : description.formula) formula += entry + "\n";
    Json warnings = Json::array();
    for (const Warning& warning : description.warnings) {
      warnings.push_back(warning_json(warning, source));
    }
    const Json listing = description.automata.empty() ? Json() : Json(description.automata);
    properties.push_back(
        {{"name", description.name},
         {"text", description.text},
         {"meaning", description.meaning},
         {"formula", formula},
         {"automata", {{"summary", description.automata_summary}, {"listing", listing}}},
         {"memory", memory_json(description.memory)},
         {"warnings", warnings}});
    if (const std::optional<Plan>& plan = description.plan) {
      properties.back()["plan"] = {{"name", plan->name}, {"description", plan->words}};
    }
  }
  const Json all{{"version", 1}, {"properties", properties}};
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace vigil::info
