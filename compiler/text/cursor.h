// Steps through tokens. Whatever does not find what it expects fails with a Mistake.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "vigil/text/lexer.h"

namespace vigil::text {

class Cursor {
 public:
  using Words = std::span<const std::string_view>;

  /// The last token is an End.
  Cursor(const Source& source, std::span<const Token> tokens) : source_(&source), rest_(tokens) {}

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  const Token& next();
  /// Whether it is this word or symbol.
  [[nodiscard]] bool is_at(std::string_view text, std::size_t ahead = 0) const;
  [[nodiscard]] bool is_at(Token::Kind kind) const { return peek().kind == kind; }
  bool take(std::string_view text);
  /// The same, for one after which a line may go on below.
  bool take_joint(std::string_view text);

  void expect(std::string_view text);
  const Token& expect(Token::Kind kind, std::string_view what);
  /// A word, a number or a string.
  const Token& name(std::string_view what);
  std::int64_t integer();
  void end_line() { expect(Token::Kind::Break, "the end of the line"); }
  void open_block();
  /// Takes the `}` and the end of its line, if they come next.
  bool closes_block();

  /// The word's position among `words`.
  template <class Enum>
  std::optional<Enum> take_one_of(Words words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (take(words[i])) return static_cast<Enum>(i);
    }
    return std::nullopt;
  }
  template <class Enum>
  Enum one_of(Words words) {
    if (const std::optional<Enum> found = take_one_of<Enum>(words)) return *found;
    fail_expecting(words);
  }

  [[noreturn]] void fail_expecting(std::string_view what, std::string help = {}) const;
  [[noreturn]] void fail_expecting(Words words) const;

  /// From the start of `first` to the end of the last token that was taken, but for a Break.
  [[nodiscard]] Span since(const Token& first) const { return {first.span.begin, end_}; }
  [[nodiscard]] const Source& source() const { return *source_; }

 private:
  const Source* source_;
  std::span<const Token> rest_;
  std::uint32_t end_ = 0;
};

/// The things of one kind that have been declared, numbered in order.
class Names {
 public:
  explicit Names(std::string_view noun, std::string_view sigil = "") : noun_(noun), sigil_(sigil) {}

  /// Fails if the name is taken.
  std::size_t declare(const Token& name);
  void add_unnamed() { ++count_; }
  [[nodiscard]] bool has(const Token& name) const { return known_.contains(name.text); }
  /// Fails, with the nearest name, if there is none.
  [[nodiscard]] std::size_t find(const Token& name) const;

 private:
  struct Entry {
    std::size_t id;
    Span span;
  };
  std::string_view noun_;
  std::string_view sigil_;
  std::map<std::string, Entry> known_;
  std::size_t count_ = 0;
};

}  // namespace vigil::text
