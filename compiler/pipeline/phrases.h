// Finds what a report should show of each condition of a property.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/run/plan.h"

namespace vigil::pipeline {

class Phrases {
 public:
  Phrases(const logic::Spec& spec, const logic::Property& property);

  /// Later phrases leave out a field that is a part of the key. Adds those that the part needs.
  void add_key_part(logic::NodeId part, std::vector<std::size_t>& needed_fields);

  /// A condition that a report speaks of where it is true.
  run::Phrase holding(const logic::Condition& condition) { return make(condition, true); }
  run::Phrase failing(const logic::Condition& condition) { return make(condition, false); }

  /// By the phrases so far.
  [[nodiscard]] const std::vector<std::size_t>& fields_read() const { return fields_read_; }
  [[nodiscard]] std::vector<std::string> reading_names() const;

 private:
  run::Phrase make(const logic::Condition& condition, bool truth);

  const logic::Spec& spec_;
  std::vector<logic::NodeId> readings_;
  std::vector<std::size_t> fields_read_;
  std::vector<std::size_t> key_fields_;
};

/// The node as a formula, or `{...}` if that would be long.
std::string short_text(const logic::Spec& spec, logic::NodeId id);

}  // namespace vigil::pipeline
