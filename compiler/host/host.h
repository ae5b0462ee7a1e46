// The compiler as a library: a host program compiles a specification, pushes rows to its monitors
// and hears of violations. This is the whole public interface, and it is C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/monitor/outcome.h"
#include "vigil/monitor/types.h"
#include "vigil/monitor/value.h"

namespace vigil::host {

struct Error {
  std::string text;  ///< Ready to print, with no newline at its end.
  int line = 0;      ///< The place in the specification, from 1; both are 0 if there is none.
  int column = 0;
};

/// Overrides a `const`, as `--set NAME=VALUE` does.
struct Setting {
  std::string name;
  std::string value;
};

/// A copy of what a Function gives: a std::string, or anything that a Value can be made of.
struct Returned : Kept {
  // NOLINTBEGIN(google-explicit-constructor)
  Returned() = default;
  Returned(const std::string& text) : Kept(std::string_view(text)) {}
  template <class T, std::enable_if_t<std::is_convertible_v<const T&, Value>, int> = 0>
  Returned(const T& value) : Kept(Value(value)) {}
  // NOLINTEND(google-explicit-constructor)
};

/// The code of an `extern`. It gets a value of the declared type for each parameter, and must give
/// the same result for the same arguments. It may throw, but not use the monitor that calls it.
using Function = std::function<Returned(const std::vector<Value>& arguments)>;
using Functions = std::map<std::string, Function>;

struct Compilation;

/// `name` stands for the specification's file in messages.
Compilation compile(std::string_view text, const std::vector<Setting>& settings = {},
                    std::string_view name = "spec");
/// The same, with the code of each `extern` by its name. Python is never run.
Compilation compile(std::string_view text, const std::vector<Setting>& settings,
                    std::string_view name, const Functions& functions);

/// A compiled specification. It never changes, is cheap to copy, and may be shared by threads.
class Spec {
 public:
  [[nodiscard]] const std::vector<std::string>& properties() const;
  /// The fields that the properties read, in the order in which a row gives them.
  [[nodiscard]] const std::vector<std::string>& fields() const;
  /// The position among `fields` of this exact name.
  [[nodiscard]] std::optional<std::size_t> field(std::string_view name) const;

 private:
  friend class Monitor;
  friend Compilation compile(std::string_view, const std::vector<Setting>&, std::string_view,
                             const Functions&);
  struct Code;
  explicit Spec(std::shared_ptr<const Code> code);

  std::shared_ptr<const Code> code_;
};

struct Compilation {
  std::optional<Spec> spec;  ///< Present unless there are errors.
  std::vector<Error> errors;
  std::vector<Error> warnings;
};

/// `count` violations of one property, of which the first is at `row`.
struct Violation {
  std::size_t property = 0;  ///< A position among Spec::properties.
  RowNumber row = 0;         ///< Counts the accepted rows, from 0.
  std::int64_t time = 0;     ///< That row's time.
  std::int64_t count = 1;
  std::string key = {};  ///< As vigil/monitor/key_text.h writes it; empty if there is none.
};

struct Result {
  Verdict verdict = Verdict::Holds;
  std::int64_t violations = 0;
  std::int64_t pending = 0;   ///< The obligations that wait on rows to come.
  std::int64_t triggers = 0;  ///< A property that holds with none holds vacuously.
  /// A regular expression met its match limit, or a function failed. The property has stopped, and
  /// cannot hold.
  bool gave_up = false;
  std::int64_t live_keys = 0;  ///< Among the properties that share its `per`.
  std::string fault = {};      ///< If it gave up: on which row, and why.
};

/// Follows one trace, on one thread at a time. A call that returns an Error has changed nothing.
///
/// Time is in the unit that the specification declares for its clock; else in nanoseconds if bounds
/// have units; else in the bounds' own numbers. Under `time rows;` it is the row's number.
class Monitor {
 public:
  /// Runs at the end of the call that found the violation. It may use the monitor, but not destroy
  /// or move it. If it throws, the violations after this one wait for the next call.
  using Callback = std::function<void(const Violation&)>;

  explicit Monitor(const Spec& spec, Callback on_violation = {});
  /// The source can then only be destroyed or assigned to.
  Monitor(Monitor&& other) noexcept;
  Monitor& operator=(Monitor&& other) noexcept;
  ~Monitor();

  /// `row` has a value for each of Spec::fields, and need not outlive the call.
  [[nodiscard]] std::optional<Error> push(std::int64_t time, const std::vector<Value>& row);

  /// Lets time pass with no row, so that deadlines fire. Later rows may not be earlier than this.
  [[nodiscard]] std::optional<Error> advance_to(std::int64_t time);

  /// Ends the trace, and reports what that decides. Only the first call has an effect.
  void finish(End end = End::Closed);

  /// By property. Until `finish`, they are those of an open end.
  [[nodiscard]] std::vector<Result> results() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace vigil::host
