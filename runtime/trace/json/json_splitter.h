// JSON objects as rows: one on each line, or the items of one array.
#pragma once

#include <memory>

#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

std::unique_ptr<Splitter> open_json_lines(Bindings& bindings, const Messenger& messenger,
                                          bool fast_path);
std::unique_ptr<Splitter> open_json_array(Bindings& bindings, const Messenger& messenger,
                                          bool fast_path);

}  // namespace vigil::trace
