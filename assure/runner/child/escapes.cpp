#include "escapes.h"

#include <pthread.h>
#include <spawn.h>
#include <sys/single_threaded.h>
#include <threads.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "log.h"
#include "snapshot.h"
#include "vigil/runner/death.h"
#include "vigil/runner/tasks/fiber.h"

namespace vigil::runner::child {
namespace {

const Stacks* guarded_stacks = nullptr;

void on_fatal_signal(int signal, siginfo_t* info, void* /*context*/) {
  if (signal == SIGSYS && info->si_errno == kTrapMark) {
    board->trapped = info->si_syscall + 1;
    quit(0);
  }
  std::string_view cause;
  if (signal == SIGSEGV && info->si_code > 0) {
    if (reinterpret_cast<std::uintptr_t>(info->si_addr) < 4096 && info->si_code != SI_KERNEL) {
      cause = "a null pointer";
    } else if (guarded_stacks->is_guard(info->si_addr)) {
      cause = "a task has overflowed its stack of 1 MiB";
    }
  }
  log_ending(EndingKind::Crash,
             {death_by(W_EXITCODE(0, signal)).message.data(), cause.empty() ? "" : ": ", cause},
             signal);
  // This process cannot be trusted with another path.
  quit(0);
}

[[noreturn]] void on_terminate() {
  if (std::current_exception() == nullptr) {
    end_path(EndingKind::Exception, {"std::terminate is called"});
  }
  end_path(EndingKind::Exception, {"uncaught exception ", describe_current_exception()});
}

[[noreturn]] void on_exit_call(int status) {
  const Death death = death_by(W_EXITCODE(status & 0xff, 0));
  end_path(death.kind, {death.message.data()}, death.code);
}

[[noreturn]] void on_real(std::string_view what) {
  end_path(EndingKind::Thread,
           {"it starts a real ", what, ", whose interleavings cannot be explored; spawn a task"});
}

}  // namespace

void catch_escapes(const Stacks& stacks) {
  guarded_stacks = &stacks;
  const stack_t stack{stacks.for_signals().data(), 0, stacks.for_signals().size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_sigaction = on_fatal_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS}) {
    sigaction(signal, &action, nullptr);
  }
  std::set_terminate(on_terminate);
}

void end_if_threaded() {
  if (__libc_single_threaded == 0) on_real("thread");
}

}  // namespace vigil::runner::child

// The program's definitions come before libc's, so these are what the libraries call.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

void exit(int status) noexcept { vigil::runner::child::on_exit_call(status); }
void quick_exit(int status) noexcept { vigil::runner::child::on_exit_call(status); }
void _Exit(int status) noexcept { vigil::runner::child::on_exit_call(status); }
void _exit(int status) { vigil::runner::child::on_exit_call(status); }

[[noreturn]] void __assert_fail(const char* condition, const char* file, unsigned line,
                                const char*) noexcept {
  namespace child = vigil::runner::child;
  child::board->spot = child::spot_of({file, line});
  child::end_path(vigil::runner::EndingKind::Assertion, {"assertion failed: ", condition});
}

int pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*) noexcept {
  vigil::runner::child::on_real("thread");
}
int thrd_create(thrd_t*, thrd_start_t, void*) { vigil::runner::child::on_real("thread"); }

pid_t fork() noexcept { vigil::runner::child::on_real("process"); }
pid_t vfork() noexcept { vigil::runner::child::on_real("process"); }
int system(const char*) { vigil::runner::child::on_real("process"); }
FILE* popen(const char*, const char*) { vigil::runner::child::on_real("process"); }
int posix_spawn(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*,
                char* const[], char* const[]) {
  vigil::runner::child::on_real("process");
}
int posix_spawnp(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*,
                 char* const[], char* const[]) {
  vigil::runner::child::on_real("process");
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-identifier-naming)
