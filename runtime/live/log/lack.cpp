#include "vigil/live/log/lack.h"

#include <algorithm>

#include "vigil/trace/messenger.h"

namespace vigil::live::log {
namespace {

bool is_due(const trace::FieldRequest& field, const trace::Heritage& legacy) {
  if (field.optional) return false;
  if (field.events.empty()) return true;
  // The part of an event's record is excused if that has only been null, which no legacy tells.
  return field.name.find('.') == std::string::npos &&
         std::ranges::find_first_of(field.events, legacy.events) != field.events.end();
}

}  // namespace

std::optional<std::string> lack_in(const trace::Heritage& legacy, const trace::Schema& schema) {
  if (legacy.rows + legacy.omissions.unchosen_rows == 0) {
    if (legacy.omissions.bad_rows != 0) {
      return "every row so far is bad, which --skip-bad-rows does not pass over";
    }
    if (legacy.omissions.unmatched_lines != 0) return "no line matches the pattern so far";
    return std::nullopt;
  }
  for (std::size_t i = 0; i < std::min(schema.fields.size(), legacy.names.size()); ++i) {
    const trace::FieldRequest& field = schema.fields[i];
    if (!legacy.names[i].empty() || !is_due(field, legacy)) continue;
    return "there is no field " + trace::excerpt(field.name) + " in any row so far" +
           field.advice_if_absent;
  }
  return std::nullopt;
}

}  // namespace vigil::live::log
