// Infers the kind of each field, and of the parts of lists and records, from all of its uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/logic/graph.h"
#include "vigil/trace/schema.h"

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
/// What a value must be to be compared with one of this kind, which is not Any.
Need need_like(logic::Kind kind);
std::string_view describe(Need need);
std::string_view describe(logic::Kind kind);
trace::FieldType type_of(logic::Kind kind);

/// A field, or a part of one such as `v[0].id`.
enum class Place : std::uint32_t {};

/// Places that are compared with each other have one kind, and so do their parts.
class Kinds {
 public:
  /// `index` is the field's in Symbols.
  Place field(std::size_t index, const std::string& name);
  /// A place that is no field, and no part of one.
  Place add(std::string name);
  /// `step` is as in trace::ItemRequest. Once each item of a list is used, all have one kind.
  Place part(Place whole, const std::string& step, Span use);
  [[nodiscard]] const std::string& name(Place place) const { return names_[logic::index(place)]; }

  /// These, and `part`, fail if no kind would suit all the uses.
  void require(Place place, Need need, Span span, bool declared = false);
  void unite(Place a, Place b, Span comparison);
  /// A claim compares them. They and all their parts are then read alike, and by what each value
  /// looks like unless a use forbids it.
  void join(Place a, Place b, Span comparison);
  /// It is compared with text that looks like nothing else, for which it need not be read as text.
  void require_word(Place place, Span span);
  /// It is compared with what Python gives, and so must be read as Python's arguments are.
  void expose(Place place) { groups_[root(place)].exposed = true; }
  [[nodiscard]] bool is_exposed(Place place) const { return groups_[root(place)].exposed; }
  /// `has` tests a member of this name.
  void excuse(const std::string& member) { excused_.insert("." + member); }

  /// The first of Bool, Number, Text and List that suits every use; Any if there are none.
  [[nodiscard]] logic::Kind kind_of(Place place) const;
  [[nodiscard]] bool allows(Place place, Need need) const;
  [[nodiscard]] bool is_compared(Place place) const { return groups_[root(place)].compared; }
  /// How its parts are to be read.
  [[nodiscard]] std::vector<trace::ItemRequest> items_of(Place place) const;

  struct Use {
    Need need;
    std::string field;
    Span span;
    bool declared = false;
  };

 private:
  struct Group {
    std::size_t parent;
    bool has_field = false;
    bool compared = false;
    bool joined = false;
    bool exposed = false;
    bool only_words = true;  ///< All its uses come from `require_word`.
    std::size_t size = 1;
    std::vector<Use> uses;               ///< The first of each Need.
    std::map<std::string, Place> parts;  ///< By step.
  };

  [[nodiscard]] std::size_t root(Place place) const;
  void attach(Place whole, const std::string& step, Place part, Span use);
  std::vector<trace::ItemRequest> items_of(Place place, bool joined,
                                           std::vector<std::size_t>& open) const;

  std::vector<Group> groups_;  ///< By Place, as are the names.
  std::vector<std::string> names_;
  std::map<std::size_t, Place> fields_;
  std::set<std::string> excused_;  ///< Steps.
};

}  // namespace vigil::check
