// The claims of a ParTraP specification, as far as a report speaks of them. compiler/logic/claims.h
// says what they mean, and has the same enumerators in the same order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace vigil::run {

struct Variable {
  std::string name;   ///< Empty if it has none.
  std::string event;  ///< Empty if it names an item of a list.
  /// Those of the schema that are read on its row, in the order of Note::values.
  std::vector<std::size_t> fields = {};
};

struct Event {
  std::vector<std::size_t> members;  ///< Variables.
  std::string text;
  bool has_condition = false;
};

struct Claim {
  enum class Kind : std::uint8_t {
    Absence,
    Occurrence,
    After,
    Before,
    Given,
    Between,
    Since,
    ForAll,
    Exists,
    Not,
    And,
    Or,
    Implies,
    Equiv,
  };
  enum class Which : std::uint8_t { First, Last, Each };

  Kind kind = Kind::Absence;
  std::string text = {};
  std::vector<Event> events = {};
  std::vector<std::size_t> parts = {};
  Which which = Which::Each;
  std::size_t within = 0;  ///< An interval, which has no upper bound if the claim is untimed.
  std::int64_t least = 1;
  std::string name = {};

  [[nodiscard]] bool is_pattern() const { return kind <= Kind::Occurrence; }
  [[nodiscard]] bool is_scope() const { return kind >= Kind::After && kind <= Kind::Since; }
  [[nodiscard]] bool is_stretch() const { return kind == Kind::Between || kind == Kind::Since; }
  [[nodiscard]] bool is_connective() const { return kind >= Kind::Not; }
};

/// A property's claim, and how its monitor tells of a violation.
struct Root {
  enum class Strategy : std::uint8_t { Tables, Prompt, Waiting, Automata };
  enum class Row : std::uint8_t { Unknown, Own, Opening, Subject };

  std::size_t claim = 0;
  bool is_timed = false;  ///< Whether there is a `within` anywhere in it.
  Strategy strategy = Strategy::Tables;
  std::vector<Row> rows = {};  ///< For Automata: that of the first event of each claim in turn.
};

}  // namespace vigil::run
