// Infers the kind of each field from all of its uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/logic/graph.h"

namespace vigil::check {

/// What a place in a formula asks of the value that stands there: a set of kinds.
enum class Need : std::uint8_t {
  Bool = 1,
  Number = 2,
  Text = 4,
  List = 8,
  Truth = Bool | Number,
  Order = Number | Text,
  Length = Text | List,
};

/// A Formula counts as a Bool, and Any meets every need.
bool meets(logic::Kind kind, Need need);
std::string_view describe(Need need);
std::string_view describe(logic::Kind kind);

/// Fields, by their index in Symbols. Those that are compared with each other have one kind.
class Kinds {
 public:
  struct Use {
    Need need;
    std::string field;
    Span span;
    bool declared = false;
  };

  /// Both fail if no kind would suit all the uses.
  void require(std::size_t field, const Use& use);
  void unite(std::size_t a, std::size_t b, Span comparison);

  /// The first of Bool, Number, Text and List that suits every use; Any if there are none.
  [[nodiscard]] logic::Kind kind_of(std::size_t field) const;
  [[nodiscard]] bool allows(std::size_t field, Need need) const;

 private:
  struct Group {
    std::size_t parent;
    std::size_t size = 1;
    std::vector<Use> uses;  ///< The first of each Need.
  };

  [[nodiscard]] std::size_t root(std::size_t field) const;
  Group& group(std::size_t field);

  std::vector<Group> groups_;
};

}  // namespace vigil::check
