#include "vigil/live/log/mark.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <type_traits>

#include "vigil/live/stored_clock.h"
#include "vigil/trace/format_names.h"
#include "vigil/trace/messenger.h"

namespace vigil::live::log {
namespace {

using nlohmann::json;

constexpr int kMarkVersion = 1;
constexpr const char* kKind = "log";
constexpr const char* kToldLine = "told_line";  ///< A mark need not have it.

// Each part's members are listed once, for both writing and reading.

template <class Part, class Type>
concept Is = std::is_same_v<std::remove_const_t<Part>, Type>;

void members(Is<Digest> auto& part, auto visit) {
  visit("size", part.size);
  visit("hash", part.hash);
}

void members(Is<Identity> auto& part, auto visit) {
  visit("head", part.fingerprint);
  visit("device", part.inode.device);
  visit("inode", part.inode.number);
  visit("modified", part.modified);
  visit("elders", part.elders);
  visit("is_copy", part.is_copy);
}

void members(Is<trace::CsvHeritage> auto& part, auto visit) {
  visit("separator", part.separator);
  visit("has_directives", part.has_directives);
  visit("names", part.names);
  visit("written", part.written);
  visit("titles", part.titles);
  visit("commas_are_decimal", part.commas_are_decimal);
  visit("commas_group", part.commas_group);
  visit("points_group", part.points_group);
  visit("columns_with_points", part.columns_with_points);
  visit("columns_with_commas", part.columns_with_commas);
}

void members(Is<trace::ClockHeritage> auto& part, auto visit) {
  visit("base", part.base);
  visit("last", part.last);
  visit("is_day_first", part.dates.is_day_first);
  visit("first_offset", part.dates.first_offset);
  visit("omits_year", part.dates.omits_year);
  visit("year", part.dates.year);
  visit("month", part.dates.month);
  visit("midnight", part.dates.midnight);
  visit("has_crossed_midnight", part.dates.has_crossed_midnight);
}

void members(Is<trace::Heritage> auto& part, auto visit) {
  visit("format", part.format);
  visit("csv", part.csv);
  visit("names", part.names);
  visit("events", part.events);
  visit("clock", part.clock);
  visit("first_kept", part.first_kept);
  visit("last_kept", part.last_kept);
  visit("rows", part.rows);
  visit("bad_rows", part.omissions.bad_rows);
  visit("unmatched_lines", part.omissions.unmatched_lines);
  visit("unchosen_rows", part.omissions.unchosen_rows);
}

void members(Is<Mark> auto& part, auto visit) {
  visit("generation", part.generation);
  visit("identity", part.identity);
  visit("carried", part.carried);
  visit("opening", part.opening);
  visit("legacy", part.legacy);
  visit("last_line", part.last_line);
  visit("last_time", part.last_time);
}

template <class T>
concept Plain = std::is_arithmetic_v<T>;
template <class T>
concept Optional = requires(T part) { part.has_value(); };
template <class T>
concept List = requires(T part) { part.emplace_back(); };

struct Writer {
  static json write(Plain auto part) { return part; }
  static json write(FileTime part) { return part.count(); }
  static json write(const trace::TimeBase& part) { return stored(part); }

  /// A log's text need not be UTF-8, as JSON's must be.
  static json write(const std::string& part) {
    const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
    if (std::ranges::all_of(part, is_ascii)) return part;
    return std::vector<unsigned char>(part.begin(), part.end());
  }

  /// Null for one that is yet to be detected.
  static json write(trace::Format part) {
    for (const auto& [name, format] : trace::kFormatNames) {
      if (format == part) return name;
    }
    return part == trace::Format::Lines ? json("lines") : json();
  }

  template <class Part>
    requires(!Plain<Part>)
  static json write(const Part& part) {
    json out;
    if constexpr (Optional<Part>) {
      if (part) out = write(*part);
    } else if constexpr (List<Part>) {
      out = json::array();
      for (const auto& item : part) out.push_back(write(item));
    } else {
      members(part, [&](const char* key, const auto& member) { out[key] = write(member); });
    }
    return out;
  }
};

struct Parser {
  static void read(const json& in, Plain auto& part) { in.get_to(part); }
  static void read(const json& in, FileTime& part) { part = FileTime(in.get<std::int64_t>()); }
  static void read(const json& in, trace::TimeBase& part) { part = clock_in(in); }

  static void read(const json& in, std::string& part) {
    if (!in.is_array()) {
      in.get_to(part);
      return;
    }
    for (const json& byte : in) part += byte.get<char>();
  }

  static void read(const json& in, trace::Format& part) {
    if (in.is_null()) return;
    const auto text = in.get<std::string>();
    for (const auto& [name, format] : trace::kFormatNames) {
      if (name == text) part = format;
    }
    if (text == "lines") part = trace::Format::Lines;
    if (part == trace::Format::Detect) throw std::runtime_error("there is no such format");
  }

  template <class Part>
    requires(!Plain<Part>)
  static void read(const json& in, Part& part) {
    if constexpr (Optional<Part>) {
      if (!in.is_null()) read(in, part.emplace());
    } else if constexpr (List<Part>) {
      for (const json& item : in) read(item, part.emplace_back());
    } else {
      members(part, [&](const char* key, auto& member) { read(in.at(key), member); });
    }
  }
};

}  // namespace

std::string to_json(const Mark& mark) {
  json out = Writer::write(mark);
  if (mark.told_line > mark.last_line) out[kToldLine] = mark.told_line;
  out["kind"] = kKind;
  out["version"] = kMarkVersion;
  return out.dump(-1, ' ', false, json::error_handler_t::replace);
}

Mark mark_in(const std::string& text, const std::string& name) {
  std::string complaint;
  try {
    const json in = json::parse(text);
    if (in.at("kind") != kKind) {
      complaint = "the checkpoint is not of a log, but of another kind of source";
    } else if (in.at("version") != kMarkVersion) {
      complaint = "the checkpoint's place in the log was written by a later vigil";
    } else {
      Mark mark;
      Parser::read(in, mark);
      mark.told_line = in.value(kToldLine, std::int64_t{0});
      return mark;
    }
  } catch (const std::exception&) {
    complaint = "the checkpoint's place in the log is damaged";
  }
  trace::Messenger(name, nullptr).fail(trace::Messenger::kNoLine, complaint);
}

}  // namespace vigil::live::log
