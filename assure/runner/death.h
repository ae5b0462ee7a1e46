// Words how a process ended, for the parent and the child alike.
#pragma once

#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "vigil/runner/path.h"

namespace vigil::runner {

struct Death {
  EndingKind kind;
  int code;
  std::array<char, 100> message{};
};

/// From a status of `wait`. It allocates nothing, since the heap may be what is broken.
inline Death death_by(int status) {
  if (!WIFSIGNALED(status)) {
    Death death{EndingKind::Exit, WEXITSTATUS(status)};
    std::snprintf(death.message.data(), death.message.size(), "it exits with status %d",
                  death.code);
    return death;
  }
  Death death{EndingKind::Crash, WTERMSIG(status)};
  if (const char* const name = sigabbrev_np(death.code)) {
    std::snprintf(death.message.data(), death.message.size(), "it crashes with SIG%s", name);
  } else {
    std::snprintf(death.message.data(), death.message.size(), "it crashes with signal %d",
                  death.code);
  }
  return death;
}

}  // namespace vigil::runner
