// Whether requirements can hold together. It asks the solver a part of what lint does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/budget.h"

namespace vigil::change {

struct Conflicts {
  enum class Kind : std::uint8_t {
    /// They hold together on a trace, and each that can be triggered is so on one where all hold.
    /// The compiled monitor has confirmed those traces.
    None,
    Conflict,  ///< No trace satisfies `properties`, which may be just one.
    /// Where `properties` all hold, the one that is `untriggered` never is, though it can be alone.
    Untriggered,
    Undecided,
  };

  Kind kind = Kind::None;
  /// Places in Spec::properties, in order. For Undecided, those that are in doubt.
  std::vector<std::size_t> properties = {};
  std::size_t untriggered = 0;
  bool is_proved = false;  ///< Otherwise a conflict is known only for traces of up to `rows` rows.
  std::size_t rows = 0;
  bool is_minimal = false;  ///< Otherwise fewer of them may be enough.
  /// One line with no full stop, which names them and is no surer than the finding; such as
  /// `A and B conflict: no trace of any length satisfies both`. Empty for None.
  std::string reason = {};

  [[nodiscard]] bool found() const { return kind == Kind::Conflict || kind == Kind::Untriggered; }
};

/// The first conflict that it finds. The specification is as it was checked, and may have no
/// property. A spent budget gives Undecided. Throws solver::Error, as when Z3 is not installed.
Conflicts conflicts(const logic::Spec& spec, const solver::Budget& budget = {});

/// The same, but for the conflicts that the properties outside `fresh` have among themselves. Nor
/// is a *backstop* one here: a property that says what must follow something that the others
/// forbid. It is triggered only once they are violated, and a running system may well violate them.
Conflicts conflicts_brought_in(const logic::Spec& spec, std::span<const std::size_t> fresh,
                               const solver::Budget& budget = {});

}  // namespace vigil::change
