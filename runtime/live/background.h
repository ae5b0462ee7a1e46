// Threads that leave the process's signals to the thread that checks.
#pragma once

#include <pthread.h>

#include <csignal>
#include <thread>
#include <utility>

namespace vigil::live {

/// All signals are blocked on it, so a write to a closed socket is an error there, and no SIGPIPE.
template <class Work>
std::thread in_background(Work work) {
  struct Blocked {
    Blocked() {
      sigset_t all;
      sigfillset(&all);
      pthread_sigmask(SIG_SETMASK, &all, &before);
    }
    ~Blocked() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }
    sigset_t before{};
  } const blocked;
  return std::thread(std::move(work));
}

}  // namespace vigil::live
