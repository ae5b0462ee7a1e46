// The texts that lead from one value of a JSON line to the next, as far as they have been met.
//
// Note: Leads. All that stands between two values, such as `}, "status": `, is one lead. It holds
// no data, so a trace has few, and each is parsed once: from then on one comparison checks its
// grammar, and says whose value follows. Leads are the edges of an automaton whose states are
// places in a row. It is only a memo, and accepts nothing that the Scanner would not.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "vigil/trace/json/key_tree.h"

namespace vigil::trace {

/// At an object's opening brace, or after one of its values.
struct Place {
  const Key* key = nullptr;  ///< The object's; null if none of its members matter.
  Place* outer = nullptr;    ///< Where its closing brace leads; null for the row itself.
  Place* inside = nullptr;   ///< Null unless this is at the brace.
  int depth = 1;
  std::uint64_t lines = 0;  ///< While a route is followed: those of the group that are here.
  std::size_t leads = 0;    ///< How many start here.
};

/// Text that one vector comparison confirms.
struct ShortText {
  static constexpr std::size_t kLongest = 32;

  ShortText() = default;
  explicit ShortText(std::string_view chars)
      : bytes(static_cast<std::uint32_t>((std::uint64_t{1} << chars.size()) - 1)),
        size(static_cast<std::uint32_t>(chars.copy(text.data(), kLongest))) {}

  std::array<char, kLongest> text{};
  std::uint32_t bytes = 0;  ///< A bit for each byte of the text.
  std::uint32_t size = 0;
};

/// The kind of value that a loop is quick for. Prose is a long string that is not plain ASCII, or
/// has escapes.
enum class Expected : std::uint8_t { Nothing, Digits, Number, String, Prose, Word, Anything };

struct Lead {
  ShortText pattern;
  const Place* confirmed_at = nullptr;  ///< `from`, if the pattern is the whole text.
  Place* to = nullptr;                  ///< Null if it ends the line.
  /// Two leads that one row must not both have share a bit. So may others.
  std::uint64_t claim = 0;
  std::size_t slot = Key::kUnused;
  char chore = chore_for(Expected::Anything, false);  ///< For the value that is likely to follow.
  bool leads_on = false;                              ///< As in Key.
  Place* inner = nullptr;  ///< At the brace, should the value be an object to be entered.
  Place* from = nullptr;
  std::string text;

  static constexpr char chore_for(Expected value, bool is_used) {
    return static_cast<char>(2 * static_cast<int>(value) + (is_used ? 1 : 0));
  }

  /// Takes a value that was not as expected as a sign of the next.
  void expect(const char* value) {
    const bool is_used = slot != Key::kUnused;
    const bool is_new = chore == chore_for(Expected::Anything, false);
    if (*value == '"') {
      chore = chore_for(Expected::String, is_used);
    } else if (*value == '-' || is_digit(*value)) {
      chore = chore_for(is_new ? Expected::Digits : Expected::Number, is_used);
    } else if (*value == 't' || *value == 'f' || (*value == 'n' && is_new)) {
      chore = chore_for(Expected::Word, is_used);
    } else if (*value != 'n') {  // A null says little of the next.
      chore = chore_for(Expected::Anything, false);
    }
  }
};

/// A lead as one line has it, and the value after it. That is empty at the end of the line, and for
/// an object that is entered.
struct Member {
  Lead* lead;
  std::string_view value;
};

class Leads {
 public:
  /// The keys may grow, but those that there are must not change.
  Leads(const KeyTree& keys, bool in_array);
  Leads(const Leads&) = delete;

  [[nodiscard]] Place* start() { return &places_.front(); }

  /// At a text's `hash` it has some lead, and most likely that one.
  [[nodiscard]] Lead* const* table() const { return table_.data(); }

  /// `size` is how far it is to the first colon or line feed, at most ShortText::kLongest.
  [[gnu::always_inline]] static std::size_t hash(const char* at, std::size_t size,
                                                 const Place* place) {
    // The first and the last eight bytes. Tables, since a compiler may branch on the size.
    struct Ends {
      std::array<std::uint64_t, ShortText::kLongest + 1> masks{};
      std::array<std::uint8_t, ShortText::kLongest + 1> tails{};
    };
    static constexpr Ends kEnds = [] {
      Ends ends;
      for (std::uint8_t i = 1; i <= ShortText::kLongest; ++i) {
        ends.masks[i] = ends.masks[i - 1] << 8 | 0xff;
        ends.tails[i] = static_cast<std::uint8_t>(std::max(i - 8, 0));
      }
      return ends;
    }();
    const std::uint64_t words = load_word(at) + 3 * load_word(at + kEnds.tails[size]);
    const std::uint64_t mixed =
        (words & kEnds.masks[size]) + reinterpret_cast<std::uintptr_t>(place);
    return (mixed * Digest::kGoldenRatio) >> (64 - kTableBits);
  }

  /// Null if the text is no lead, has a key that is new, or would be one too many.
  Lead* find(const char* at, Place* place);

  /// Requires a line that the Scanner accepts. Gives none if its leads are not to be had.
  std::vector<Member> members_of(const char* line);

  /// From just past a row's closing brace: the start of the next line, or null if anything stands
  /// between them but the comma that is due in an array.
  [[nodiscard]] const char* end_of_line(const char* at) const;

  /// Where to go on if the value after the lead is an object; null if it is to be read as a whole.
  static Place* entrance(const Lead& lead) {
    // Keys may be data, and never repeat.
    constexpr std::size_t kMostLeadsIgnored = 64;
    Place* const inner = lead.inner;
    const bool is_data = inner != nullptr && inner->key == nullptr &&
                         inner->leads + inner->inside->leads > kMostLeadsIgnored;
    return is_data ? nullptr : inner;
  }

 private:
  static constexpr int kTableBits = 12;

  bool parse(const char* at, Place* place, Lead& lead);
  bool bind(std::string_view name, Lead& lead);
  Place* add_object(const Key* key, Place* outer, int depth);

  const KeyTree& keys_;
  bool in_array_;
  std::deque<Place> places_;
  std::deque<Lead> leads_;    ///< The first confirms nothing.
  std::vector<Lead*> table_;  ///< Open addressing.
  std::map<std::pair<const Place*, std::string>, Place*> objects_;
  std::map<const Key*, std::uint64_t> claims_;
  Arena arena_;
};

}  // namespace vigil::trace
