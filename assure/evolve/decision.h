// What an evolving system decided, and why.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::evolve {

/// Features' names, in alphabetical order.
using Names = std::vector<std::string>;

/// Why a configuration cannot run.
struct Reason {
  enum class Kind : std::uint8_t { NotPermitted, Requirements, Context, Paths, Error };
  Kind kind = Kind::NotPermitted;
  std::string summary;  ///< One line.
  std::string detail;   ///< Further lines, such as the failing path.
  Names culprits;       ///< The part of the configuration that was seen to fail.
  /// Only `culprits` were checked, and another feature might mend what fails in them.
  bool presumed = false;
  /// The check neither passed nor failed, as when its search was cut off.
  bool undecided = false;
};

struct Refusal {
  Names features;
  std::int64_t rank = 0;
  Reason reason;
};

struct Decision {
  enum class Cause : std::uint8_t { Start, Context, Want, Drop };
  enum class Outcome : std::uint8_t { Switched, Kept, NothingFits };
  /// Whether `running` passes the three checks in the present context.
  enum class Standing : std::uint8_t { Valid, Invalid, Idle };

  std::size_t number = 0;  ///< From 1.
  Cause cause = Cause::Start;
  std::string subject;  ///< The want, or the changes of context.
  Outcome outcome = Outcome::Kept;
  std::string reason;  ///< One sentence.

  Names running;  ///< After the decision.
  Names added;
  Names removed;
  std::int64_t rank = 0;
  std::vector<std::string> wants;  ///< After the decision.
  Standing standing = Standing::Idle;
  std::string evidence;  ///< If it is Valid: what the search of its paths showed.
  Reason fault;          ///< If it is Invalid.
  std::string context;   ///< As a JSON object.

  /// False if a candidate that ranks higher, or any if nothing fits, was passed over unchecked.
  bool exact = true;
  std::vector<Refusal> turned_down;  ///< Best first.
  bool more_turned_down = false;
  std::vector<std::string> warnings;  ///< Such as a file of the repository that does not compile.
};

/// Lines for a person.
std::string as_text(const Decision& decision);

/// One line of JSON with a version, and no line break. `time` is left out if empty.
std::string as_json(const Decision& decision, std::string_view time = {});

}  // namespace vigil::evolve
