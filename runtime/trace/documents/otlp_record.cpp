#include "vigil/trace/documents/otlp_record.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "vigil/trace/duration.h"
#include "vigil/trace/printable.h"

namespace vigil::trace {
namespace {

using namespace std::string_view_literals;

/// How a member is written, and what it means where JSON omits it.
enum class Type : std::uint8_t {
  Text,       ///< Empty.
  MaybeText,  ///< Missing, as is an empty one.
  Count,      ///< 0. An enum may be given by name.
  Time,       ///< Missing, as is 0.
  AnyValue,   ///< Missing.
  Messages,   ///< An empty list.
};

struct RecordMember {
  std::string_view path;
  Type type;
};

constexpr std::array kSpanMembers{
    RecordMember{"name", Type::Text},
    RecordMember{"traceId", Type::MaybeText},
    RecordMember{"spanId", Type::MaybeText},
    RecordMember{"parentSpanId", Type::Text},
    RecordMember{"kind", Type::Count},
    RecordMember{"startTimeUnixNano", Type::Time},
    RecordMember{"endTimeUnixNano", Type::Time},
    RecordMember{"status.code", Type::Count},
    RecordMember{"status.message", Type::Text},
    RecordMember{"traceState", Type::Text},
    RecordMember{"flags", Type::Count},
    RecordMember{"events", Type::Messages},
    RecordMember{"links", Type::Messages},
    RecordMember{"droppedAttributesCount", Type::Count},
    RecordMember{"droppedEventsCount", Type::Count},
    RecordMember{"droppedLinksCount", Type::Count},
};

constexpr std::array kLogMembers{
    RecordMember{"timeUnixNano", Type::Time},
    RecordMember{"observedTimeUnixNano", Type::Time},
    RecordMember{"severityNumber", Type::Count},
    RecordMember{"severityText", Type::Text},
    RecordMember{"body", Type::AnyValue},
    RecordMember{"eventName", Type::Text},
    RecordMember{"traceId", Type::MaybeText},
    RecordMember{"spanId", Type::MaybeText},
    RecordMember{"flags", Type::Count},
    RecordMember{"droppedAttributesCount", Type::Count},
};

constexpr std::array kScopeMembers{RecordMember{"name", Type::Text},
                                   RecordMember{"version", Type::Text}};

std::span<const RecordMember> members_of(Signal signal) {
  if (signal == Signal::Spans) return kSpanMembers;
  return kLogMembers;
}

bool is_own_name(Signal signal, std::string_view name) {
  if (name == "time" || name == "scope.name" || name == "scope.version") return true;
  if (signal == Signal::Spans && (name == "duration_ns" || name == "duration_ms")) return true;
  return std::ranges::count(members_of(signal), name, &RecordMember::path) != 0;
}

void require(Value value, Tag tag, std::string_view name) {
  if (value.tag == tag || value.is_missing()) return;
  throw BadCell{
      fmt::format("{} must be a JSON {}", excerpt(name), tag == Tag::List ? "array" : "object")};
}

Value member_at(Value message, std::string_view path) {
  const std::size_t dot = path.find('.');
  const std::string_view name = path.substr(0, dot);
  Value found;
  for (std::size_t i = 0; message.tag == Tag::Record && i < message.size; i += 2) {
    if (is_otlp_key(message.items[i].text(), name)) found = message.items[i + 1];
  }
  if (dot == std::string_view::npos) return found;
  require(found, Tag::Record, name);
  return member_at(found, path.substr(dot + 1));
}

std::span<const Value> items_at(Value message, std::string_view name) {
  const Value list = member_at(message, name);
  require(list, Tag::List, name);
  return list.is_missing() ? std::span<const Value>() : std::span(list.items, list.size);
}

Datum unwrap(Value any);

/// A list of keys and values, as a record.
Datum record_at(Value message, std::string_view name) {
  Datum record{Datum::Shape::Record};
  for (const Value& pair : items_at(message, name)) {
    const Value key = member_at(pair, "key");
    if (pair.tag != Tag::Record || (key.tag != Tag::Text && !key.is_missing())) {
      throw BadCell{"each item of " + excerpt(name) + " must have a 'key' and a 'value'"};
    }
    record.members.push_back(unwrap(member_at(pair, "value")));
    if (!key.is_missing()) record.members.back().key = key.text();
  }
  return record;
}

/// As it is written, but for any attributes in it.
Datum datum_of(Value value) {
  switch (value.tag) {
    case Tag::Missing: return {};
    case Tag::False: return Datum::of_literal("false");
    case Tag::True: return Datum::of_literal("true");
    case Tag::Int: return Datum::of_literal(std::to_string(value.integer));
    case Tag::Float: return Datum::of_number(fmt::format("{}", value.real));
    case Tag::Text: return Datum::of_text(value.text());
    case Tag::List:
    case Tag::Record: break;
  }
  Datum datum{value.tag == Tag::List ? Datum::Shape::List : Datum::Shape::Record};
  for (std::size_t i = 0; i < value.size; ++i) {
    if (value.tag == Tag::List) {
      datum.items.push_back(datum_of(value.items[i]));
      continue;
    }
    const std::string_view key = value.items[i++].text();
    datum.members.push_back(key == "attributes" ? record_at(value, key) : datum_of(value.items[i]));
    datum.members.back().key = key;
  }
  return datum;
}

Datum number_of(Value value) {
  if (value.tag == Tag::Text) return Datum::of_number(value.text());
  // JavaScript's exporters have written 64 bits as two halves.
  const Value high = member_at(value, "high");
  const Value low = member_at(value, "low");
  if (high.tag != Tag::Int || low.tag != Tag::Int) return datum_of(value);
  return datum_of(static_cast<std::int64_t>(static_cast<std::uint64_t>(high.integer) << 32 |
                                            static_cast<std::uint32_t>(low.integer)));
}

Datum unwrap(Value any) {
  if (any.tag != Tag::Record) return datum_of(any);
  for (std::size_t i = 0; i < any.size; i += 2) {
    const auto is = [&](std::string_view name) { return is_otlp_key(any.items[i].text(), name); };
    const Value value = any.items[i + 1];
    if (value.is_missing()) continue;
    if (is("stringValue") || is("boolValue") || is("bytesValue")) return datum_of(value);
    if (is("intValue") || is("doubleValue")) return number_of(value);
    if (!is("arrayValue") && !is("kvlistValue")) {
      throw BadCell{excerpt(any.items[i].text()) + " is no kind of value, as 'stringValue' is"};
    }
    require(value, Tag::Record, any.items[i].text());
    if (is("kvlistValue")) return record_at(value, "values");
    Datum list{Datum::Shape::List};
    for (const Value& item : items_at(value, "values")) list.items.push_back(unwrap(item));
    return list;
  }
  return {};
}

/// The number of an enum's value, which protobuf's own printers give by name.
std::optional<std::ptrdiff_t> enum_named(std::string_view name) {
  constexpr std::array kKinds{"UNSPECIFIED"sv, "INTERNAL"sv, "SERVER"sv,
                              "CLIENT"sv,      "PRODUCER"sv, "CONSUMER"sv};
  constexpr std::array kCodes{"UNSET"sv, "OK"sv, "ERROR"sv};
  constexpr std::array kLevels{"TRACE"sv, "DEBUG"sv, "INFO"sv, "WARN"sv, "ERROR"sv, "FATAL"sv};
  const auto place_in = [&](std::string_view prefix, std::span<const std::string_view> words) {
    const auto word = name.starts_with(prefix)
                          ? std::ranges::find(words, name.substr(prefix.size()))
                          : words.end();
    return word == words.end() ? std::nullopt : std::optional(word - words.begin());
  };
  if (const auto kind = place_in("SPAN_KIND_", kKinds)) return kind;
  if (const auto code = place_in("STATUS_CODE_", kCodes)) return code;
  if (name == "SEVERITY_NUMBER_UNSPECIFIED") return 0;
  // Each level has four numbers: INFO, INFO2, INFO3 and INFO4.
  const int step =
      !name.empty() && name.back() >= '2' && name.back() <= '4' ? name.back() - '0' : 1;
  name.remove_suffix(step == 1 ? 0 : 1);
  if (const auto level = place_in("SEVERITY_NUMBER_", kLevels)) return 4 * *level + step;
  return std::nullopt;
}

Datum count_of(Value value) {
  if (value.is_missing()) return Datum::of_literal("0");
  const auto number = value.tag == Tag::Text ? enum_named(value.text()) : std::nullopt;
  return number_of(number ? Value(*number) : value);
}

Datum time_of(Value value) {
  Datum time = number_of(value);
  if (time.shape != Datum::Shape::Literal) return time;
  // A program that holds the number as a double may write an exponent.
  if (const std::optional<Decimal> exact = parse_decimal(time.text)) time.text = to_string(*exact);
  return time.text == "0" ? Datum() : time;
}

Datum read_member(Value message, const RecordMember& member) {
  const Value value = member_at(message, member.path);
  switch (member.type) {
    case Type::Text: return value.is_missing() ? Datum::of_text("") : datum_of(value);
    case Type::MaybeText:
      return value.tag == Tag::Text && value.size == 0 ? Datum() : datum_of(value);
    case Type::Count: return count_of(value);
    case Type::Time: return time_of(value);
    case Type::AnyValue: return unwrap(value);
    case Type::Messages: break;
  }
  require(value, Tag::List, member.path);
  return value.is_missing() ? Datum{Datum::Shape::List} : datum_of(value);
}

void add_times_of_span(Value span, Fields& fields) {
  const Datum start = time_of(member_at(span, "startTimeUnixNano"));
  const Datum end = time_of(member_at(span, "endTimeUnixNano"));
  for (const Datum* time : {&start, &end}) {
    if (time->shape != Datum::Shape::Null && !parse_decimal(time->text)) {
      throw BadCell{"the span's time " + excerpt(time->text) + " is not a number of nanoseconds"};
    }
  }
  const std::optional<Decimal> first = parse_decimal(start.text);
  const std::optional<Decimal> last = parse_decimal(end.text);
  const auto duration_in = [&](TimeUnit unit) {
    if (!first || !last) return Datum();
    const Decimal duration{(last->billionths - first->billionths) / nanoseconds_in(unit)};
    return Datum::of_literal(to_string(duration));
  };
  fields.add("time", start);
  fields.add("duration_ns", duration_in(TimeUnit::Nanosecond));
  fields.add("duration_ms", duration_in(TimeUnit::Millisecond));
}

Datum time_of_log(Value record) {
  const Datum time = time_of(member_at(record, "timeUnixNano"));
  return time.shape != Datum::Shape::Null ? time
                                          : time_of(member_at(record, "observedTimeUnixNano"));
}

}  // namespace

bool is_otlp_key(std::string_view key, std::string_view name) {
  std::size_t at = 0;
  for (const char wanted : name) {
    const bool is_gap = at < key.size() && key[at] == '_' && wanted >= 'A' && wanted <= 'Z';
    at += is_gap ? 1 : 0;
    if (at == key.size() || key[at] != (is_gap ? wanted - 'A' + 'a' : wanted)) return false;
    ++at;
  }
  return at == key.size();
}

void OtlpFlattener::add_record(Value record, Fields& fields) const {
  if (signal_ == Signal::Spans) {
    add_times_of_span(record, fields);
  } else {
    fields.add("time", time_of_log(record));
    // Early versions gave a log record a name.
    const Value name = member_at(record, "name");
    if (!name.is_missing()) fields.add("name", datum_of(name));
  }
  for (const RecordMember& member : members_of(signal_)) {
    fields.add(member.path, read_member(record, member));
  }
  add_attributes(record, "attributes.", fields);
}

void OtlpFlattener::add_scope(Value scope, Fields& fields) const {
  require(scope, Tag::Record, "scope");
  for (const RecordMember& member : kScopeMembers) {
    fields.add(std::string("scope.").append(member.path), read_member(scope, member));
  }
  add_attributes(scope, "scope.attributes.", fields);
}

void OtlpFlattener::add_resource(Value resource, Fields& fields) const {
  require(resource, Tag::Record, "resource");
  add_attributes(resource, "resource.attributes.", fields);
}

void OtlpFlattener::add_attributes(Value owner, std::string_view prefix, Fields& fields) const {
  const Datum attributes = record_at(owner, "attributes");
  for (const Datum& attribute : attributes.members) {
    const bool clashes = is_own_name(signal_, attribute.key);
    if (!clashes) fields.add(attribute.key, attribute);
    if (!clashes && !qualifies_) continue;
    const std::string full_name = std::string(prefix) + attribute.key;
    fields.add(full_name, attribute);
    if (clashes) on_clash_(attribute.key, full_name);
  }
}

}  // namespace vigil::trace
