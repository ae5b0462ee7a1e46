// What the sentences of several patterns need to know or say. A clause is empty if there is
// nothing to say, and otherwise starts with its own space or comma.
#pragma once

#include <optional>

#include "vigil/report/evidence.h"

namespace vigil::report {

/// The cause, if it is that of the demand's own operator, and the row that showed it is known.
Cause direct_cause(const Evidence& e);

bool is_empty_stretch(const Evidence& e);
bool is_decided_by_close(const Evidence& e);
bool key_may_end(const Evidence& e);

/// How far ahead a statement that something did not happen is known to be true.
Words confines(const Evidence& e);

/// ` without z in between`
Words proviso(const Evidence& e);

/// What ended the trace or the key's trace, if that decided it.
std::optional<Words> ending(const Evidence& e);

/// `, as was clear by line 9`
Words settled_by(const Evidence& e);

/// `the deadline, time 261 (line 263)`
Words the_deadline(const Evidence& e);

/// `time 261 (line 263)`. Requires a deadline.
Words deadline_place(const Evidence& e);

}  // namespace vigil::report
