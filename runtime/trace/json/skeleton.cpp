#include "vigil/trace/json/skeleton.h"

#include <algorithm>
#include <span>

#include "vigil/trace/input/ascii.h"

namespace vigil::trace {
namespace {

Expected kind_of(std::string_view value) {
  using enum Expected;
  if (value.empty()) return Nothing;
  if (value[0] == '"') return kind_of_string(value);
  if (value[0] == '{' || value[0] == '[') return Anything;
  if (value[0] > '9') return Word;
  return std::ranges::all_of(value, is_digit) ? Digits : Number;
}

/// As many as fit, from the first of the steps, which must expect a word.
std::unique_ptr<Skeleton::Flags> flags_in(std::span<const Skeleton::Step> steps) {
  auto flags = std::make_unique<Skeleton::Flags>();
  std::size_t size = 0;
  for (const Skeleton::Step& step : steps) {
    const bool is_flag = step.expected == Expected::Word && flags->count < Skeleton::Flags::kMost;
    size += step.pattern.size + (is_flag ? 5 : 0);
    if (size > 2 * ShortText::kLongest || (!is_flag && &step != &steps.back())) break;
    if (is_flag) flags->offsets[flags->count] = size - 5 - flags->count;
    flags->count += is_flag ? 1 : 0;
    ++flags->steps;
  }
  for (std::size_t falses = 0; falses < std::size_t{1} << flags->count; ++falses) {
    std::string text;
    for (std::size_t i = 0; i < flags->steps; ++i) {
      text.append(steps[i].pattern.text.data(), steps[i].pattern.size);
      if (i < flags->count) text += (falses >> (flags->count - 1 - i) & 1) != 0 ? "false" : "true";
    }
    const std::size_t half = std::min(text.size(), ShortText::kLongest);
    flags->spellings[falses] = {ShortText(text.substr(0, half)), ShortText(text.substr(half))};
  }
  return flags;
}

}  // namespace

Expected kind_of_string(std::string_view value) {
  const bool is_prose = value.size() > 48 && (value.find('\\') != std::string_view::npos ||
                                              ascii_prefix(value) != value.size());
  return is_prose ? Expected::Prose : Expected::String;
}

void Skeleton::learn(std::string_view line, Leads& leads, const std::vector<std::size_t>& slots) {
  steps.clear();
  absent = slots;
  example.assign(line).append(kPadding, '\0');
  std::size_t done = 0;
  for (const auto& [lead, value] : leads.members_of(example.data())) {
    if (value.empty() && lead->to != nullptr) continue;
    const std::size_t start = value.data() - example.data();
    for (std::size_t size = 0; done < start; done += size) {
      size = std::min(start - done, ShortText::kLongest);
      steps.push_back({ShortText(line.substr(done, size)), Expected::Nothing, lead, done + size});
    }
    steps.back().expected = kind_of(value);
    steps.back().example_end = done += value.size();
    std::erase(absent, lead->slot);
  }
  for (std::size_t i = 0; i < steps.size();) {
    if (steps[i].expected == Expected::Word) steps[i].flags = flags_in(std::span(steps).subspan(i));
    i += steps[i].flags ? steps[i].flags->steps : 1;
  }
}

}  // namespace vigil::trace
