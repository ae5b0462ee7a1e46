// The report for programs. It is put together as text, since a boundary must keep all its digits.
#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "vigil/refine/refine.h"
#include "vigil/refine/words.h"
#include "vigil/report/quoting.h"

namespace vigil::refine {
namespace {

using report::json_string;
using Members = std::vector<std::pair<std::string, std::string>>;

std::string json_object(const Members& members) {
  std::string text;
  for (const auto& [key, value] : members) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", json_string(key), value);
  }
  return "{" + text + "}";
}

template <class Item, class Write>
std::string json_array(const std::vector<Item>& items, Write write) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : ", ") + write(item);
  return "[" + text + "]";
}

template <class Plain>
std::string json_plain(Plain value) {
  return fmt::format("{}", value);
}

std::string string_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

class JsonReport {
 public:
  explicit JsonReport(const Refinement& refinement) : all_(refinement) {}

  [[nodiscard]] std::string write() const {
    const auto& share = all_.goal.share;
    return json_object({
        {"ok", json_plain(all_.succeeds())},
        {"rows", json_plain(all_.rows)},
        {"share", share ? to_string(trace::Decimal{*share}) : "null"},
        {"properties", json_array(all_.properties, property)},
        {"parameters",
         json_array(all_.parameters, [&](const Refined& one) { return parameter(one); })},
        {"suggestions", json_array(all_.suggestions, suggestion)},
        {"notes", json_array(all_.notes, json_string)},
    });
  }

 private:
  static std::string property(const Subject& subject) {
    const Standing& standing = subject.standing;
    return json_object({{"name", json_string(standing.property)},
                        {"text", json_string(subject.text)},
                        {"holds", json_plain(standing.meets_goal)},
                        {"vacuous", json_plain(standing.vacuous)},
                        {"violations", json_plain(standing.violations)},
                        {"pending", json_plain(standing.pending)},
                        {"triggers", json_plain(standing.triggers)}});
  }

  static std::string suggestion(const Suggestion& one) {
    return json_object({{"property", json_string(one.property)},
                        {"text", json_string(one.text)},
                        {"kind", json_string(one.kind == Strength::Weaker ? "weaker" : "stronger")},
                        {"why", json_string(one.why)},
                        {"triggers", json_plain(one.triggers)},
                        {"entry", json_string(one.entry)},
                        {"new_entry", json_string(one.new_entry)}});
  }

  [[nodiscard]] Members place(std::size_t trace, const ForcingRow::Place& row) const {
    Members values;
    for (const auto& [name, value] : row.values) values.emplace_back(name, json_string(value));
    const FileLine at = file_line_of(all_, trace, row.line);
    return {{"trace", json_string(at.path)},
            {"row", json_plain(row.row)},
            {"line", json_plain(at.line)},
            {"time", string_or_null(row.time)},
            {"values", json_object(values)}};
  }

  [[nodiscard]] std::string forcing(const std::optional<ForcingRow>& row) const {
    if (!row) return "null";
    Members members = place(row->trace, row->at);
    members.insert(
        members.end(),
        {{"property", json_string(row->property)},
         {"key", string_or_null(row->key)},
         {"decider", row->decider ? json_object(place(row->trace, *row->decider)) : "null"},
         {"origin", row->origin ? json_object(place(row->trace, *row->origin)) : "null"}});
    return json_object(members);
  }

  [[nodiscard]] std::string edge(const std::optional<Edge>& end) const {
    if (!end) return "null";
    return json_object({{"value", end->digits},
                        {"digits", json_string(end->digits)},
                        {"closed", json_plain(end->closed)},
                        {"forced_by", forcing(end->forced_by)}});
  }

  [[nodiscard]] std::string range(const Range& one, const Parameter& parameter) const {
    return json_object({{"from", edge(one.from)},
                        {"to", edge(one.to)},
                        {"holds", json_plain(one.holds)},
                        {"proved", json_plain(one.proved)},
                        {"vacuous", json_plain(one.vacuous)},
                        {"current", json_plain(one.has_current)},
                        {"value", string_or_null(one.value)},
                        {"words", json_string(range_words(one, parameter))}});
  }

  static std::string_view word_for(Outcome outcome) {
    switch (outcome) {
      case Outcome::Mends: return "mends";
      case Outcome::Tightens: return "tightens";
      case Outcome::Tight: return "tight";
      case Outcome::Any: return "any";
      case Outcome::Vacuous: return "vacuous";
      case Outcome::None: break;
    }
    return "none";
  }

  static std::string_view word_for(Direction direction) {
    if (direction == Direction::Unknown) return "unknown";
    return direction == Direction::Rising ? "rising" : "falling";
  }

  [[nodiscard]] std::string parameter(const Refined& refined) const {
    const Parameter& one = refined.parameter;
    const bool is_written = one.span.end > one.span.begin;
    const Position position = position_of(all_.source, one.span.begin);
    const auto name = [&](std::size_t index) {
      return json_string(
          std::ranges::find(all_.properties, index, &Subject::index)->standing.property);
    };
    const auto sentence = [](const Sentence& words) {
      return json_object(
          {{"property", json_string(words.property)}, {"text", json_string(words.text)}});
    };
    return json_object({
        {"name", json_string(one.id)},
        {"boundary", refined.boundary ? refined.boundary->digits : "null"},
        {"holds", refined.boundary ? json_string(refined.boundary->holds) : "null"},
        {"outcome", json_string(word_for(refined.outcome))},
        {"current", json_string(one.value)},
        {"value", string_or_null(refined.value)},
        {"unit", json_string(one.unit)},
        {"role", json_string(name_of(one.role))},
        {"const", json_plain(one.is_const)},
        {"context", json_string(one.context)},
        {"line", is_written ? json_plain(position.line) : "null"},
        {"column", is_written ? json_plain(position.column) : "null"},
        {"properties", json_array(one.properties, name)},
        {"summary", json_string(summary_of(all_, refined))},
        {"meaning", string_or_null(refined.meaning)},
        {"direction", json_string(word_for(refined.answer.direction))},
        {"ranges",
         json_array(refined.answer.ranges, [&](const Range& each) { return range(each, one); })},
        {"forced_by", forcing(refined.forced_by)},
        {"sentences", json_array(refined.sentences, sentence)},
        {"lets", json_array(refined.lets, json_string)},
    });
  }

  const Refinement& all_;
};

}  // namespace

std::string as_json(const Refinement& refinement) { return JsonReport(refinement).write() + "\n"; }

}  // namespace vigil::refine
