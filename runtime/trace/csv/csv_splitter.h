// CSV after RFC 4180, with a header.
#pragma once

#include <memory>

#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/input/window.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// Consumes the header, and binds its names. Throws Error.
std::unique_ptr<Splitter> open_csv(Window& window, Bindings& bindings, const Messenger& messenger,
                                   bool fast_path);

}  // namespace vigil::trace
