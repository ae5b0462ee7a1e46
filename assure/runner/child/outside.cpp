// Notes when a library reads what may differ from one run to the next, with no system call that the
// filter would see. The program's definitions come before those of libc and libstdc++.
#include <dlfcn.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "log.h"

namespace vigil::runner::child {
namespace {

void note_outside(wire::Outside way) {
  if (board != nullptr && (board->outside & way) == 0) board->outside |= way;
}

/// Notes the way, and calls libc's function of that name.
template <class Result, class... Arguments>
Result pass_on(wire::Outside way, const char* name, Arguments... arguments) {
  note_outside(way);
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility push(default)
extern "C" {

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  note_outside(wire::ReadsClock);
  return static_cast<int>(syscall(SYS_clock_gettime, clock, time));
}

int gettimeofday(timeval* time, void* zone) noexcept {
  note_outside(wire::ReadsClock);
  return static_cast<int>(syscall(SYS_gettimeofday, time, zone));
}

time_t time(time_t* result) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  if (result != nullptr) *result = now.tv_sec;
  return now.tv_sec;
}

clock_t clock() noexcept { return pass_on<clock_t>(wire::ReadsClock, "clock"); }

int timespec_get(timespec* time, int base) noexcept {
  return pass_on<int>(wire::ReadsClock, "timespec_get", time, base);
}

char* getenv(const char* name) noexcept {
  // libstdc++ reads its own settings before `main`, when there is no board.
  note_outside(wire::ReadsEnvironment);
  const std::size_t size = std::strlen(name);
  for (char** at = environ; at != nullptr && *at != nullptr; ++at) {
    if (std::strncmp(*at, name, size) == 0 && (*at)[size] == '=') return *at + size + 1;
  }
  return nullptr;
}

/// std::random_device would otherwise ask the CPU.
unsigned draw_from_random_device() __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned draw_from_random_device() {
  note_outside(wire::ReadsRandom);
  unsigned value = 0;
  syscall(SYS_getrandom, &value, sizeof value, 0);
  return value;
}

ssize_t getrandom(void* buffer, std::size_t size, unsigned flags) {
  note_outside(wire::ReadsRandom);
  return syscall(SYS_getrandom, buffer, size, flags);
}

int getentropy(void* buffer, std::size_t size) {
  return pass_on<int>(wire::ReadsRandom, "getentropy", buffer, size);
}
std::uint32_t arc4random() noexcept {
  return pass_on<std::uint32_t>(wire::ReadsRandom, "arc4random");
}
std::uint32_t arc4random_uniform(std::uint32_t count) noexcept {
  return pass_on<std::uint32_t>(wire::ReadsRandom, "arc4random_uniform", count);
}
void arc4random_buf(void* buffer, std::size_t size) noexcept {
  pass_on<void>(wire::ReadsRandom, "arc4random_buf", buffer, size);
}

// Each path gets the same numbers from these, but a host, whose state they share, gets others.
int rand() noexcept { return pass_on<int>(wire::ReadsRandom, "rand"); }
long random() noexcept { return pass_on<long>(wire::ReadsRandom, "random"); }
long lrand48() noexcept { return pass_on<long>(wire::ReadsRandom, "lrand48"); }
long mrand48() noexcept { return pass_on<long>(wire::ReadsRandom, "mrand48"); }
double drand48() noexcept { return pass_on<double>(wire::ReadsRandom, "drand48"); }
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace vigil::runner::child
