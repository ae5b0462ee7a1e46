// Holds JSON lines, as they are read in groups and by lane, to the general path.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "support/catch.h"
#include "trace/random_trace.h"
#include "trace/reading.h"
#include "vigil/trace/printable.h"

namespace vigil::trace::test {
namespace {

using enum FieldType;

/// Mostly sound lines of one shape, or of any, with rare surprises.
class LineGenerator {
 public:
  explicit LineGenerator(std::uint32_t seed)
      : random_(seed),
        rarity_(std::array<std::size_t, 4>{8, 100, 1000, 10'000}[below(4)]),
        shuffles_(below(4) == 0),
        omits_(below(3) == 0),
        has_only_flags_(below(4) == 0),
        gap_(below(2), ' '),
        feed_(below(4) == 0 ? "\r\n" : "\n") {
    schema_.clock.needed = below(4) != 0;
    shape_ = object("", 0);
  }

  RandomTrace trace(std::size_t rows) {
    const bool is_array = below(4) == 0;
    const std::size_t fault_rarity = below(3) == 0 ? SIZE_MAX : rows / 2;
    std::string text = is_array ? "[" + feed_ : "";
    for (std::size_t row = 0; row < rows; ++row) {
      std::string line = "{" + member("time", std::to_string(9990 + 3 * row)) + "," + gap_ +
                         spell(shape_).substr(1) + (is_array ? "," : "");
      if (row != 0 && below(fault_rarity) == 0) damage(line);
      text += (is_array ? "  " : space()) + line + space() + feed_ + (is_rare() ? feed_ : "");
    }
    return {schema_, is_array ? text + "]" : text};
  }

 private:
  struct Node {
    std::string key;
    FieldType type = Any;
    std::vector<Node> members = {};
  };

  std::size_t below(std::size_t bound) { return random_() % bound; }
  bool is_rare() { return below(rarity_) == 0; }
  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }
  std::string space() { return is_rare() && below(4) == 0 ? pick({" ", "\t", " \r "}) : ""; }

  Node object(const std::string& prefix, int depth) {
    Node node;
    for (std::size_t i = 0, count = 1 + below(depth == 0 ? 7 : 3); i < count; ++i) {
      const std::string key =
          fmt::format("{}{}", below(5) == 0 ? std::string(below(45), 'k') : pick({"k", "a:"}), i);
      Node part = depth < 2 && below(5) == 0 ? object(prefix + key + '.', depth + 1) : Node();
      part.key = key;
      if (part.members.empty())
        part.type = std::array{Bool, Bool, Int, Number, Text, List}[has_only_flags_ ? 0 : below(6)];
      if (below(part.members.empty() ? 2 : 8) == 0) {
        schema_.fields.push_back({prefix + key, below(4) == 0 ? Any : part.type, true});
        if (below(8) == 0) schema_.fields.push_back({prefix + key, Any, true});
      }
      node.members.push_back(std::move(part));
    }
    return node;
  }

  std::string member(const std::string& key, const std::string& value) {
    const std::string name = is_rare() && key[0] == 'k' ? "\\u006b" + key.substr(1) : key;
    return space() + '"' + name + '"' + space() + ':' + gap_ + space() + value + space();
  }

  std::string spell(const Node& node) {
    if (&node != &shape_ && is_rare()) return "null";
    if (node.members.empty()) return scalar(node.type);
    std::vector<std::string> parts;
    for (const Node& part : node.members) {
      const bool is_left_out = !parts.empty() && (omits_ ? below(4) == 0 : is_rare());
      if (!is_left_out) parts.push_back(member(part.key, spell(part)));
    }
    if (is_rare()) parts.push_back(member(fmt::format("new{}", below(20)), "{}"));
    if (below(4000) == 0) parts.push_back(parts[below(parts.size())]);
    if (shuffles_ || is_rare()) std::ranges::shuffle(parts, random_);
    std::string text;
    for (const std::string& part : parts) text += (text.empty() ? "{" : "," + gap_) + part;
    return text + "}";
  }

  std::string scalar(FieldType type) {
    const std::string digits = std::to_string(random_() >> below(32));
    switch (type) {
      case Bool: return is_rare() ? pick({"0", "\"yes\"", "NaN"}) : pick({"true", "false"});
      case Int: return is_rare() ? "-" + digits : digits;
      case Number:
        if (is_rare()) return pick({"1e3", "-0.5E-2", "0.1234567890123456789012345678901234"});
        return pick({"", "-"}) + digits + pick({"", ".5", ".025"});
      case List: return pick({"[]", "[1, 2]", R"([{"a": [true]}, "]"])"});
      default: break;
    }
    std::string text = "\"";
    for (std::size_t left = below(below(2) == 0 ? 3 : 50); left != 0; --left) {
      text += below(30) == 0
                  ? pick({"\\u00e9", "\\ud83d\\ude00", "\u00e9", "\\b"})
                  : pick({"a", "but", "frn", "\\\\", "\\\"", "\\/", "\\n", "\\t", "\\r\\f"});
    }
    return text + '"';
  }

  void damage(std::string& line) {
    constexpr std::string_view kBytes{"\"\\,:{}[]\n\t 0019.-+eEtfnux\xff\x01\0", 28};
    const std::size_t removed = below(2);
    line.replace(below(line.size()), removed, removed == 0 ? 1 : below(2),
                 kBytes[below(kBytes.size())]);
  }

  std::mt19937 random_;
  std::size_t rarity_;
  bool shuffles_;
  bool omits_;
  bool has_only_flags_;
  std::string gap_;
  std::string feed_;
  Schema schema_;
  Node shape_;
};

void require_same(const Reading& fast, const Reading& general) {
  REQUIRE(fast.error == general.error);
  REQUIRE(fast.lines == general.lines);
  REQUIRE(fast.times == general.times);
  REQUIRE(fast.values == general.values);
  REQUIRE(fast.seen == general.seen);
}

/// Warnings come table by table, and so in another order if lanes move the tables' borders.
std::string notices_in_order(const Reading& reading) {
  std::vector<std::string> lines;
  for (std::size_t at = 0; at < reading.notices.size(); at += lines.back().size()) {
    lines.push_back(reading.notices.substr(at, reading.notices.find('\n', at) + 1 - at));
  }
  std::ranges::sort(lines);
  std::string all;
  for (const std::string& line : lines) all += line;
  return all;
}

/// Gives the general path's reading.
Reading check_lines_agree(std::uint32_t seed, const RandomTrace& trace, std::size_t batch_rows) {
  CAPTURE(seed, printable(trace.text.substr(0, 1000)));
  ReadOptions options{.batch_rows = batch_rows, .fast_path = false};
  options.skips_bad_rows = seed % 2 == 0;
  const Reading general = read(trace.text, trace.schema, options);
  options.fast_path = true;
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (const std::int64_t rows_before_lanes : {1, 1'000'000}) {
    const std::int64_t target = targets[(seed / 6 + rows_before_lanes) % targets.size()];
    CAPTURE(rows_before_lanes, hwy::TargetName(target));
    options.lanes.after_rows = rows_before_lanes;
    hwy::SetSupportedTargetsForTest(target);
    const Reading fast = read(trace.text, trace.schema, options);
    hwy::SetSupportedTargetsForTest(0);
    require_same(fast, general);
    if (general.error.empty()) REQUIRE(notices_in_order(fast) == notices_in_order(general));
  }
  return general;
}

/// VIGIL_TRACE_ROUNDS multiplies the number of traces, for a longer search.

TEST_CASE("JSON lines of one shape or of many read alike in groups, by lane and one by one") {
  std::uint32_t errors = 0;
  std::size_t rows = 0;
  for (std::uint32_t seed = 0; seed < seeds(200); ++seed) {
    const std::size_t batch_rows = seed % 3 == 0 ? 150 : 7 + seed % 90;
    const Reading reading = check_lines_agree(seed, LineGenerator(seed).trace(400), batch_rows);
    errors += reading.error.empty() ? 0 : 1;
    rows += reading.lines.size();
  }
  CHECK(errors > seeds(200) / 8);
  CHECK(rows > 250 * seeds(200));
}

TEST_CASE("Long JSON strings read alike on every path, wherever an escape or a fault falls") {
  const std::vector<std::string> sound{"\\\\",    "\\\"",    "\\n",     "\\/",
                                       "\\u00e9", "\\uABcd", "\\\\u",   "\\\\\\\"",
                                       "\\b",     "\u00e9",  "\\ud7ff", "\\ud83d\\ude00"};
  const std::vector<std::string> faults{
      "\\",      "\\x",     "\\U00e9", "\\ug0e9", "\\u0ge9", "\\u00g9", "\\u00eg", "\\u00",
      "\\ud83d", "\\uDC00", "\"",      "\t",      "\\\t",    "\n",      "\\\n",    "\\\u00e9"};
  std::size_t rows = 0;
  for (std::uint32_t seed = 0; seed < seeds(120); ++seed) {
    std::mt19937 random(seed);
    const std::size_t kinds = seed % 5 < 3 ? 8 : sound.size();
    const std::size_t gap = std::array{2, 20, 70}[random() % 3];
    const auto prose = [&](std::size_t size) {
      std::string text;
      while (text.size() < size) text += std::string(random() % gap, 'q') + sound[random() % kinds];
      return text;
    };
    std::string text;
    for (int row = 0; row < 400; ++row) {
      std::string value = prose(random() % 200);
      if (row > 100 && random() % 60 == 0) value += faults[random() % faults.size()] + 'q';
      value = random() % 100 == 0 ? "null" : '"' + value + prose(random() % 100) + '"';
      text += fmt::format("{{\"m\":{},\"n\":{}}}\n", value, row);
    }
    const Schema schema = seed % 4 < 2 ? Schema{{{"n", Int}}} : Schema{{{"n", Int}, {"m", Text}}};
    rows += check_lines_agree(seed, {schema, text}, 300).lines.size();
  }
  CHECK(rows > 200 * seeds(120));
  CHECK(rows < 398 * seeds(120));
}

TEST_CASE("Objects that break their lines between members start on the right lines") {
  std::string text;
  for (int row = 0; row < 6; ++row) text += "{\"a\": 1,\n \"b\": 2}\n";
  const Reading reading = read(text, {{{"b", Int}}}, {.batch_rows = 2});
  CHECK(reading.lines == std::vector<std::int64_t>{1, 3, 5, 7, 9, 11});
}

TEST_CASE("Every change of one byte in a JSON line among its like reads as on the general path") {
  const Schema schema{{{"n", Number}, {"o.b", Bool}, {"s", Text}, {"v", Bool, true}}};
  const std::string usual =
      R"({"n": 10, "o": {"b": true, "u": {"x": -1.5}}, "s": "a\n", "v": true, "w": false})";
  const std::string other = R"({"s": "", "n": 0, "o": {"b": false}})";
  std::uint32_t seed = 0;
  for (const std::string& neighbours : {usual + '\n' + usual + '\n', usual + '\n' + other + '\n'}) {
    std::string before;
    for (int i = 0; i < 20; ++i) before += neighbours;
    for (std::size_t at = 0; at < usual.size(); ++at) {
      for (const char c : std::string_view("\"\\,:{}\n 0.-e")) {
        for (const std::size_t removed : {0, 1}) {
          const std::string line = std::string(usual).replace(at, removed, 1, c) + '\n';
          // A lane starts after the first batch, and has learned a skeleton or a route by the odd
          // line.
          const RandomTrace trace{schema, before + line + neighbours};
          REQUIRE(check_lines_agree(seed++, trace, 20).lines.size() >= 40);
        }
      }
    }
  }
}

}  // namespace
}  // namespace vigil::trace::test
