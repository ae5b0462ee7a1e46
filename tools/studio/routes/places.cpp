#include "vigil/studio/routes/places.h"

#include <algorithm>

#include "vigil/studio/spec/compile.h"
#include "vigil/studio/spec/tokens.h"

namespace vigil::studio {

Places::Places(const Source& source) : source_(source), units_{0} {
  for (const char c : source.text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues = (byte & 0xC0) == 0x80;
    units_.push_back(units_.back() + (continues ? 0 : byte >= 0xF0 ? 2 : 1));
  }
}

Json Places::of(Span span) const {
  const auto units_before = [&](std::size_t byte) {
    return units_[std::min(byte, units_.size() - 1)];
  };
  return {{"from", units_before(span.begin)}, {"to", units_before(span.end)}};
}

Json Places::of(const Diagnostic& diagnostic) const {
  const bool is_error = diagnostic.severity == Diagnostic::Severity::Error;
  Json json = {{"severity", is_error ? "error" : "warning"},
               {"place", nullptr},
               {"message", diagnostic.message},
               {"help", diagnostic.help},
               {"notes", Json::array()}};
  if (diagnostic.span && has(*diagnostic.span)) {
    const Position position = position_of(source_, diagnostic.span->begin);
    json["place"] = of(*diagnostic.span);
    json["place"].update({{"line", position.line}, {"column", position.column}});
  } else if (diagnostic.span) {
    json["message"] = "--where: " + diagnostic.message;
  }
  for (const Diagnostic::Note& note : diagnostic.notes) {
    if (has(note.span)) json["notes"].emplace_back(of(note.span))["message"] = note.message;
  }
  return json;
}

Json Places::tokens() const {
  Json tokens = Json::array();
  if (unseen_character(source_.text)) return tokens;
  for (const auto& [span, kind] : highlights_of(source_)) {
    tokens.emplace_back(of(span))["kind"] = kind;
  }
  return tokens;
}

}  // namespace vigil::studio
