#include "vigil/report/violation_json.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "vigil/report/json.h"
#include "vigil/report/keys.h"
#include "vigil/report/places.h"
#include "vigil/report/quoting.h"

namespace vigil::report {
namespace {

/// A part: text in quotes.
struct Text {
  std::string_view text;
};

std::size_t room_for(Text part) { return sizeof "\\u0000" * part.text.size() + 2; }

/// Whether each byte stands for itself in JSON, and to a terminal.
constexpr auto kIsPlain = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = ' '; byte <= '~'; ++byte) table[byte] = byte != '"' && byte != '\\';
  return table;
}();

/// The same for the first eight bytes at once. It may be false of a word that is plain.
bool is_plain(std::string_view text) {
  constexpr std::uint64_t kEach = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, text.data(), sizeof word);
  // A subtraction leaves the high bit set in a byte that was too small for it.
  const std::uint64_t odd = (word - kEach * ' ') | ((word ^ kEach * '"') - kEach) |
                            ((word ^ kEach * '\\') - kEach) | (word + kEach) | word;
  return (odd & kEach * 0x80) == 0;
}

char* put(char* const start, Text part) {
  char* out = part::put(start, "\"");
  for (std::string_view rest = part.text; !rest.empty();) {
    if (rest.size() >= 8 && is_plain(rest)) {
      out = part::put(out, rest.substr(0, 8));
      rest.remove_prefix(8);
      continue;
    }
    if (!kIsPlain[static_cast<unsigned char>(rest[0])]) {
      if (rest[0] != '"' && rest[0] != '\\') return part::put(start, json_string(part.text));
      *out++ = '\\';
    }
    *out++ = rest[0];
    rest.remove_prefix(1);
  }
  return part::put(out, "\"");
}

void write_value(Value value, Page& page) {
  if (value.tag == Tag::Int) return page.add(value.integer);
  if (value.tag == Tag::Text) return page.add(Text{value.text()});
  if (value.is_bool()) return page.add(value.tag == Tag::True ? "true" : "false");
  if (value.is_missing()) return page.add("null");
  if (value.tag != Tag::Float || !std::isfinite(value.real)) return page.add(json_of(value));
  std::array<char, 48> room{};
  const std::string_view digits(room.data(),
                                fmt::format_to(room.data(), FMT_COMPILE("{}"), value.real));
  const bool seems_whole =
      std::ranges::none_of(digits, [](char c) { return c == '.' || c == 'e'; });
  page.add(digits, seems_whole ? ".0" : "");
}

std::string_view cause_name(Cause cause) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"row", "deadline", "interrupted", "occurred", "later", "end", "key_closed", "key_idle"});
  return kNames.at(static_cast<std::size_t>(cause));
}

}  // namespace

ViolationWriter::ViolationWriter(const run::Plan& plan, const run::TraceResult& trace,
                                 std::size_t property, const Style& style)
    : plan_(&plan),
      trace_(&trace),
      property_(&plan.properties[property]),
      explains_(style.explains),
      name_(json_string(property_->name)),
      explainer_(plan, trace, property) {}

void ViolationWriter::write_object(const run::Finding& finding, Page& page) {
  page.add("{");
  write_members(finding, true, page);
  page.add("}");
}

void ViolationWriter::write_line(const run::Finding& finding, Page& page) {
  page.add(R"({"path":)", path_of(finding.at.line), R"(,"property":)", name_, ",");
  write_members(finding, false, page);
  page.add("}\n");
}

const std::string& ViolationWriter::path_of(std::int64_t line) {
  const bool is_merged = !trace_->files.empty();
  const std::size_t file = is_merged ? trace::file_of(line) : 0;
  if (file >= paths_.size()) paths_.resize(file + 1);
  if (paths_[file].empty())
    paths_[file] = json_string(is_merged ? trace_->files[file] : trace_->path);
  return paths_[file];
}

void ViolationWriter::write_members(const run::Finding& finding, bool with_path, Page& page) {
  explainer_.clear();
  const Explanation* explanation = explains_ ? &explainer_.explain(finding) : nullptr;
  write_place(finding.at, with_path, page);
  write_key(finding.key, page);
  page.add(finding.cause == Cause::End ? R"(,"at_end":true)" : R"(,"at_end":false)");
  if (finding.in_silence) page.add(R"(,"in_silence":true)");
  if (explanation != nullptr) write_explanation(finding, *explanation, page);
}

void ViolationWriter::write_place(const run::Witness& row, bool with_path, Page& page) {
  page.add(R"("row":)", row.row);
  if (with_path && !trace_->files.empty()) page.add(R"(,"path":)", path_of(row.line));
  page.add(R"(,"line":)", trace::line_in_file(row.line));
  if (const std::int64_t ago = rotations_since(*trace_, row.line); ago > 0) {
    page.add(R"(,"rotations_ago":)", ago);
  }
  if (trace_->clock.kind == trace::TimeBase::Kind::Rows || !row.has_time) {
    page.add(R"(,"time":null)");
  } else {
    page.add(R"(,"time":")", explainer_.time(row.time), "\"");
  }
}

void ViolationWriter::write_key(std::string_view key, Page& page) const {
  if (!property_->per) return page.add(R"(,"key":null)");
  const std::vector<std::string>& names = property_->per->parts;
  if (names.size() == 1) return page.add(R"(,"key":{)", Text{names[0]}, ":", Text{key}, "}");
  const std::vector<std::string> parts = split_key(*property_->per, key);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (&*std::ranges::find(names, names[i]) != &names[i]) continue;
    page.add(i == 0 ? R"(,"key":{)" : ",", Text{names[i]}, ":", Text{parts[i]});
  }
  page.add("}");
}

void ViolationWriter::write_explanation(const run::Finding& finding, const Explanation& explanation,
                                        Page& page) {
  const bool for_missing = !explanation.missing.empty() && finding.cause != Cause::End;
  page.add(R"(,"cause":")", for_missing ? "missing" : cause_name(finding.cause),
           R"(","missing":[)");
  for (const Gap& gap : explanation.missing) {
    page.add(&gap == explanation.missing.data() ? "" : ",", Text{gap.name});
  }
  if (explanation.deadline) {
    page.add(R"(],"deadline":")", explainer_.time(*explanation.deadline), R"(","rows":{)");
  } else {
    page.add(R"(],"deadline":null,"rows":{)");
  }
  for (const Citation& citation : explanation.rows) {
    page.add(&citation == explanation.rows.data() ? "\"" : ",\"", citation.role, "\":{");
    write_place(*citation.row, true, page);
    page.add(R"(,"values":{)");
    std::string_view comma;
    for (const auto& [position, name, value] : explanation.quoted) {
      if (position != citation.row->position || !citation.has_values) continue;
      page.add(std::exchange(comma, ","), Text{name}, ":");
      write_value(value, page);
    }
    page.add("}}");
  }
  page.add(R"(},"explanation":)", Text{explainer_.sentence()}, R"(,"help":)");
  explanation.help.empty() ? page.add("null") : page.add(Text{explanation.help});
  if (finding.derivation) {
    page.add(R"(,"derivation":)", json_of_derivation(*plan_, *trace_, *property_, finding));
  }
}

void ViolationLines::add(const run::TraceResult& trace, std::size_t property,
                         const run::Finding& finding) {
  std::optional<ViolationWriter>& writer = writers_[property];
  if (!writer) writer.emplace(*plan_, trace, property, style_);
  writer->write_line(finding, page_);
}

std::string ViolationLines::take() {
  std::string lines(page_.text());
  page_.clear();
  return lines;
}

}  // namespace vigil::report
