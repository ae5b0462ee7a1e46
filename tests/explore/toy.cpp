// Runs the toy programs that the context gives as `p0`, `p1` and `p2`. An instruction is a letter:
//
//   a b c  emit that event        y    yield                 ? !  skip one on a choice of 2, of 3
//   L M    lock a mutex           l m  unlock it, if held    +    add 1 to a shared count
//   =      skip one if it is odd  T    assert it is not 2    S    assume it is not 1
//   <      start again
#include <array>
#include <string_view>

#include "vigil/feature/feature.h"

namespace {

namespace feature = vigil::feature;

struct Board {
  std::array<feature::Mutex, 2> mutexes;
  int count = 0;
};

void interpret(const char* name) {
  const std::string_view program = feature::context_text(name);
  auto& board = feature::shared<Board>("board");
  std::array<bool, 2> holds{};
  const auto set = [&](std::size_t mutex, bool held) {
    if (holds[mutex] == held) return;
    held ? board.mutexes[mutex].lock() : board.mutexes[mutex].unlock();
    holds[mutex] = held;
  };
  for (std::size_t at = 0; at < program.size();) {
    switch (const char letter = program[at++]) {
      case 'y': feature::yield(); break;
      case '?': at += feature::choose(2) == 1 ? 1 : 0; break;
      case '!': at += feature::choose(3) == 2 ? 1 : 0; break;
      case 'L':
      case 'M': set(letter - 'L', true); break;
      case 'l':
      case 'm': set(letter - 'l', false); break;
      case '+': ++board.count; break;
      case '=': at += board.count % 2; break;
      case 'T': VIGIL_ASSERT(board.count != 2); break;
      case 'S': VIGIL_ASSUME(board.count != 1); break;
      case '<': at = 0; break;
      default: feature::emit(std::array<char, 2>{letter}.data());
    }
  }
  set(0, false);
  set(1, false);
}

}  // namespace

VIGIL_FEATURE(p0) { interpret("p0"); }
VIGIL_FEATURE(p1) { interpret("p1"); }
VIGIL_FEATURE(p2) { interpret("p2"); }
