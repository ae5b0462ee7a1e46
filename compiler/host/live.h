// A monitor whose requirements change while rows go on. It is C++17. See docs/changes.md.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vigil/host/host.h"

namespace vigil::host {

/// Edits, which are made in order, and admitted or refused as one.
struct Change {
  struct Edit {
    enum class Kind : std::uint8_t { Add, Replace, Remove, Rewrite };
    Kind kind;
    std::string text;  ///< For Remove, the name.
    std::string file;  ///< Stands for the text in messages.
  };

  /// The text is declarations: requirements and features with new names, and any lets, consts and
  /// fields.
  Change& add(std::string text, std::string file = "change") {
    return then({Edit::Kind::Add, std::move(text), std::move(file)});
  }
  /// The same, but each requirement or feature takes the place of the one with its name, which must
  /// be there; and a let or a const of that with its name, if there is one.
  Change& replace(std::string text, std::string file = "change") {
    return then({Edit::Kind::Replace, std::move(text), std::move(file)});
  }
  /// The requirement of this name, else the feature, else the let or const.
  Change& remove(std::string name) { return then({Edit::Kind::Remove, std::move(name), ""}); }
  /// A whole specification, in place of all that there is. With no `file`, it has the last one's.
  Change& rewrite(std::string text, std::string file = "") {
    return then({Edit::Kind::Rewrite, std::move(text), std::move(file)});
  }
  /// Has it refused if another change has been admitted since that version.
  Change& based_on(std::uint64_t version) {
    base = version;
    return *this;
  }

  std::vector<Edit> edits;
  std::optional<std::uint64_t> base;

 private:
  Change& then(Edit edit) {
    edits.push_back(std::move(edit));
    return *this;
  }
};

/// Names of requirements.
struct Changed {
  std::vector<std::string> added;
  std::vector<std::string> replaced;  ///< Their meaning is another, so they start afresh.
  std::vector<std::string> removed;
};

/// What came of a Change.
struct Reply : Changed {
  std::vector<Error> errors;  ///< Why it was refused. All is then as it was.
  std::vector<Error> warnings;
  std::vector<std::string> conflicting;  ///< The requirements to blame, if they are the reason.
  std::vector<std::string> new_fields;   ///< Those that it has put at the end of the row.
  std::uint64_t version = 0;             ///< Counts the changes that have been admitted.

  [[nodiscard]] bool admitted() const { return errors.empty(); }
};

/// All changes up to `version` have taken effect, and count from `row`.
struct Swap : Changed {
  std::uint64_t version = 0;
  RowNumber row = 0;
};

/// `count` violations of one requirement, of which the first is at `row`.
struct LiveViolation {
  std::string requirement;
  RowNumber first_row = 0;  ///< The requirement's, which tells it from an earlier one of its name.
  RowNumber row = 0;        ///< Counts all the rows that were accepted, from 0.
  std::int64_t time = 0;
  std::int64_t count = 1;
  std::string key = {};
};

/// A requirement's result on its rows, which are a trace of their own to it.
struct Standing : Result {
  std::string requirement;
  RowNumber first_row = 0;
  std::int64_t rows = 0;
};

/// Of the requirements that were removed or replaced, each judged with an open end.
struct Retired {
  std::vector<Standing> latest;  ///< Up to LiveOptions::remembered of them, the oldest first.
  // These count them all.
  std::int64_t requirements = 0;
  std::int64_t violated = 0;
  std::int64_t gave_up = 0;
  std::int64_t violations = 0;
};

struct LiveOptions {
  std::string name = "spec";  ///< Stands for the first text in messages.
  std::vector<Setting> settings;
  Functions functions;  ///< Other threads call them too, and at the same time.

  /// The start of a row. Other fields that requirements read follow, in the order that they come.
  std::vector<std::string> fields;
  bool only_these_fields = false;  ///< Refuses a requirement that reads any other.

  bool check_conflicts = true;  ///< It needs Z3.
  /// What is still undecided after so long is admitted, with a warning.
  std::chrono::milliseconds conflict_budget = std::chrono::seconds(10);
  std::size_t remembered = 100;

  /// Both run on the checking thread, as a Monitor::Callback does.
  std::function<void(const LiveViolation&)> on_violation;
  std::function<void(const Swap&)> on_swap;
};

class LiveMonitor {
 public:
  struct Started;
  /// The text declares the clock for good. It need have no requirement.
  static Started start(std::string_view text, LiveOptions options = {});

  /// No other thread may be using either. The source can then only be destroyed or assigned to.
  LiveMonitor(LiveMonitor&& other) noexcept;
  LiveMonitor& operator=(LiveMonitor&& other) noexcept;
  /// Refuses the changes that still wait to be prepared.
  ~LiveMonitor();

  // These are for any thread.

  /// Checks and compiles it on this thread, against all that was admitted before. If it is
  /// admitted, it takes effect at the start of the checking thread's next call.
  [[nodiscard]] Reply change(const Change& change);
  /// The same on a thread of the monitor's, in the order of the calls.
  std::future<Reply> submit(Change change);

  struct Text {
    std::string text;
    std::uint64_t version = 0;
  };
  /// The specification as it was last admitted.
  [[nodiscard]] Text text() const;

  /// The order in which a row gives its values. It only ever grows at its end.
  [[nodiscard]] std::vector<std::string> fields() const;
  /// The position of this exact name, which is added if it is new. So a host can give a field
  /// before any requirement reads it.
  std::size_t field(std::string_view name);

  // These are for the checking thread: any, but one at a time. They are as Monitor's.

  /// `row` may lack the fields that came after the start, which are then missing.
  [[nodiscard]] std::optional<Error> push(std::int64_t time, const std::vector<Value>& row);
  /// Asks for each field that is read now. The values must last until the call returns, and
  /// `value_of` must not use the monitor.
  using Lookup = std::function<Value(const std::string& field)>;
  [[nodiscard]] std::optional<Error> push_by_name(std::int64_t time, const Lookup& value_of);
  [[nodiscard]] std::optional<Error> advance_to(std::int64_t time);
  /// Later changes are refused.
  void finish(End end = End::Closed);

  /// Of the requirements in force, the oldest first.
  [[nodiscard]] std::vector<Standing> results();
  /// Waits until those that have gone are judged, and their last violations heard.
  [[nodiscard]] Retired retired();

 private:
  class State;
  explicit LiveMonitor(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

struct LiveMonitor::Started : Reply {
  std::optional<LiveMonitor> monitor;  ///< Present if the text was admitted.
};

}  // namespace vigil::host
