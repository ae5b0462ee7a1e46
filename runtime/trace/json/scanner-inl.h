// Reads one JSON row whose keys are known, in any order. Highway includes it once for each target.
#if defined(VIGIL_TRACE_JSON_SCANNER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_SCANNER_INL_H
#undef VIGIL_TRACE_JSON_SCANNER_INL_H
#else
#define VIGIL_TRACE_JSON_SCANNER_INL_H
#endif

#include <cstring>
#include <utility>

#include "vigil/trace/fields/cells.h"
#include "vigil/trace/json/key_tree.h"
#include "vigil/trace/json/scalars-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

using Kind = Cell::Kind;

/// Functions give the end of what they read, or null to decline. `depth` counts the objects and
/// arrays that are open.
template <bool SpansLines>
class Scanner {
 public:
  Scanner(KeyTree& keys, Arena& arena) : keys_(keys), root_(keys.root()), arena_(arena) {}

  /// See Note: Trails.
  HWY_INLINE const char* row(const char* at, Cell* cells, bool by_trail) {
    if (*at != '{') return nullptr;
    stamp_ = keys_.new_stamp();
    return by_trail ? members<true>(at + 1, root_, cells, 1)
                    : members<false>(at + 1, root_, cells, 1);
  }

  static HWY_INLINE const char* skip_space(const char* at) {
    while (*at <= ' ' && (*at == ' ' || *at == '\t' || *at == '\r' || (SpansLines && *at == '\n')))
      ++at;
    return at;
  }

  /// A value none of whose keys matter. `out` is null if it is not in use.
  static HWY_INLINE const char* lone_value(const char* at, int depth, Cell* out, Arena& arena) {
    Cell cell;
    bool has_escapes = false;
    at = value(at, depth, cell, has_escapes);
    if (out != nullptr && at != nullptr) {
      *out = has_escapes ? Cell(Kind::String, unescape(cell.text(), arena)) : cell;
    }
    return at;
  }

 private:
  static HWY_INLINE bool confirms(const char* at, const Guess& guess) {
    if (!SpansLines && guess.spans_lines) return false;
    if (HWY_LIKELY(guess.bytes <= UINT32_MAX))
      return (~Bytes<32>(at).same_as(guess.text.data()) & guess.bytes) == 0;
    return (~Bytes<64>(at).same_as(guess.text.data()) & guess.bytes) == 0;
  }

  /// From just past an object's opening brace.
  template <bool ByTrail>
  HWY_INLINE const char* members(const char* at, Key& parent, Cell* cells, int depth) {
    std::uint64_t trail = 0;
    for (Guess* guess = &parent.first; *at != '}';) {
      Key* key = guess->key;
      if (HWY_LIKELY(confirms(at, *guess))) {
        at += guess->size;
      } else {
        const char* const token = skip_space(at);
        if (*token == '}') return token + 1;
        const bool is_first = guess == &parent.first;
        if (!is_first && *token != ',') return nullptr;
        const char* const start = at;
        at = look_up(is_first ? token : skip_space(token + 1), parent, key);
        if (at == nullptr) return nullptr;
        if (const auto size = static_cast<std::size_t>(at - start); size <= Guess::kLongest) {
          std::memcpy(guess->text.data(), start, guess->text.size());
          guess->size = size;
          guess->bytes = (std::uint64_t{1} << size) - 1;
          guess->key = key;
          guess->spans_lines = SpansLines && (Bytes<64>(start).any_of('\n') & guess->bytes) != 0;
        }
      }
      const char* const begin = at;
      at = member_value(at, *key, cells, depth);
      if (HWY_UNLIKELY(at == nullptr)) return nullptr;
      guess = ByTrail ? &keys_.follow(trail, *key, begin) : &key->next;
    }
    return at + 1;
  }

  HWY_NOINLINE const char* nested_members(const char* at, Key& parent, Cell* cells, int depth) {
    return depth > kDeepestNesting ? nullptr : members<false>(at, parent, cells, depth);
  }

  /// Reads a key and its colon.
  HWY_INLINE const char* look_up(const char* at, const Key& parent, Key*& key) {
    if (*at != '"') return nullptr;
    const StringEnd end = end_of_string(at + 1);
    if (end.quote == nullptr) return nullptr;
    const std::string_view name(at + 1, end.quote);
    key = keys_.find(parent, end.has_escapes ? unescape(name, arena_) : name);
    at = skip_space(end.quote + 1);
    return key != nullptr && *at == ':' ? skip_space(at + 1) : nullptr;
  }

  HWY_INLINE const char* member_value(const char* at, Key& key, Cell* cells, int depth) {
    at = skip_space(at);  // There may be more than the guess had.
    Cell cell;
    bool has_escapes = false;
    if (HWY_UNLIKELY(key.leads_on) && std::exchange(key.last_row, stamp_) == stamp_) return nullptr;
    if (HWY_UNLIKELY(key.leads_on) && *at == '{') {
      const char* const end = nested_members(at + 1, key, cells, depth + 1);
      if (end != nullptr) cell = {Kind::Compound, at, end};
      at = end;
    } else {
      at = value(at, depth, cell, has_escapes);
    }
    if (key.slot != Key::kUnused && at != nullptr) {
      if (HWY_UNLIKELY(cells[key.slot].kind != Kind::Absent)) return nullptr;
      cells[key.slot] =
          HWY_UNLIKELY(has_escapes) ? Cell(Kind::String, unescape(cell.text(), arena_)) : cell;
    }
    return at;
  }

  static HWY_INLINE const char* value(const char* at, int depth, Cell& cell, bool& has_escapes) {
    if (*at == '"') {
      const StringEnd end = end_of_string(at + 1);
      if (HWY_UNLIKELY(end.quote == nullptr)) return nullptr;
      cell = {Kind::String, at + 1, end.quote};
      has_escapes = end.has_escapes;
      return end.quote + 1;
    }
    if (*at <= '9') {
      const char* const end = end_of_plain_number(at);
      if (HWY_LIKELY(end != nullptr)) cell = {Kind::Literal, at, end};
      return end;
    }
    // Which Boolean it is cannot be predicted, so it is not branched on: only `f` has bit 1 set.
    const std::size_t is_false = (*at >> 1) & 1;
    const std::uint64_t word = load_word(at) << (32 - 8 * is_false);
    static constexpr std::array<std::uint64_t, 2> kWords{word_of("true") << 32, word_of("false")
                                                                                    << 24};
    if (word == kWords[is_false]) {
      cell = {Kind::Literal, at, at + 4 + is_false};
      return at + 4 + is_false;
    }
    if (load_word<std::uint32_t>(at) == word_of("null")) {
      cell = Cell::null();
      return at + 4;
    }
    const char* const end = compound(at, depth + 1);
    if (end != nullptr) cell = {Kind::Compound, at, end};
    return end;
  }

  /// An array, or an object none of whose keys matter.
  static HWY_NOINLINE const char* compound(const char* at, int depth) {
    if ((*at != '[' && *at != '{') || depth > kDeepestNesting) return nullptr;
    const char closer = *at == '[' ? ']' : '}';
    at = skip_space(at + 1);
    if (*at == closer) return at + 1;
    for (;; at = skip_space(at + 1)) {
      if (closer == '}') {
        const char* const quote = *at == '"' ? end_of_string(at + 1).quote : nullptr;
        if (quote == nullptr) return nullptr;
        at = skip_space(quote + 1);
        if (*at != ':') return nullptr;
        at = skip_space(at + 1);
      }
      Cell cell;
      bool has_escapes = false;
      at = value(at, depth, cell, has_escapes);
      if (at == nullptr) return nullptr;
      at = skip_space(at);
      if (*at != ',') return *at == closer ? at + 1 : nullptr;
    }
  }

  KeyTree& keys_;
  Key& root_;
  Arena& arena_;
  std::uint64_t stamp_ = 0;
};

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
