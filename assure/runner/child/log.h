// The child's side of the log; see Note [Turns] in wire.h.
//
// The child has global state, as malloc and signal handlers must. It is restored with the rest.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "vigil/feature/abi.h"
#include "vigil/runner/path.h"
#include "vigil/runner/wire.h"

namespace vigil::runner::child {

extern wire::Board* board;

/// Where the next record goes. It leaves room for an ending.
wire::Writer open_record(wire::Tag tag);
void publish(const wire::Writer& record);
void log_text(wire::Tag tag, std::string_view text);

/// Logs the file's name, if it is new to the path. Call it before `open_record`.
wire::Spot spot_of(VigilPlace place);

/// Blames the task and the place that the board names. Safe in a signal handler and within malloc.
void log_ending(EndingKind kind, std::initializer_list<std::string_view> message, int code = 0);

/// Logs the ending, and leaves the path from any depth. While loading, it ends the process.
[[noreturn]] void end_path(EndingKind kind, std::initializer_list<std::string_view> message,
                           int code = 0);

/// Ends the process at once; `exit` and `_exit` only end a path.
[[noreturn]] void quit(int status);

/// Calls `path`, and returns when that has called `end_path`.
void run_until_ended(void (*path)(void*), void* argument);

}  // namespace vigil::runner::child
