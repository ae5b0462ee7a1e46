// What is wrong with a path, and the path itself as a report keeps it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vigil/runner/path.h"

namespace vigil::explore {

/// All of its texts are safe to print, but for `output` and `json_lines`.
struct Trail {
  struct Event {
    std::string text;  ///< `"shown" level=93`
    std::string feature;
    std::string task;
    std::string place;        ///< `file:line`, or empty.
    std::int64_t time = 0;    ///< Virtual nanoseconds.
    std::uint32_t steps = 0;  ///< How many came before it.
  };
  struct Step {
    runner::StepKind kind;
    std::string feature;
    std::string task;
    std::string place;
    std::string next;  ///< The task that ran after it, if that is another.
    std::uint32_t alternatives = 1;
    std::uint32_t taken = 0;
    bool is_preemption = false;
  };

  std::vector<Step> steps;
  std::vector<Event> events;
  runner::EndingKind ending = runner::EndingKind::Done;
  std::int64_t time = 0;   ///< The virtual clock at the end.
  std::string output;      ///< The end of what the implementations printed.
  std::string json_lines;  ///< The events, as a trace that `vigil check` reads.
  std::string token;       ///< For `replay`: one word, which a shell leaves as it is.
};

struct Violation {
  std::string requirement;
  std::string text;                      ///< As written.
  std::string verdict;                   ///< `violated on 1 of 2 triggers`
  std::vector<std::string> explanation;  ///< The lines that `vigil check` gives.
};

struct Finding {
  enum class Kind : std::uint8_t {
    Violation,
    Fault,      ///< The trail's ending is one: a crash, a deadlock, a failed assertion and so on.
    BadValue,   ///< An event's field does not fit what the requirements take it for.
    Undecided,  ///< A function or a regular expression of a requirement failed.
    Unrepeatable,  ///< The same decisions gave different behaviour.
    Diverged,      ///< Only from `replay`.
  };
  Kind kind = Kind::Violation;
  std::string message;  ///< One line, with its place if it has one; safe to print.
  std::vector<Violation> violations = {};
};

}  // namespace vigil::explore
