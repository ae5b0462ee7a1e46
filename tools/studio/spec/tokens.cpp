#include "vigil/studio/spec/tokens.h"

#include <utility>

#include "vigil/check/stages.h"
#include "vigil/syntax/scan.h"

namespace vigil::studio {
namespace {

/// A word is no keyword by itself, so it goes by where it stands.
class Highlighter {
 public:
  std::string_view kind_of(const syntax::Token& token, const syntax::Token& next) {
    using Kind = syntax::Token::Kind;
    const bool is_first = std::exchange(starts_entry_, token.ends_entry());
    if (is_first) is_require_ = token.text == "require";
    if (is_first || starts_entry_) in_sentence_ = in_braces_ = false;
    if (token.is_feature_brace()) return "bracket";
    if (token.text == "{" || token.text == "}") in_braces_ = token.text == "{";
    if (token.text == ":" && is_require_) in_sentence_ = true;
    const bool is_phrase = in_sentence_ && !in_braces_;
    switch (token.kind) {
      case Kind::Word:
        if (is_phrase) return "phrase";
        return is_first && next.text != ":" ? "keyword" : "name";
      case Kind::Operator: return is_phrase ? "phrase" : "keyword";
      case Kind::Window:
      case Kind::Keyword: return "keyword";
      case Kind::Quoted:
      case Kind::Member: return "name";
      case Kind::Number:
      case Kind::Boolean: return "number";
      case Kind::String:
      case Kind::Python: return "string";
      case Kind::Symbol: return token.opens() || token.closes() ? "bracket" : "operator";
      default: return "";
    }
  }

 private:
  bool starts_entry_ = true;
  bool is_require_ = false;
  bool in_sentence_ = false;
  bool in_braces_ = false;
};

}  // namespace

std::vector<Highlight> highlights_of(const Source& source) {
  const std::vector<syntax::Token> tokens = syntax::scan(source, check::layout_of(source, {}));
  std::vector<Highlight> highlights;
  Highlighter highlighter;
  std::uint32_t done = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_last = i + 1 == tokens.size();
    const auto size = static_cast<std::uint32_t>(source.text.size());
    const Span span = is_last ? Span{size, size} : tokens[i].span;
    const std::string_view kind = is_last ? "" : highlighter.kind_of(tokens[i], tokens[i + 1]);
    if (span.begin < done || (span.begin == span.end && !is_last)) continue;
    // The scanner passes over comments, space, and the rest of a name that it refuses.
    const std::string_view gap = source[{done, span.begin}];
    if (const std::size_t start = gap.find_first_of("#/"); start != std::string_view::npos) {
      const std::size_t end = gap.find_last_not_of(" \t\r\n") + 1;
      highlights.push_back(
          {{done + static_cast<std::uint32_t>(start), done + static_cast<std::uint32_t>(end)},
           "comment"});
    }
    if (!kind.empty()) highlights.push_back({span, kind});
    done = span.end;
  }
  return highlights;
}

}  // namespace vigil::studio
