#include "vigil/features/context.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "vigil/diagnostics/source.h"
#include "vigil/features/files.h"
#include "vigil/features/json_text.h"
#include "vigil/reference/texts.h"
#include "vigil/syntax/encoding.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil::features {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse_context(std::string_view origin, std::string_view cause) {
  throw ContextError(fmt::format("{}: {}", trace::printable(origin), cause));
}

/// The library would let the last of two members of one name win.
Json parse_context(std::string_view text, std::string_view origin) {
  constexpr int kMostDepth = 32;
  std::vector<std::set<std::string>> open;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kMostDepth) refuse_context(origin, "this is nested more than 32 deep");
    if (event == Json::parse_event_t::object_start) open.emplace_back();
    if (event == Json::parse_event_t::object_end) open.pop_back();
    if (event == Json::parse_event_t::key && !open.back().insert(parsed).second) {
      refuse_context(origin, trace::excerpt(parsed.get<std::string>()) + " is given twice");
    }
    return true;
  };
  try {
    return Json::parse(text, watch);
  } catch (const Json::parse_error& error) {
    const Position at =
        position_of({"", std::string(text)},
                    static_cast<std::uint32_t>(std::max<std::size_t>(error.byte, 1) - 1));
    std::string_view cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) {
      cause.remove_prefix(dash + 3);
    }
    refuse_context(
        fmt::format("{}:{}:{}", origin, at.line, at.column),
        "this is not JSON: " + trace::printable(cause.substr(0, cause.find("; last read"))));
  } catch (const Json::out_of_range&) {
    refuse_context(origin, "a number is out of range");
  }
}

ContextValue context_value_of(const Json& json, const std::string& name, std::string_view origin) {
  if (json.is_boolean()) return {json.get<bool>()};
  if (json.is_string()) return {json.get<std::string>()};
  if (json.is_number_float() ||
      (json.is_number_unsigned() && json.get<std::uint64_t>() > INT64_MAX)) {
    return {json.get<double>()};
  }
  if (json.is_number()) return {json.get<std::int64_t>()};
  if (!json.is_array()) {
    refuse_context(origin,
                   fmt::format("the list {} holds {}, and not just numbers, texts, true "
                               "and false",
                               trace::excerpt(name), json.is_null() ? "null" : "an object"));
  }
  ContextValue::List items;
  for (const Json& item : json) items.push_back(context_value_of(item, name, origin));
  return {std::move(items)};
}

void merge_members(const Json& object, const std::string& prefix, std::string_view origin,
                   std::set<std::string>& given, Context& context) {
  for (const auto& [key, value] : object.items()) {
    if (key.empty()) refuse_context(origin, "a name is empty");
    const std::string name = prefix + key;
    if (!given.insert(trace::fold_name(name)).second) {
      refuse_context(origin, trace::excerpt(name) + " is given twice");
    }
    if (value.is_object()) {
      merge_members(value, name + ".", origin, given, context);
    } else if (value.is_null()) {
      context.erase(name);
    } else {
      context.set(name, context_value_of(value, name, origin));
    }
  }
}

std::string_view without_blanks(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

}  // namespace

std::string json_text(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string to_string(const ContextValue& value) {
  if (const auto* text = std::get_if<std::string>(&value.value)) return json_text(*text);
  if (const auto* truth = std::get_if<bool>(&value.value)) return *truth ? "true" : "false";
  if (const auto* whole = std::get_if<std::int64_t>(&value.value)) return std::to_string(*whole);
  if (const auto* real = std::get_if<double>(&value.value)) return Json(*real).dump();
  std::string text;
  for (const ContextValue& item : std::get<ContextValue::List>(value.value)) {
    text += (text.empty() ? "" : ",") + to_string(item);
  }
  return "[" + text + "]";
}

std::string to_json(const Context& context) {
  std::string text;
  for (const auto& [folded, entry] : context.entries()) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : ",", json_text(entry.name),
                        to_string(entry.value));
  }
  return "{" + text + "}";
}

void Context::set(std::string_view name, ContextValue value) {
  entries_.insert_or_assign(trace::fold_name(name), Entry{std::string(name), std::move(value)});
}

void Context::erase(std::string_view name) {
  const std::string folded = trace::fold_name(name);
  std::erase_if(entries_, [&](const auto& entry) {
    return entry.first == folded || entry.first.starts_with(folded + ".");
  });
}

const ContextValue* Context::find(std::string_view name) const {
  const auto found = entries_.find(trace::fold_name(name));
  return found == entries_.end() ? nullptr : &found->second.value;
}

void Context::assign(std::string_view assignment) {
  const std::size_t sign = assignment.find('=');
  const std::string name(without_blanks(assignment.substr(0, sign)));
  if (sign == std::string_view::npos || name.empty())
    refuse_context(assignment, "write NAME=VALUE");
  if (!trace::is_utf8(assignment)) refuse_context(assignment, "this is not valid UTF-8");
  if (name.find_last_of("<>!") == name.size() - 1) {
    refuse_context(assignment, "a context gives values, and compares none: write NAME=VALUE");
  }
  const std::string_view text = without_blanks(assignment.substr(sign + 1));
  const std::string word = trace::fold_name(text);
  if (text.empty()) refuse_context(assignment, "the value is missing");
  if (text[0] == '=') refuse_context(assignment, "write NAME=VALUE, with one '='");
  if (text[0] == '"' || text[0] == '[' || text[0] == '{' || text == "null") {
    Json object;
    object[name] = parse_context(text, "the value of " + name);
    merge_json(object.dump(), assignment);
  } else if (text.find('=', text.find_first_of(",; ")) != std::string_view::npos) {
    refuse_context(assignment, "give each NAME=VALUE by itself, or put the value in \"quotes\"");
  } else if (word == "true" || word == "false") {
    set(name, {word == "true"});
  } else if (const Value number = reference::number_spelled(text); number.is_number()) {
    set(name, number.tag == Tag::Int ? ContextValue{number.integer} : ContextValue{number.real});
  } else {
    set(name, {std::string(text)});
  }
}

void Context::merge_json(std::string_view json, std::string_view origin) {
  const Json object = parse_context(json, origin);
  if (!object.is_object()) {
    refuse_context(origin, "a context is a JSON object, such as {\"memory\": 64}");
  }
  Context merged = *this;
  std::set<std::string> given;
  merge_members(object, "", origin, given, merged);
  *this = std::move(merged);
}

void Context::merge_argument(const std::string& argument) {
  std::error_code absent;
  if (without_blanks(argument).starts_with('{')) {
    merge_json(argument, "--context");
  } else if (argument.find('=') != std::string::npos &&
             !std::filesystem::exists(argument, absent)) {
    assign(argument);
  } else {
    std::string fault;
    std::optional<std::string> text = read_text(argument, fault);
    if (!text) {
      throw ContextError(
          fmt::format("cannot read the context {}: {}\n  help: give a JSON file, or "
                      "NAME=VALUE",
                      trace::printable(argument), fault));
    }
    // The parser reports what is left undecoded.
    Source source{argument, *text};
    const bool is_decoded = !syntax::decode(source);
    merge_json(is_decoded ? source.text : *text, argument);
  }
}

}  // namespace vigil::features
