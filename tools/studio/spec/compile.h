// The front end, for text that came from a page.
#pragma once

#include "vigil/check/check.h"

namespace vigil::studio {

/// One that the front end would drop or take for a sign of another encoding. Its spans would then
/// not be those of the editor, so it is an error.
std::optional<Span> unseen_character(std::string_view text);

/// As check::check_spec, but Python, imports and extern functions are errors. No code is loaded.
check::Result check_without_code(Source source, check::Options options);

}  // namespace vigil::studio
