// Implementations that leave state behind, each of which would show on the next path.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/feature/feature.h"

namespace f = vigil::feature;

namespace {

int global = 0;
thread_local int per_thread = 0;
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
std::map<int, std::string> made_on_load{{0, std::string(40, 'x')}};

void use_state() {
  static std::vector<int> local{7};
  local.push_back(0);
  made_on_load[0] += "y";
  made_on_load[static_cast<int>(made_on_load.size())] = "z";
  int* const leaked = new int[1000];
  f::emit("state", {{"global", ++global},
                    {"thread", ++per_thread},
                    {"local", local.size()},
                    {"map", made_on_load.size()},
                    {"text", made_on_load[0].size()},
                    {"shared", ++f::shared<int>("count")},
                    {"heap", ++leaked[999]},
                    {"rand", std::rand()},
                    {"variable", std::getenv("VIGIL_LEFT") != nullptr},
                    {"rounding", std::fegetround() == FE_TONEAREST},
                    {"hex", (std::cout.flags() & std::ios::hex) != 0}});
  setenv("VIGIL_LEFT", "1", 1);
  std::fesetround(FE_UPWARD);
  std::cout << std::hex << 255 << '\n';
  f::spawn("abandoned", [] {
    f::daemon();
    f::wait_until([] { return false; });
  });
}

void rethrow_after_a_pause(const char* name, int number) {
  try {
    try {
      throw std::runtime_error(name);
    } catch (...) {
      errno = number;
      f::yield();
      throw;
    }
  } catch (const std::exception& exception) {
    f::emit(name, {{"caught", exception.what()}, {"errno", errno}});
  }
}

}  // namespace

VIGIL_FEATURE(memory) { use_state(); }

VIGIL_FEATURE(system) {
  if (f::choose(2) == 0) return;
  use_state();
  const int file = open("/dev/null", O_RDONLY);
  f::emit("system", {{"file", file}, {"ignored", std::signal(SIGUSR1, SIG_IGN) == SIG_IGN}});
}

VIGIL_FEATURE(large) {
  constexpr std::size_t kSize = 9 << 20;
  char* const block = new char[kSize];
  int sum = 0;
  for (std::size_t at = 4001; at < kSize; at += 4001) sum += block[at]++;
  f::emit("large", {{"sum", sum}});
}

VIGIL_FEATURE(blocks) {
  std::mt19937 random(1);
  std::array<std::string, 64> expected;
  std::array<char*, 64> blocks{};
  for (int round = 0; round < 3000; ++round) {
    const std::size_t i = random() % blocks.size();
    const std::size_t size = 1 + random() % (std::size_t{2} << random() % 13);
    std::string& text = expected[i];
    if (round % 3 == 0) {
      const std::size_t alignment = std::size_t{8} << random() % 10;
      std::free(blocks[i]);
      blocks[i] = static_cast<char*>(aligned_alloc(alignment, size));
      VIGIL_ASSERT(reinterpret_cast<std::uintptr_t>(blocks[i]) % alignment == 0);
    } else {
      blocks[i] = static_cast<char*>(std::realloc(blocks[i], size));
      VIGIL_ASSERT(text.compare(0, size, blocks[i], std::min(size, text.size())) == 0);
    }
    text.assign(size, static_cast<char>(round));
    text.copy(blocks[i], size);
  }
}

VIGIL_FEATURE(handlers) {
  f::spawn("other", [] { rethrow_after_a_pause("b", 2); });
  rethrow_after_a_pause("a", 1);
}

VIGIL_FEATURE(cxx_fields) {
  f::emit("all", {{"b", true}, {"i", -3}, {"n", 0.5}, {"t", std::string("x")}, {"none", nullptr}});
}

VIGIL_FEATURE(talker) {
  std::printf("out %d\n", f::choose(2));
  std::cerr << "err\n";
}

VIGIL_FEATURE(clock) { f::emit("now", {{"is", std::time(nullptr) > 0}}); }

VIGIL_FEATURE(dice) { f::emit("rolled", {{"is", std::random_device()()}}); }
