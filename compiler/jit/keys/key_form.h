// How the values of a group's key become a Key, and a Key the text that a report shows.
//
// Two Keys are equal just if their texts are, as runtime/monitor/key_text.h writes them. But to
// write a text takes longer than to look it up, so that is left until a key fails.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/jit/keys/key.h"
#include "vigil/monitor/value.h"
#include "vigil/step/program.h"
#include "vigil/trace/fields/arena.h"

namespace vigil::jit {

class KeyForm {
 public:
  struct Part {
    Key::Kind kind;  ///< Not Parts.
    std::string_view text = {};
    std::int64_t number = 0;
  };

  /// `is_never_text` says of each part whether it is known to be none. `joins` is as in
  /// step::Visit.
  KeyForm(const std::vector<bool>& is_never_text, bool joins);
  KeyForm(const step::Program& program, const step::Visit& visit);

  [[nodiscard]] std::size_t parts() const { return keeps_integers_.size(); }

  /// The key lasts until `clear`, and no longer than the parts' texts.
  [[gnu::always_inline]] Key key_of(const Value* parts) {
    if (is_single_ && parts->tag == Tag::Text) return Key::of(Key::Kind::Text, parts->text());
    if (is_single_integer_ && parts->tag == Tag::Int) return Key::of(parts->integer);
    return is_single_ ? key_of_other(*parts) : key_of_several(parts);
  }
  /// The same key, which lasts until `clear` whatever becomes of its parts.
  Key kept(Key key);
  void clear() { arena_.clear(); }

  /// It lies in the key or in `room`. Any thread may call it.
  std::string_view text_of(const Key& key, std::string& room) const;

  /// Calls `act` with each of the key's parts.
  template <class Act>
  static void each_part(const Key& key, Act act) {
    if (key.kind() == Key::Kind::Integer)
      return act(Part{key.kind(), {}, static_cast<std::int64_t>(key.low)});
    if (key.kind() != Key::Kind::Parts) return act(Part{key.kind(), key.bytes()});
    for (std::string_view bytes = key.bytes(); !bytes.empty();) act(take_part(bytes));
  }
  /// The reverse, also for the parts of a form that knows more or less of their types. The key
  /// lasts as that of `key_of` does.
  Key key_from(std::span<const Part> parts);

 private:
  /// The one form of all values that have the same text.
  Part canonical(Value value, bool keeps_integers);
  Key key_of_other(Value value);
  Key key_of_several(const Value* parts);
  template <class PartAt>
  Key packed(PartAt part_at);
  static Part take_part(std::string_view& bytes);

  /// By part: whether no text is the same key as an integer, which then need not be spelled.
  std::vector<char> keeps_integers_;
  bool joins_;
  bool is_single_;
  bool is_single_integer_;
  trace::Arena arena_;
  std::string spelled_;
  std::vector<char> packed_;
};

}  // namespace vigil::jit
