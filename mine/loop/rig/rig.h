// What the loop drives: something that takes inputs a step at a time, and answers with rows.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace vigil::mine {

/// A value that a rig takes or gives. The first is `null`.
using Reading = std::variant<std::monostate, bool, double, std::string>;

/// An input's values are numbered from 0; those of a range in ascending order.
struct Input {
  std::string name;
  std::vector<Reading> choices;  ///< Empty for a range.
  double least = 0;
  double most = 0;
  int exponent = 0;  ///< A range has its ends, and the multiples of 10^`exponent` between them.

  static Input of_booleans(std::string name);
  static Input of_integers(std::string name, double least, double most);
  /// It has a thousand values or more, so that a threshold on it comes to rest.
  static Input of_reals(std::string name, double least, double most);

  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] Reading at(std::uint64_t index) const;
  /// For a range.
  [[nodiscard]] double number(std::uint64_t index) const;
  [[nodiscard]] std::uint64_t nearest(double value) const;
};

/// The number of a value for each input.
using Action = std::vector<std::uint64_t>;

struct Answer {
  std::vector<std::pair<std::string, Reading>> fields;  ///< Not the inputs. Nested names have dots.
  std::string row;                                      ///< With the inputs, as a line of JSON.
};

/// Its message has the cause, and is safe to print.
class RigFailure : public std::runtime_error {
 public:
  explicit RigFailure(const std::string& cause, bool out_of_step = false)
      : std::runtime_error(cause), is_out_of_step(out_of_step) {}

  bool is_out_of_step;  ///< Earlier answers may have been paired with the wrong steps.
};

/// Each function may throw RigFailure or Cancelled, after which the rig is of no more use.
class Rig {
 public:
  virtual ~Rig() = default;

  [[nodiscard]] virtual const std::vector<Input>& inputs() const = 0;
  virtual void reset(std::uint32_t seed) = 0;
  /// Gives `hear` an answer for each action, in order.
  virtual void play(std::span<const Action> actions, const std::function<void(Answer)>& hear) = 0;
  /// Makes sure that it has no more to say, before its answers are used.
  virtual void settle() {}
  virtual void finish() {}
};

}  // namespace vigil::mine
