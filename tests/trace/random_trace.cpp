#include "trace/random_trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

namespace vigil::trace::test {
namespace {

using enum FieldType;

class Generator {
 public:
  Generator(std::uint32_t seed, std::size_t calm)
      : random_(seed), oddness_(calm * (2 + below(40))), clock_kind_(below(4)) {}

  /// Columns whose names start with `u` are not used.
  Schema schema() {
    Schema schema;
    columns_.push_back({"time_ms", Text});
    for (std::size_t count = below(7); columns_.size() <= count;) {
      const auto type = static_cast<FieldType>(below(7));
      const bool used = !one_in(3);
      const std::string name = fmt::format(
          "{}{}{}", used ? "f" : "u", std::string(one_in(4) ? below(70) : 0, 'x'), columns_.size());
      columns_.push_back({one_in(5) ? name + ".in" : name, type});
      if (used) schema.fields.push_back({columns_.back().name, type, true});
    }
    schema.fields.push_back({"time_ms", Any});
    schema.clock.needed = !one_in(4);
    // With a field for the type of event, JSON's keys are guessed in another way.
    const auto text = std::ranges::find(schema.fields, Text, &FieldRequest::type);
    if (text != schema.fields.end()) {
      schema.events = {"a", "never"};
      schema.event_field = text - schema.fields.begin();
    }
    return schema;
  }

  std::string csv(std::size_t rows) {
    const std::string separator = columns_.size() == 1 ? "," : pick({",", ",", ";", "\t"});
    const std::string feed = pick({"\n", "\r\n"});
    std::string text;
    for (const FieldRequest& column : columns_)
      text += (text.empty() ? "" : separator) + column.name;
    for (std::size_t row = 0; row < rows; ++row) {
      text += odd() ? pick({"\n\n", "\r\n", "\n  \r\n"}) : feed;
      text += csv_cell(next_time());
      for (std::size_t i = 1; i < columns_.size(); ++i)
        text += separator + csv_cell(csv_value(columns_[i].type));
    }
    return one_in(2) ? text + feed : text;
  }

  std::string json(std::size_t rows, bool array) {
    spans_lines_ = array;
    gap_ = pick({"", " "});
    std::string text = array ? "[" : "";
    for (std::size_t row = 0; row < rows; ++row) {
      text += space() + json_row() + space() + (array ? "," : "") + (odd() ? "\r\n\n" : "\n");
    }
    return array ? text + "]" : text;
  }

  void damage(std::string& text) {
    constexpr std::string_view kBytes{
        "\"\\,:{}[]\n\r\t 0019.-+eEtfnud\xff\xc3\xe2\xed\xa0\x80\x01\0", 34};
    for (std::size_t count = 1 + below(2); count != 0 && !text.empty(); --count) {
      const std::size_t at = below(text.size());
      if (one_in(20)) {
        text.resize(at);
      } else if (one_in(10)) {
        text.insert(at, text.substr(at, below(30)));
      } else {
        const std::size_t removed = below(2);
        const std::size_t added = removed == 0 ? 1 : below(2);
        text.replace(at, removed, added, kBytes[below(kBytes.size())]);
      }
    }
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  bool odd() { return one_in(oddness_); }
  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }

  std::string digits(std::size_t most) {
    std::string text(1 + below(most), '0');
    for (char& c : text) c = static_cast<char>('0' + below(10));
    return text;
  }

  std::string integer(std::size_t most) {
    const std::string text = digits(most);
    return (one_in(4) ? "-" : "") + (text[0] == '0' ? "0" : text);
  }

  std::string number() {
    std::string text = integer(one_in(4) ? 22 : 5);
    if (one_in(2)) text += "." + digits(one_in(4) ? 22 : 4);
    if (odd()) text += pick({"e3", "E-2", "e+10"});
    return text;
  }

  std::string next_time() {
    time_ += below(3) * 700 + 1;
    if (clock_kind_ == 0) return std::to_string(time_);
    if (clock_kind_ == 1) return std::to_string(1'700'000'000'000 + time_);
    if (clock_kind_ == 2) return std::to_string(time_) + (odd() ? "" : "." + digits(12));
    return fmt::format("2024-02-29T{:02}:{:02}:{:02}.{:03}{}", time_ / 3'600'000,
                       time_ / 60'000 % 60, time_ / 1000 % 60, time_ % 1000,
                       pick({"Z", "", "+00:00", "1234567Z"}));
  }

  std::string words(std::initializer_list<const char*> awkward) {
    std::string text;
    const bool plain = one_in(2);
    for (std::size_t count = below(one_in(6) ? 60 : 5); count != 0; --count) {
      text += plain || one_in(2) ? pick({"a", "true", "f", "NA", "7", " ", "quite_a_long_word"})
                                 : pick(awkward);
    }
    return text;
  }

  std::string csv_value(FieldType type) {
    if (odd()) return type == Text || type == Any ? "" : pick({"", "NA", "null"});
    switch (type) {
      case Bool: return pick({"0", "1", "true", "False", "TRUE", "false", "yes", "2"});
      case Int: return integer(18) + (odd() ? ".0" : "");
      case Number:
      case Float: return odd() ? pick({".5", "5.", "+1", "007", "-.5", "inf"}) : number();
      case Text: return words({",", "\"", "\u00e9", odd() ? "\r\n" : ";"});
      case List: return "[" + number() + "]";
      case Any: break;
    }
    return csv_value(static_cast<FieldType>(below(5)));
  }

  std::string csv_cell(const std::string& value) {
    std::string cell = value;
    if (odd() || value.find_first_of(",;\"\n") != std::string::npos) {
      cell = "\"";
      for (const char c : value) cell.append(c == '"' ? 2 : 1, c);
      cell += '"';
    }
    return odd() && odd() ? " " + cell + " " : cell;
  }

  std::string space() {
    return odd() && odd() ? pick({" ", "\t", "\r ", spans_lines_ ? "\n" : "  "}) : "";
  }

  std::string member(const std::string& key, const std::string& value) {
    std::string text = space() + '"';
    text += odd() && key[0] == 'f' ? "\\u0066" + key.substr(1) : key;
    return text + '"' + space() + ':' + gap_ + space() + value + space();
  }

  std::string json_value(FieldType type, int depth) {
    if (odd()) return "null";
    switch (type) {
      case Bool: return pick({"true", "false", "true", "false", "0", "\"on\""});
      case Int: return integer(18);
      case Number:
      case Float: return odd() ? '"' + number() + '"' : number();
      case Text:
        return '"' +
               words({"\\\"", "\\\\", "\\n", "\\/", "\\u00E9", "\\ud7ff", "\\uD83D\\ude00",
                      "\u00e9", "\u20ac", "\u0800", "\ud7ff", "\U0001f600", ",\\\"f1\\\":", "}"}) +
               '"';
      case List: {
        std::string text = "[" + space();
        for (std::size_t i = 0, count = depth < 3 ? below(4) : 0; i < count; ++i) {
          text += (i == 0 ? "" : "," + gap_) + json_value(Any, depth + 1) + space();
        }
        return text + "]";
      }
      case Any: break;
    }
    if (depth < 3 && one_in(6))
      return "{" + (odd() ? "" : member("k", json_value(Any, depth + 1))) + "}";
    return json_value(static_cast<FieldType>(below(6)), depth);
  }

  std::string json_row() {
    const std::string time = next_time();
    std::vector<std::string> members{
        member("time_ms", clock_kind_ == 3 || odd() ? '"' + time + '"' : time)};
    for (std::size_t i = 1; i < columns_.size(); ++i) {
      if (odd()) continue;
      const std::string& name = columns_[i].name;
      const std::string value = json_value(columns_[i].type, 0);
      members.push_back(name.ends_with(".in") && !odd() ? member(name.substr(0, name.size() - 3),
                                                                 "{" + member("in", value) + "}")
                                                        : member(name, value));
    }
    if (odd()) std::swap(members.front(), members[below(members.size())]);
    std::string text;
    for (const std::string& next : members) text += (text.empty() ? "{" : "," + gap_) + next;
    return text + "}";
  }

  std::mt19937 random_;
  std::size_t oddness_;  ///< One in so many things is unusual.
  std::size_t clock_kind_;
  std::vector<FieldRequest> columns_;
  std::size_t time_ = 0;
  bool spans_lines_ = false;
  std::string gap_;
};

}  // namespace

RandomTrace random_trace(std::uint32_t seed, std::size_t rows, bool damaged, std::size_t calm) {
  Generator generator(seed, calm);
  RandomTrace trace{generator.schema()};
  trace.text = seed % 5 < 2 ? generator.csv(rows) : generator.json(rows, seed % 5 == 4);
  if (damaged) generator.damage(trace.text);
  return trace;
}

}  // namespace vigil::trace::test
