// What a function from outside the specification gave. It uses the heap.
#ifndef VIGIL_MONITOR_ANSWER_H
#define VIGIL_MONITOR_ANSWER_H

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "kept.h"
#include "value.h"

namespace vigil {

class Answer {
 public:
  /// Returns a copy, which lasts until the next one is made.
  Value own(Value result) {
    kept_.keep(result);
    return kept_.value();
  }

  /// The words, end to end, name the function and say what went wrong. Returns false.
  bool fail(std::initializer_list<std::string_view> words) {
    fault_.clear();
    for (const std::string_view word : words) fault_ += word;
    return false;
  }

  /// Of the last call that failed.
  [[nodiscard]] std::string_view fault() const { return fault_; }

 private:
  Kept kept_;
  std::string fault_;
};

/// Takes a value for each parameter. It sets the result, which is missing until then, to what the
/// Answer owns; or it fails. It does not throw, and threads may call it at once.
using Callable = std::function<bool(const Value* arguments, Value& result, Answer& answer)>;

inline bool call_code(const Callable& code, std::initializer_list<Value> arguments, Value& result,
                      Answer& answer) {
  return code(arguments.begin(), result, answer);
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_ANSWER_H
