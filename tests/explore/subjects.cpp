// Implementations that each show one thing.
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <limits>

#include "vigil/feature/feature.h"

using std::chrono::milliseconds;
using vigil::feature::choose;
using vigil::feature::emit;

VIGIL_FEATURE(levels) { emit("shown", {{"Oxygen Level", 90 + choose(3)}}); }

VIGIL_FEATURE(wrong_type) {
  if (choose(2) == 1) emit("shown", {{"level", "high"}});
}

VIGIL_FEATURE(takes_name) { emit("shown", {{"event", 1}}); }

VIGIL_FEATURE(awkward) {
  vigil::feature::sleep(std::chrono::microseconds(1500));
  emit("say \"\x1b\n", {{"task", 7}, {"x", std::numeric_limits<double>::infinity()}});
}

VIGIL_FEATURE(slow_reply) {
  vigil::feature::sleep(milliseconds(100));
  emit("request");
  vigil::feature::sleep(milliseconds(10 * (1 + choose(3))));
  emit("reply");
}

VIGIL_FEATURE(dozes) {
  emit("request");
  for (;;) vigil::feature::sleep(milliseconds(10));
}

VIGIL_FEATURE(crashes) {
  std::puts("so far, so good");
  std::fflush(stdout);
  if (choose(3) == 2) std::raise(SIGSEGV);
}

VIGIL_FEATURE(hangs) {
  if (choose(2) == 1) pause();
}

VIGIL_FEATURE(chatters) {
  for (;;) emit("a");
}

// What these do depends on the process, as it would on an address.
VIGIL_FEATURE(emits_process) { emit("a", {{"id", getpid()}}); }

VIGIL_FEATURE(fails_with_process) {
  emit("a", {{"id", getpid()}});
  VIGIL_ASSERT(choose(2) == 0);
}

VIGIL_FEATURE(emits_real_time) {
  emit("a", {{"at", std::chrono::steady_clock::now().time_since_epoch().count()}});
  choose(2);
}

VIGIL_FEATURE(garbles) {
  std::puts("\xff\"\x01");
  std::fflush(stdout);
  emit("\xfe", {{"x", 1}, {"\xfd", "\xfc"}});
}
