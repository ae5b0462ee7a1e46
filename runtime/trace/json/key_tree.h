// The keys that a JSON trace has shown so far, and what to do with the value of each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/fields/arena.h"
#include "vigil/trace/fields/digest.h"

namespace vigil::trace {

struct Key;

/// The text that last led from one place to the next value, such as `, "status": `.
struct Guess {
  static constexpr std::size_t kLongest = 63;
  std::array<char, kLongest + 1> text{'}'};  ///< At first, one that is never tried.
  std::size_t size = 1;
  std::uint64_t bytes = 1;  ///< A bit for each byte of the text.
  Key* key = nullptr;
  bool spans_lines = false;
};

struct Key {
  static constexpr std::size_t kUnused = SIZE_MAX;

  std::size_t slot = kUnused;  ///< Where its value goes.
  bool leads_on = false;       ///< Whether a field in use may be nested in its value.
  bool gives_type = false;     ///< Whether its value is the type of event.
  std::uint64_t last_row = 0;  ///< With `leads_on`: the stamp of the last row that had it.
  Guess next;                  ///< What follows its value.
  Guess first;                 ///< What follows the brace that opens its value.
  const Key* parent = nullptr;
  std::size_t index = 0;  ///< Among the tree's keys.
  Digest digest;
  std::string name;
  std::string path;  ///< Its parents' names and its own, joined with dots.
};

class KeyTree {
 public:
  KeyTree() : keys_(1), table_(256) {}

  /// The same keys, with no guesses.
  KeyTree(const KeyTree& other) : keys_(other.keys_), table_(other.table_.size()) {
    for (Key& key : keys_) {
      key.next = key.first = {};
      key.last_row = 0;
      if (key.parent == nullptr) continue;
      key.parent = &keys_[key.parent->index];
      insert(key);
    }
    if (other.has_trails()) keep_trails();
  }

  /// Stands for the row itself.
  Key& root() { return keys_.front(); }
  [[nodiscard]] const Key& root() const { return keys_.front(); }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }

  [[nodiscard]] std::deque<Key>& keys() { return keys_; }

  /// A number that differs for each attempt at a row.
  std::uint64_t new_stamp() { return ++stamp_; }

  /// Note: Trails. In a log of events, each type has its own keys, so what followed a key in the
  /// row before says little. A trail is a hash of the row's keys so far, and of its type once that
  /// is read, and it picks the guess. Any of these guesses starts with a comma and leads to one of
  /// a row's own keys, so two trails that collide cost only a wrong guess.
  void keep_trails() { by_trail_.resize(std::size_t{1} << kTrailBits); }
  [[nodiscard]] bool has_trails() const { return !by_trail_.empty(); }

  /// Extends a trail by one of the row's own keys and its value, and gives what may follow.
  /// The first word of a type will do, since waiting for its size would delay the guess.
  [[gnu::always_inline]] Guess& follow(std::uint64_t& trail, const Key& key, const char* value) {
    trail += reinterpret_cast<std::uintptr_t>(&key);
    trail += key.gives_type ? load_word(value) : 0;
    trail *= Digest::kGoldenRatio;
    return by_trail_[trail >> (64 - kTrailBits)];
  }

  /// `name` must be padded.
  [[nodiscard, gnu::always_inline]] Key* find(const Key& parent, std::string_view name) const {
    const Digest digest(name);
    for (std::size_t i = hash(&parent, digest);; ++i) {
      Key* const key = table_[i & (table_.size() - 1)];
      if (key == nullptr) return nullptr;
      if (key->digest == digest && key->parent == &parent &&
          (name.size() <= Digest::kLongestExact || key->name == name)) {
        return key;
      }
    }
  }

  /// Requires a padded name that `find` does not know.
  Key& add(const Key& parent, std::string_view name, std::string path) {
    Key& key = keys_.emplace_back();
    key.parent = &parent;
    key.index = keys_.size() - 1;
    key.digest = Digest(name);
    key.name = name;
    key.path = std::move(path);
    if (8 * keys_.size() <= table_.size()) {
      insert(key);
    } else {
      table_.assign(2 * table_.size(), nullptr);
      for (std::size_t i = 1; i < keys_.size(); ++i) insert(keys_[i]);
    }
    return key;
  }

 private:
  static constexpr int kTrailBits = 10;

  static std::size_t hash(const Key* parent, const Digest& digest) {
    return digest.hash(reinterpret_cast<std::uintptr_t>(parent));
  }

  void insert(Key& key) {
    std::size_t i = hash(key.parent, key.digest);
    while (table_[i & (table_.size() - 1)] != nullptr) ++i;
    table_[i & (table_.size() - 1)] = &key;
  }

  std::deque<Key> keys_;
  std::vector<Key*> table_;  ///< Open addressing, at most an eighth full.
  std::vector<Guess> by_trail_;
  std::uint64_t stamp_ = 0;
};

}  // namespace vigil::trace
