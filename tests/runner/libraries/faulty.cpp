// One implementation that goes wrong in the way that the context names, if it chooses 1.
#undef NDEBUG
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "vigil/feature/feature.h"

namespace f = vigil::feature;

namespace {

volatile bool forever = true;
int* volatile nowhere = nullptr;

int descend() {
  std::array<volatile int, 100> frame{};
  return forever ? descend() + frame[1] : 0;
}

void throw_anyway() {
  if (forever) throw std::runtime_error("late");
}

void leave_the_path(std::string_view how) {
  if (how == "null") *nowhere = 1;
  if (how == "abort") std::abort();
  if (how == "overflow") descend();
  if (how == "kill") std::raise(SIGKILL);
  if (how == "exit") std::exit(3);
  if (how == "assert") assert(!forever);
  if (how == "throw") throw std::out_of_range("no such row");
  if (how == "throw int") throw 1;
  if (how == "noexcept") []() noexcept { throw_anyway(); }();
  if (how == "thread") std::thread([] {}).join();
  if (how == "fork" && fork() == 0) _exit(0);
  if (how == "free twice") {
    void* volatile block = std::malloc(10);
    std::free(block);
    std::free(block);
  }
}

void go_on_for_ever(std::string_view how) {
  while (how == "spin" && forever) f::now();
  while (how == "print") std::puts("again");
  while (how == "emit") f::emit("again");
  while (how == "yield") f::yield();
  while (how == "spawn") f::spawn("another", [] {});
  while (how == "allocate") nowhere = new int[1 << 24];
  if (how == "block") {
    std::mutex real;
    real.lock();
    real.lock();
  }
}

void misuse(std::string_view how) {
  f::Mutex mutex;
  if (how == "unlock") mutex.unlock();
  if (how == "choose") f::choose(0);
  if (how == "field") f::emit("e", {{"x", 1}, {"x", 2}});
  if (how == "size") f::shared<char>("it") = static_cast<char>(f::shared<int>("it"));
  if (how == "condition") f::wait_until([] { return f::choose(2) == 0; });
  if (how == "condition throws") f::wait_until([]() -> bool { throw 1; });
  if (how == "deadlock") {
    const f::Lock lock(mutex);
    f::join(f::spawn("helper", [&] { mutex.lock(); }));
  }
}

}  // namespace

VIGIL_FEATURE(faulty) {
  if (f::context_bool("files")) close(open("/dev/null", O_RDONLY));
  if (f::choose(2) == 0) return;
  f::emit("before");
  const std::string_view how = f::context_text("how");
  leave_the_path(how);
  go_on_for_ever(how);
  misuse(how);
}
