#include <algorithm>
#include <charconv>
#include <utility>

#include "vigil/reference/texts.h"
#include "vigil/solver/values/texts.h"
#include "vigil/trace/utf8.h"

namespace vigil::solver {
namespace {

/// It need not be right, since PCRE2 judges each guess. So it skips what it does not understand.
class MatchGuesser {
 public:
  MatchGuesser(std::string_view pattern, std::size_t choice, std::optional<std::string> first_group)
      : rest_(pattern), choice_(choice), first_group_(std::move(first_group)) {}

  std::string alternation() {
    std::vector<std::string> branches(1);
    while (!rest_.empty() && !skip(")")) {
      if (skip("|")) {
        branches.emplace_back();
        continue;
      }
      const std::string piece = atom();
      for (std::size_t n = repeats(); n > 0 && branches.back().size() < kLongest; --n) {
        branches.back() += piece;
      }
    }
    return branches[choice_ % branches.size()];
  }

 private:
  static constexpr std::size_t kLongest = 1000;

  bool skip(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view through(std::string_view ends) {
    return take(std::min(rest_.find_first_of(ends), rest_.size()) + 1);
  }

  std::size_t repeats() {
    std::size_t count = 1;
    if (skip("*") || skip("?")) {
      count = choice_ % 2;
    } else if (rest_.size() > 1 && rest_[0] == '{' && rest_[1] >= '0' && rest_[1] <= '9') {
      const std::string_view range = through("}");
      std::from_chars(range.begin() + 1, range.end(), count);
    } else if (!skip("+")) {
      return count;
    }
    if (!skip("?")) skip("+");
    return count;
  }

  std::string atom() {
    if (skip("(")) return group();
    if (skip("^") || skip("$")) return {};
    if (rest_.starts_with('[')) return member_of(take(size_of_class()));
    if (rest_.starts_with('.')) return member_of(take(1));
    if (!rest_.starts_with('\\')) return std::string(take(trace::first_code_point(rest_).size));
    const std::string_view escape = take(2);
    if (std::string_view("bBAzZ").find(escape.back()) != std::string_view::npos) return {};
    const bool has_name = rest_.starts_with('{') && (escape == "\\p" || escape == "\\P");
    return member_of(std::string(escape) + std::string(has_name ? through("}") : ""));
  }

  std::string group() {
    if (skip("?!") || skip("?<!") || skip("?=") || skip("?<=")) {
      alternation();
      return {};
    }
    if (skip("?<") || skip("?P<")) {
      through(">");
    } else if (skip("?")) {
      return through(":)").ends_with(':') ? alternation() : "";
    }
    const auto given = std::exchange(first_group_, std::nullopt);
    return given.value_or(alternation());
  }

  [[nodiscard]] std::size_t size_of_class() const {
    std::size_t at = rest_.starts_with("[^") ? 2 : 1;
    if (rest_.substr(at).starts_with(']')) ++at;
    for (; at < rest_.size() && rest_[at] != ']'; ++at) {
      if (rest_.substr(at).starts_with("[:")) at = std::min(rest_.find(']', at), rest_.size());
      if (rest_.substr(at).starts_with('\\')) ++at;
    }
    return at + 1;
  }

  [[nodiscard]] std::string member_of(std::string_view set) const {
    std::string tried = choice_ < 2 ? "a1A -_" : "b2B -_";
    for (std::string_view rest = tried.append(set).append("\t\n\r"); !rest.empty();) {
      const std::string_view one = rest.substr(0, trace::first_code_point(rest).size);
      if (is_known_to_match(one, set)) return std::string(one);
      rest.remove_prefix(one.size());
    }
    return "a";
  }

  static bool is_known_to_match(std::string_view one, std::string_view set) {
    try {
      return reference::search(one, set).found;
    } catch (const std::exception&) {
      return false;  // A piece, such as a back reference, that is no pattern by itself.
    }
  }

  std::string_view rest_;
  std::size_t choice_;
  std::optional<std::string> first_group_;
};

}  // namespace

std::string guess_match(std::string_view pattern, std::size_t choice,
                        const std::optional<std::string>& first_group) {
  return MatchGuesser(pattern, choice, first_group).alternation();
}

}  // namespace vigil::solver
