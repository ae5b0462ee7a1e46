// What a monitor that is built for reports tells of how it judges a claim.
//
// The notes of one judgement nest as the claims do:
//
//   judgement = Enter case* Leave
//   case      = Case Bind* judgement*
//
// A case is a match, an item of a list, or all the parts of a connective. A part or a match that
// can no longer change the outcome may be left out. For Between and Since, a case binds the opening
// event, and then the closing one if there is one. A violation is reported right after the note
// that settles it: an absence's after the last Bind of its match, and any other after the Leave of
// the claim that blames its context, or of the part of the instance that blames its own match.
//
// A claim that is judged row by row gives a judgement of its root, with one case, for each
// violation, and none otherwise; the notes after the violation may be left out. One that became
// automata gives no notes.
#ifndef VIGIL_MONITOR_NOTE_H
#define VIGIL_MONITOR_NOTE_H

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "truth.h"
#include "types.h"
#include "value.h"

namespace vigil {

struct Note {
  enum class Kind : std::uint8_t {
    Enter,  ///< The claim `id` is judged on the rows from `row` to just before `end`.
    Case,
    Bind,   ///< The variable `id` names `row`, at `time`; or it names an item, its only value.
    Leave,  ///< The claim `id` is `truth`.
  };

  Kind kind = Kind::Case;
  Truth truth = Truth::True;
  /// For Enter: whether this is the property's root, so that all that went before is over.
  bool is_root = false;
  std::uint32_t id = 0;
  RowNumber row = 0;
  /// kNoRow if no row cuts the segment. A `within` around it may narrow it further, at either end.
  RowNumber end = 0;
  Ticks time = 0;
  /// The fields that the property reads on the row. The array lasts for the call. What the values
  /// point to lasts until the root's judgement is over; an item's, only for the call.
  const Value* values = nullptr;
  std::size_t size = 0;

  static constexpr Note enter(std::uint32_t claim, RowNumber from, RowNumber to,
                              bool root = false) {
    return {Kind::Enter, Truth::True, root, claim, from, to};
  }
  static constexpr Note bind(std::uint32_t variable, RowNumber bound, Ticks when,
                             std::initializer_list<Value> fields) {
    return {Kind::Bind, Truth::True, false,          variable,     bound,
            0,          when,        fields.begin(), fields.size()};
  }
  static constexpr Note leave(std::uint32_t claim, Truth result) {
    return {Kind::Leave, result, false, claim};
  }
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_NOTE_H
