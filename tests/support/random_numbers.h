// Random choices that a seed fixes on every platform, as the standard distributions do not.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace vigil::testing {

/// Draw at most once in an expression: compilers order operands and arguments differently.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// Both ends included.
  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(engine_() % (most - least + 1));
  }

  bool one_in(std::int64_t times) { return between(1, times) == 1; }

  template <class Choices>
  auto pick(const Choices& choices) {
    return std::data(choices)[between(0, std::ssize(choices) - 1)];
  }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return pick<std::initializer_list<T>>(choices);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace vigil::testing
