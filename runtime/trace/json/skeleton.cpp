#include "vigil/trace/json/skeleton.h"

#include <algorithm>

#include "vigil/trace/json/scan.h"
#include "vigil/trace/json/tokens.h"

namespace vigil::trace {
namespace {

Expected kind_of(std::string_view value) {
  using enum Expected;
  if (value[0] == '"') {
    const auto is_odd = [](char c) { return c == '\\' || (c & 0x80) != 0; };
    return value.size() > 48 && std::ranges::any_of(value, is_odd) ? Prose : String;
  }
  if (value[0] == '{' || value[0] == '[') return Anything;
  if (value[0] > '9') return Word;
  return std::ranges::all_of(value, is_digit) ? Digits : Number;
}

}  // namespace

void Skeleton::learn(std::string_view line, Leads& leads, const std::vector<std::size_t>& slots) {
  steps.clear();
  absent = slots;
  example.assign(line).append(kPadding, '\0');
  Arena arena;
  const char* const start = example.data();
  const char* done = start;
  const char* at = start;
  for (Place* place = leads.start(); place != nullptr;) {
    const Lead* const lead = leads.find(at, place);
    if (lead == nullptr) return steps.clear();
    at += lead->text.size();
    place = lead->to;
    if (place != nullptr) at = skip_blanks(at);
    if (place != nullptr && *at == '{') {
      if (Place* const inner = Leads::entrance(*lead)) {
        place = inner;
        continue;
      }
      if (lead->leads_on) return steps.clear();
    }
    for (; done + Pattern::kLongest < at; done += Pattern::kLongest) {
      steps.push_back({Pattern({done, Pattern::kLongest}), Expected::Nothing, lead,
                       static_cast<std::size_t>(done - start) + Pattern::kLongest});
    }
    Step& step = steps.emplace_back(Pattern({done, at}), Expected::Nothing, lead);
    if (place != nullptr) {
      Cell cell;
      const char* const end = scan_json_value(at, place->depth, cell, arena);
      step.expected = kind_of({at, end});
      std::erase(absent, lead->slot);
      at = end;
    }
    step.example_end = at - start;
    done = at;
  }
}

}  // namespace vigil::trace
