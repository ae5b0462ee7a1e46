// The names and types under which a specification's fields, bounds and properties are emitted.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "vigil/emit/marks.h"
#include "vigil/logic/spec.h"
#include "vigil/step/program.h"

namespace vigil::emit {

struct Enum {
  std::string type;
  std::vector<std::string> words;  ///< As the specification has them.
  std::vector<std::string> enumerators;
};

struct RowField {
  enum class Form : std::uint8_t {
    Plain,     ///< A bool for which missing is the same as false.
    Optional,  ///< A std::optional of `type`.
    Tagged,    ///< A vigil::Value or vigil::Number, which can be missing itself.
  };
  Form form;
  std::string type;
  std::string member;
  std::string flag;  ///< For an Optional, what says in C that it is there.
};

struct Interface {
  std::string time;  ///< The row's member for the clock; empty if the clock counts rows.
  std::vector<RowField> fields;
  std::map<std::size_t, Enum> enums;  ///< By field.
  Enum properties;
  std::vector<std::string> classes;  ///< By property, as are the next.
  std::vector<std::string> instances;
  std::vector<std::string> group_classes;  ///< By group, as are the next.
  std::vector<std::string> group_instances;
  std::map<std::size_t, std::string> bounds;  ///< By IntervalId, for those that the code reads.
  /// By function: the start of a call, up to its arguments.
  std::vector<std::string> calls;
  bool no_heap = false;
  std::vector<std::string> shared;  ///< The members of `Facts`, as Program::shared.
  /// By the same ids: for a mark, the member that can say why.
  std::vector<std::string> reasons;
  Marks marks;
};

Interface interface_of(const logic::Spec& spec, const step::Program& program);

/// The field that is the clock itself, if a condition reads it.
std::optional<std::size_t> clock_field(const logic::Spec& spec);

/// `host, port`
std::string words_of(const logic::Keying& keying);

/// `std::uint8_t`, for instance.
std::string integer_type(std::int64_t bytes, bool is_signed);

}  // namespace vigil::emit
