// Warns of cells that a field of no known kind may read otherwise than was meant.
#pragma once

#include "vigil/trace/batch.h"
#include "vigil/trace/express/lane.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/fields/own_rows.h"
#include "vigil/trace/messenger.h"

namespace vigil::trace {

/// Whether text, such as `NA`, may be meant as a missing value.
bool is_marker(std::string_view text);
/// Whether a float could be a version or a hash, which its value would not tell from another.
bool loses_spelling(const Cell& cell);

/// Raises each kind of doubt about one field at most once.
class Doubts {
 public:
  explicit Doubts(const FieldRequest& field)
      : about_markers_(field.type == FieldType::Any),
        about_spellings_(field.type == FieldType::Any && field.compared && !field.text_or_list) {}

  /// `column` holds the slot's cells, converted.
  void raise(const CellTable& table, const Bindings::Slot& slot, const Column& column,
             const OwnRows& own, const Messenger& messenger);

  [[nodiscard]] LaneTerms::Suspects suspects() const { return {about_markers_, about_spellings_}; }

 private:
  bool about_markers_;    ///< `NA` is read as text.
  bool about_spellings_;  ///< `1.10` is read as 1.1.
};

}  // namespace vigil::trace
