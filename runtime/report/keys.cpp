#include "vigil/report/keys.h"

#include "vigil/report/wording.h"
#include "vigil/trace/duration.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

/// A key is text, but reads better unquoted if it is a number in its plainest spelling.
bool needs_quotes(const std::string& part) {
  const auto number = trace::parse_decimal(part);
  return !(number && to_string(*number) == part) && part != "true" && part != "false";
}

}  // namespace

std::vector<std::string> split_key(const run::Keying& keying, std::string_view key) {
  if (keying.parts.size() == 1) return {std::string(key)};
  std::vector<std::string> parts(1);
  bool quoted = false;
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (key[i] == ',' && !quoted) {
      parts.emplace_back();
    } else if (key[i] != '"') {
      parts.back() += key[i];
    } else if (quoted && key.substr(i).starts_with("\"\"")) {
      parts.back() += key[i++];
    } else {
      quoted = !quoted;
    }
  }
  parts.resize(keying.parts.size());
  return parts;
}

std::string key_words(const run::Keying& keying, std::string_view key) {
  const std::vector<std::string> parts = split_key(keying, key);
  std::string words;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    words += (i > 0 ? ", " : "") + trace::printable(keying.parts[i]) + " = ";
    words += needs_quotes(parts[i]) ? shown(std::string_view(parts[i])) : parts[i];
  }
  return words;
}

std::int64_t not_counted_by_key(const run::PropertyResult& result) {
  std::int64_t rest = result.violations;
  for (const run::KeyCount& key : result.keys) rest -= key.violations;
  return rest;
}

}  // namespace vigil::report
