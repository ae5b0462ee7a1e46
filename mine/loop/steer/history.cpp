#include "vigil/mine_loop/steer/history.h"

#include <algorithm>
#include <cmath>

namespace vigil::mine {

std::optional<std::size_t> History::find_output(const std::string& name) const {
  const auto found = std::ranges::find(outputs, name, &Output::name);
  if (found == outputs.end()) return std::nullopt;
  return static_cast<std::size_t>(found - outputs.begin());
}

void History::add(const Action& action, const Answer& answer) {
  Sight sight(outputs.size(), std::nan(""));
  for (const auto& [name, reading] : answer.fields) {
    const std::size_t index = find_output(name).value_or(outputs.size());
    if (index == Output::kMost) continue;
    if (index == outputs.size()) {
      outputs.push_back({.name = name, .codes = {}});
      sight.push_back(std::nan(""));
    }
    Output& output = outputs[index];
    if (const auto* truth = std::get_if<bool>(&reading)) {
      sight[index] = *truth ? 1 : 0;
    } else if (const auto* number = std::get_if<double>(&reading)) {
      sight[index] = *number + 0.0;
      output.is_number = true;
    } else if (const auto* text = std::get_if<std::string>(&reading)) {
      const auto next = static_cast<double>(output.codes.size());
      if (output.codes.size() < Output::kMostTexts) output.codes.try_emplace(*text, next);
      const auto code = output.codes.find(*text);
      sight[index] = code == output.codes.end() ? next : code->second;
    }
  }
  runs.back().actions.push_back(action);
  runs.back().sights.push_back(std::move(sight));
}

}  // namespace vigil::mine
