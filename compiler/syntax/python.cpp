#include "vigil/syntax/python.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

namespace vigil::syntax {
namespace {

constexpr int kMostStringNesting = 16;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_name_part(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c) ||
         (c & 0x80) != 0;
}

struct PythonPiece {
  enum class Kind : std::uint8_t { Word, String, Open, Close, Other };
  Kind kind;
  std::string_view text;  ///< For a String, what is between its quotes.
  std::size_t begin;
  std::size_t end;

  [[nodiscard]] bool is(std::string_view word) const {
    return kind != Kind::String && text == word;
  }
};

/// An f-string gives the pieces of each of its fields, in braces.
class PythonLexer {
 public:
  explicit PythonLexer(std::string_view text) : text_(text) {}

  std::vector<PythonPiece> pieces() && {
    while (at_ < text_.size()) code(0);
    return std::move(pieces_);
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  [[nodiscard]] bool sees(std::string_view next) const {
    return at_ >= text_.size() || text_.substr(at_).starts_with(next);
  }

  void take(PythonPiece::Kind kind, std::size_t size) {
    pieces_.push_back({kind, text_.substr(at_, size), at_, at_ + size});
    at_ += size;
  }

  /// In a field of an f-string, `nesting` is not 0, and it stops where the expression does.
  void code(int nesting) {
    for (int depth = 0; at_ < text_.size();) {
      const char c = peek();
      const bool ends_field = c == '}' || c == ':' || (c == '!' && peek(1) != '=');
      if (nesting > 0 && depth == 0 && ends_field) return;
      if (c == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (c == '"' || c == '\'') {
        string({}, nesting);
      } else if (is_name_part(c)) {
        word(nesting);
      } else if (c == '(' || c == '[' || c == '{') {
        ++depth;
        take(PythonPiece::Kind::Open, 1);
      } else if (c == ')' || c == ']' || c == '}') {
        --depth;
        take(PythonPiece::Kind::Close, 1);
      } else if (c > ' ' && c != '\\') {
        take(PythonPiece::Kind::Other, peek(1) == '=' ? 2 : 1);
      } else {
        ++at_;
      }
    }
  }

  void word(int nesting) {
    const bool is_number = is_digit(peek());
    std::size_t size = 1;
    while (is_name_part(peek(size)) || (is_number && peek(size) == '.')) ++size;
    const std::string_view prefix = text_.substr(at_, size);
    if ((peek(size) == '"' || peek(size) == '\'') && size <= 2 &&
        prefix.find_first_not_of("rbufRBUF") == std::string_view::npos) {
      at_ += size;
      string(prefix, nesting);
    } else {
      take(is_number ? PythonPiece::Kind::Other : PythonPiece::Kind::Word, size);
    }
  }

  void string(std::string_view prefix, int nesting) {
    const bool formats =
        prefix.find_first_of("fF") != std::string_view::npos && nesting < kMostStringNesting;
    const std::string_view quote =
        text_.substr(at_, peek(1) == peek() && peek(2) == peek() ? 3 : 1);
    const std::size_t begin = at_;
    for (at_ += quote.size(); !sees(quote);) {
      if (formats && peek() == '{' && peek(1) != '{') {
        field(quote, nesting + 1);
      } else {
        const bool is_pair = peek() == '\\' ? peek(1) != '{' : formats && peek() == '{';
        at_ += is_pair ? 2 : 1;
      }
    }
    at_ = std::min(at_, text_.size());
    const std::string_view value = text_.substr(begin, at_ - begin).substr(quote.size());
    at_ += quote.size();
    const bool is_plain = prefix.empty() && value.find('\\') == std::string_view::npos;
    pieces_.push_back({is_plain ? PythonPiece::Kind::String : PythonPiece::Kind::Other,
                       is_plain ? value : quote, begin, at_});
  }

  void field(std::string_view quote, int nesting) {
    pieces_.push_back({PythonPiece::Kind::Open, "{", at_, at_});
    ++at_;
    code(nesting);
    pieces_.push_back({PythonPiece::Kind::Close, "}", at_, at_});
    // What is left is a conversion and a format, which may hold more fields.
    while (!sees(quote) && peek() != '}') {
      if (peek() == '{' && nesting < kMostStringNesting) {
        field(quote, nesting + 1);
      } else {
        ++at_;
      }
    }
    if (peek() == '}') ++at_;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<PythonPiece> pieces_;
};

/// Works out on which pieces each name is bound by a comprehension or a lambda.
class Scopes {
 public:
  explicit Scopes(const std::vector<PythonPiece>& pieces) : pieces_(pieces) {
    std::vector<Group> groups{{0}};
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (pieces[i].kind == PythonPiece::Kind::Open) groups.push_back({i});
      if (pieces[i].kind == PythonPiece::Kind::Close && groups.size() > 1) groups.pop_back();
      if (pieces[i].is("for")) comprehension(i, groups.back());
      if (pieces[i].is("lambda")) lambda(i);
    }
  }

  [[nodiscard]] bool binds(std::size_t i) const {
    const auto [first, last] = ranges_.equal_range(pieces_[i].text);
    return std::any_of(first, last, [&](const auto& range) {
      return i >= range.second.first && i < range.second.second;
    });
  }

 private:
  using Range = std::pair<std::size_t, std::size_t>;
  struct Group {
    std::size_t open;
    std::optional<Range> first_iterable = std::nullopt;  ///< It is outside the scope.
  };

  /// The first of the words at this depth of brackets, else where the brackets close.
  [[nodiscard]] std::size_t find(std::size_t i,
                                 std::initializer_list<std::string_view> words) const {
    for (int depth = 0; i < pieces_.size(); ++i) {
      const PythonPiece& piece = pieces_[i];
      if (piece.kind == PythonPiece::Kind::Open) ++depth;
      if (piece.kind == PythonPiece::Kind::Close && --depth < 0) break;
      if (depth == 0 && std::ranges::any_of(words, [&](auto word) { return piece.is(word); }))
        break;
    }
    return i;
  }

  void comprehension(std::size_t keyword, Group& group) {
    const std::size_t in = find(keyword, {"in"});
    if (!group.first_iterable) group.first_iterable = {in, find(in, {"for", "if"})};
    const std::size_t close = find(in, {});
    for (std::size_t i = keyword + 1; i < in; ++i) {
      ranges_.emplace(pieces_[i].text, Range{group.open, group.first_iterable->first});
      ranges_.emplace(pieces_[i].text, Range{group.first_iterable->second, close});
    }
  }

  void lambda(std::size_t keyword) {
    const std::size_t colon = find(keyword, {":"});
    const Range body{colon, find(colon, {",", "for"})};
    for (std::size_t i = keyword + 1; i < colon; i = find(i, {",", ":"}) + 1) {
      while (i + 1 < colon && pieces_[i].is("*")) ++i;
      ranges_.emplace(pieces_[i].text, Range{i, i + 1});
      ranges_.emplace(pieces_[i].text, body);
    }
  }

  const std::vector<PythonPiece>& pieces_;
  std::multimap<std::string_view, Range> ranges_;
};

}  // namespace

std::vector<PythonName> free_names_in_python(std::string_view expression) {
  const std::vector<PythonPiece> pieces = PythonLexer(expression).pieces();
  const Scopes scopes(pieces);
  const PythonPiece none{PythonPiece::Kind::Other, {}, 0, 0};
  const auto at = [&](std::size_t i) -> const PythonPiece& {
    return i < pieces.size() ? pieces[i] : none;
  };

  std::vector<PythonName> names;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const PythonPiece& word = pieces[i];
    if (word.kind != PythonPiece::Kind::Word || at(i - 1).is(".") || !is_python_name(word.text))
      continue;
    const bool names_argument = at(i + 1).is("=") && (at(i - 1).is("(") || at(i - 1).is(","));
    if (names_argument || scopes.binds(i)) continue;
    PythonName& use = names.emplace_back(PythonName{std::string(word.text), word.begin, {}});
    if (at(i + 1).is(".") && at(i + 2).kind == PythonPiece::Kind::Word) {
      use.member = at(i + 2).text;
      use.member_end = at(i + 2).end;
    } else if (at(i + 1).is("[") && at(i + 2).kind == PythonPiece::Kind::String &&
               at(i + 3).is("]")) {
      use.member = at(i + 2).text;
      use.member_end = at(i + 3).end;
    }
  }
  return names;
}

bool is_python_name(std::string_view word) {
  constexpr std::string_view kKeywords =
      " False None True and as assert async await break class continue def del elif else except "
      "finally for from global if import in is lambda nonlocal not or pass raise return try while "
      "with yield ";
  return !word.empty() && !is_digit(word[0]) && std::ranges::all_of(word, is_name_part) &&
         kKeywords.find(" " + std::string(word) + " ") == std::string_view::npos;
}

}  // namespace vigil::syntax
