// The checks of `vigil assure`, as calls. See docs/systems.md. It is C++17.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/host/host.h"

namespace vigil::host {

struct Inside;

using Names = std::vector<std::string>;

struct Feature {
  std::string name;
  std::string place;  ///< `file:line:column`
  std::int64_t rank = 0;
  Names provides;
  Names needs;
  Names excludes;
  Names requirements;   ///< As `Feature.Name`.
  std::string library;  ///< Empty if it has no implementation.
};

/// A file with an error adds nothing; the others are kept.
struct Added {
  Names features;
  std::vector<Error> errors;
  std::vector<Error> warnings;
};

/// The features that are known. Copies are cheap, and grow apart.
class Catalog {
 public:
  /// As for `compile`, and for all that is added.
  explicit Catalog(const std::vector<Setting>& settings = {}, const Functions& functions = {});

  /// A file, or the `.vigil` files in and under a folder. One that it has already is passed over.
  [[nodiscard]] Added add_path(const std::string& path);
  /// `name` stands for the file: in messages, and as what a library's path is relative to.
  [[nodiscard]] Added add_text(std::string_view text, std::string_view name = "features");

  [[nodiscard]] std::vector<Feature> features() const;

 private:
  friend struct Inside;
  struct Data;
  std::shared_ptr<const Data> data_;
};

/// What is so around the system: names and their values. Copies are cheap, and grow apart.
class Context {
 public:
  Context();

  /// A Boolean, a finite number, UTF-8 text or a list of those. A missing value erases the name.
  /// Throws std::invalid_argument for anything else.
  Context& set(std::string_view name, Value value);
  /// Sets the members of a JSON object, or changes nothing. A null erases its name.
  [[nodiscard]] std::optional<Error> merge(std::string_view json);

  [[nodiscard]] std::string json() const;

 private:
  friend struct Inside;
  struct Data;
  std::shared_ptr<const Data> data_;
};

/// For each configuration that is checked.
struct Bounds {
  std::uint32_t steps = 1000;                               ///< On one path.
  std::optional<std::uint32_t> preemptions = std::nullopt;  ///< On one path.
  std::int64_t paths = 1'000'000;
  std::chrono::milliseconds search_time{10'000};
  std::chrono::milliseconds solver_time{10'000};
  std::chrono::milliseconds hang{2000};  ///< How long a task may go without calling the header.
  bool accept_cut_off = false;           ///< A search that a bound cut off passes, with no finding.
  bool accept_unimplemented = false;     ///< A feature with no code passes, if the others' serves.
  /// Another thread may set it. The check that it ends is NotShown.
  const std::atomic<bool>* stop = nullptr;
};

struct Check {
  enum class Outcome : std::uint8_t {
    Passes,
    Skipped,
    NotShown,  ///< No fault was found, but there may be one.
    Fails,
    Error,  ///< It could not be made, as when a library does not load or Z3 is missing.
  };
  Outcome outcome = Outcome::Skipped;
  std::string summary;  ///< One line.
  std::string details;  ///< Whole lines, such as the failing path; or none.
};

/// Whether the requirements can hold together.
struct RequirementsCheck : Check {
  Names at_fault;  ///< Those that conflict, or are in doubt.
};

/// Whether the constraints hold in the context.
struct ContextCheck : Check {
  struct Misfit {
    enum class Kind : std::uint8_t { Shortage, Unmet, Unknown };
    Kind kind = Kind::Shortage;
    std::string subject;  ///< The resource, the false part of a `when`, or the name in doubt.
    Names features;
    std::optional<double> by;  ///< The excess, or the gap of a condition's one false comparison.
    std::string text;
  };
  std::vector<Misfit> misfits;
};

/// Whether the implementations meet the requirements on every path.
struct PathsCheck : Check {
  struct Event {
    std::string text;  ///< `"shown" level=93`
    std::string feature;
    std::string task;
    std::string place;  ///< `file:line`
    std::chrono::nanoseconds time{};
  };
  std::int64_t paths = 0;
  bool complete = false;  ///< Every path was run to its end.

  // Of the path that fails, or that was replayed.
  Names violated;
  std::vector<Event> events;
  std::size_t steps = 0;
  bool shortest = false;  ///< No path fails in fewer steps.
  std::string token;      ///< For `replay`, or `vigil assure --replay`.
};

struct Assurance {
  bool assured = false;  ///< It is permitted, and passes all three checks.
  Names features;
  std::vector<std::string> objections;  ///< The `needs` and `excludes` that it breaks.
  RequirementsCheck requirements;
  ContextCheck context;
  PathsCheck paths;
  std::string text;  ///< Lines for a person.
  std::string json;  ///< One object, on one line.
  /// Faults of the call, such as an unknown name. With one, nothing else is filled in.
  std::vector<Error> errors;
};

/// Makes the three checks. Calls may be made from several threads at once.
Assurance assure(const Catalog& catalog, const Names& configuration, const Context& context,
                 const Bounds& bounds = {});

/// Does so for each permitted configuration, smaller ones first, while `visit` returns true.
/// Returns the faults of the call.
[[nodiscard]] std::vector<Error> assure_all(const Catalog& catalog, const Context& context,
                                            const std::function<bool(const Assurance&)>& visit,
                                            const Bounds& bounds = {});

/// Runs the one path of a token again. A fault of the call makes the outcome Error.
PathsCheck replay(const Catalog& catalog, const Names& configuration, const Context& context,
                  std::string_view token, const Bounds& bounds = {});

}  // namespace vigil::host
