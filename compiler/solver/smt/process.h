// Z3 as a child process, with one socket for its input and its output.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "vigil/solver/budget.h"

namespace vigil::solver {

/// The child is killed with this object, or else with the thread that made it.
class Z3Process {
 public:
  /// With no program, it runs $VIGIL_Z3 or `z3`. Throws Error.
  explicit Z3Process(const std::string& program);
  Z3Process(const Z3Process&) = delete;
  Z3Process& operator=(const Z3Process&) = delete;
  ~Z3Process() { stop(); }

  /// Sends the commands, and gives all that they print. If it throws, the child is gone.
  std::string exchange(std::string commands, const Budget& budget);

 private:
  /// Gives the child's status, as waitpid does.
  int stop();
  [[noreturn]] void mourn(std::string_view last_words);

  std::string program_;
  pid_t child_ = -1;
  int socket_ = -1;
};

}  // namespace vigil::solver
