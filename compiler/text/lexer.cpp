#include "vigil/text/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "vigil/automata/words.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/printable.h"

namespace vigil::text {
namespace {

namespace words = automata::words;
using Kind = Token::Kind;

constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kQuotes{
    {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}}};

bool is_break(char c) { return c == '\n' || c == '\r'; }
bool is_inner(char c) { return words::is_letter(c) || words::is_digit(c); }

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  std::vector<Token> all() && {
    check_version();
    do {
      add_next();
    } while (tokens_.empty() || tokens_.back().kind != Kind::End);
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n';
  }
  [[nodiscard]] bool is_at(std::string_view part) const {
    return text_.substr(at_).starts_with(part);
  }
  [[nodiscard]] Span since(std::size_t begin) const {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)};
  }

  bool take(std::string_view part) {
    const bool is_there = is_at(part);
    if (is_there) at_ += part.size();
    return is_there;
  }

  template <class Test>
  std::string take_while(Test test) {
    const std::size_t begin = at_;
    while (at_ < text_.size() && test(text_[at_]) && !is_at(kNoBreakSpace)) ++at_;
    return std::string(text_.substr(begin, at_ - begin));
  }

  void skip_to_break() {
    while (!is_break(peek())) ++at_;
  }

  /// Spaces and a comment, on this line.
  void skip_blanks() {
    while (take(" ") || take("\t") || take("\f") || take(kNoBreakSpace)) {
    }
    if (is_at("#") || is_at("//")) skip_to_break();
  }

  void check_version() {
    for (skip_blanks(); at_ < text_.size() && is_break(peek()); skip_blanks()) ++at_;
    const std::size_t begin = at_;
    std::array<std::string, 3> said;
    Span last;
    for (std::string& word : said) {
      const std::size_t start = at_;
      word = take_while([](char c) { return c != ' ' && c != '\t' && c != '#' && !is_break(c); });
      last = since(start);
      skip_blanks();
    }
    if (said[0] != "vigil" || said[1] != "automata" || said[2].empty() || !is_break(peek())) {
      at_ = begin;
      skip_to_break();
      fail(since(begin), "a file of automata starts with its version",
           fmt::format("make 'vigil automata {}' the first line; a specification's name ends in "
                       ".vigil",
                       words::kVersion));
    }
    if (said[2] == std::to_string(words::kVersion)) return;
    fail(last,
         fmt::format("these automata are of version {}, and this vigil reads only version {}",
                     trace::printable(said[2]), words::kVersion),
         "use the vigil that wrote them, or print them again from their specification");
  }

  void add_next() {
    skip_blanks();
    const std::size_t begin = at_;
    const auto add = [&](Kind kind, std::string text) {
      tokens_.push_back({kind, since(begin), std::move(text)});
    };
    const char c = peek();
    if (is_break(c)) {
      if (tokens_.size() > line_) add(Kind::Break, "");
      line_ = tokens_.size();
      if (at_ == text_.size()) return add(Kind::End, "");
      ++at_;
    } else if (const std::size_t sigil = std::string_view("%$@^").find(c); sigil < 4) {
      ++at_;
      std::string name = peek() == '"' ? string() : take_while(is_inner);
      if (at_ == begin + 1) fail(since(begin), fmt::format("expected a name after '{}'", c));
      add(std::array{Kind::Wire, Kind::Register, Kind::Queue, Kind::Tag}[sigil], std::move(name));
    } else if (words::is_digit(c)) {
      add(Kind::Number, number());
    } else if (words::is_letter(c)) {
      add(Kind::Word, take_while(is_inner));
    } else if (c == '"') {
      add(Kind::String, string());
    } else if (c == '`') {
      skip_quoted();
      add(Kind::Word, std::string(text_.substr(begin, at_ - begin)));
    } else if (c == '{' && !opens_block()) {
      skip_braced();
      add(Kind::Braced, std::string(text_.substr(begin + 1, at_ - begin - 2)));
    } else {
      if (!take("->") && !take("==") && !take("!=") && !take("<=") && !take(">=")) ++at_;
      add(Kind::Symbol, std::string(text_.substr(begin, at_ - begin)));
    }
  }

  std::string number() {
    std::string digits = take_while(words::is_digit);
    if (peek() == '.' && words::is_digit(peek(1)) && take(".")) {
      digits += "." + take_while(words::is_digit);
    }
    return digits;
  }

  std::string string() {
    const std::size_t begin = at_++;
    std::string value;
    for (; peek() != '"'; ++at_) {
      if (is_break(peek())) fail(since(begin), "this string is not closed on its line");
      const std::size_t escape =
          peek() == '\\' ? words::kEscapes.find(peek(1)) : std::string_view::npos;
      value += escape == std::string_view::npos ? peek() : words::kEscaped[escape];
      if (escape != std::string_view::npos) ++at_;
    }
    ++at_;
    return value;
  }

  bool opens_block() {
    const bool is_spec = tokens_.size() > line_ && tokens_.size() <= line_ + 2 &&
                         tokens_[line_].kind == Kind::Word && tokens_[line_].text == "spec";
    const std::size_t begin = at_++;
    skip_blanks();
    const bool ends_line = is_break(peek());
    at_ = begin;
    return ends_line && !is_spec;
  }

  // These find the end of text in the specification language, whose own lexer judges the rest.

  void skip_braced() {
    const std::size_t begin = at_++;
    for (int depth = 1; depth > 0;) {
      if (at_ >= text_.size()) {
        at_ = begin + 1;
        fail(since(begin), "this '{' is never closed",
             "if it opens a block, nothing may follow it on its line");
      }
      if (is_at("#") || is_at("//")) {
        skip_to_break();
      } else if (take("/*")) {
        skip_past("*/");
      } else if (take("$")) {
        skip_python();
      } else if (!take("it's") && !take("It's") && !skip_quoted()) {
        depth += static_cast<int>(peek() == '{') - static_cast<int>(peek() == '}');
        ++at_;
      }
    }
  }

  void skip_past(std::string_view end) {
    while (at_ < text_.size() && !take(end)) ++at_;
  }

  /// A quote that is not closed on its line is passed over by itself.
  bool skip_quoted() {
    const auto* quotes =
        std::ranges::find_if(kQuotes, [&](auto pair) { return is_at(pair.first); });
    if (quotes == kQuotes.end()) return false;
    const std::size_t inside = at_ += quotes->first.size();
    const bool has_escapes = quotes->first == "\"" || quotes->first == "'";
    for (; !is_break(peek()); at_ += has_escapes && peek() == '\\' && !is_break(peek(1)) ? 2 : 1) {
      if (take(quotes->second)) return true;
    }
    at_ = inside;
    return true;
  }

  void skip_python() {
    while (at_ < text_.size() && !take("$")) {
      if (take("#")) {
        while (!is_break(peek()) && peek() != '$') ++at_;
      } else if (take(R"(""")")) {
        skip_past(R"(""")");
      } else if (take("'''")) {
        skip_past("'''");
      } else if ((peek() != '"' && peek() != '\'') || !skip_quoted()) {
        ++at_;
      }
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
  std::size_t line_ = 0;  ///< The first token of this line.
};

}  // namespace

std::vector<Token> tokens_of(const Source& source) { return Lexer(source.text).all(); }

}  // namespace vigil::text
