#include "vigil/text/cursor.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::text {
namespace {

using Kind = Token::Kind;

std::string help_for(const std::string& slip, const std::vector<std::string>& known,
                     std::string_view sigil = "") {
  const std::optional<std::string> nearest = trace::nearest_name(slip, known);
  return nearest ? fmt::format("did you mean '{}{}'?", sigil, trace::printable(*nearest)) : "";
}

}  // namespace

const Token& Cursor::peek(std::size_t ahead) const {
  return rest_[std::min(ahead, rest_.size() - 1)];
}

const Token& Cursor::next() {
  const Token& token = peek();
  if (token.kind != Kind::End) rest_ = rest_.subspan(1);
  if (token.kind < Kind::Break) end_ = token.span.end;
  return token;
}

bool Cursor::is_at(std::string_view text, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == Kind::Word || token.kind == Kind::Symbol) && token.text == text;
}

bool Cursor::take(std::string_view text) {
  if (!is_at(text)) return false;
  next();
  return true;
}

bool Cursor::take_joint(std::string_view text) {
  if (!take(text)) return false;
  if (is_at(Kind::Break)) next();
  return true;
}

void Cursor::expect(std::string_view text) {
  if (!take(text)) fail_expecting(Words(&text, 1));
}

const Token& Cursor::expect(Kind kind, std::string_view what) {
  if (!is_at(kind)) fail_expecting(what);
  return next();
}

const Token& Cursor::name(std::string_view what) {
  return is_at(Kind::Number) || is_at(Kind::String) ? next() : expect(Kind::Word, what);
}

std::int64_t Cursor::integer() {
  const Token& first = peek();
  std::string digits = take("-") ? "-" : "";
  digits += expect(Kind::Number, "a whole number").text;
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    fail(since(first), "expected a whole number that fits 64 bits");
  }
  return value;
}

void Cursor::open_block() {
  if (is_at(Kind::Braced)) {
    fail(Span{peek().span.begin, peek().span.begin + 1}, "a block's '{' ends its line",
         "put each item, and the '}', on a line of its own");
  }
  if (is_at(Kind::Break) && is_at("{", 1)) next();
  expect("{");
  end_line();
}

bool Cursor::closes_block() {
  if (is_at(Kind::End)) fail_expecting("'}'");
  if (!take("}")) return false;
  end_line();
  return true;
}

void Cursor::fail_expecting(std::string_view what, std::string help) const {
  std::string found = trace::excerpt(source()[peek().span]);
  if (is_at(Kind::Break)) found = "the end of the line";
  if (is_at(Kind::End)) found = "the end of the file";
  fail(peek().span, fmt::format("expected {}, found {}", what, found), std::move(help));
}

void Cursor::fail_expecting(Words words) const {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    list += fmt::format("{}'{}'", i == 0 ? "" : i + 1 == words.size() ? " or " : ", ", words[i]);
  }
  fail_expecting(list,
                 is_at(Kind::Word) ? help_for(peek().text, {words.begin(), words.end()}) : "");
}

std::size_t Names::declare(const Token& name) {
  const auto [entry, is_new] = known_.emplace(name.text, Entry{count_, name.span});
  if (is_new) return count_++;
  fail(name.span,
       fmt::format("the {} '{}{}' is declared twice", noun_, sigil_, trace::printable(name.text)),
       "", {{entry->second.span, "it is first declared here"}});
}

std::size_t Names::find(const Token& name) const {
  if (const auto found = known_.find(name.text); found != known_.end()) return found->second.id;
  std::vector<std::string> all;
  all.reserve(known_.size());
  for (const auto& each : known_) all.push_back(each.first);
  fail(name.span,
       fmt::format("no {} '{}{}' has been declared", noun_, sigil_, trace::printable(name.text)),
       help_for(name.text, all, sigil_));
}

}  // namespace vigil::text
