// Chooses a configuration as the context and the user's wants change. See docs/systems.md.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vigil/host/assure.h"

namespace vigil::host {

class Decider;

/// Why a configuration cannot run.
struct Refusal {
  enum class Kind : std::uint8_t { NotPermitted, Requirements, Context, Paths, Error };
  Names features;
  Kind kind = Kind::NotPermitted;
  Names culprits;          ///< The part of it that was seen to fail.
  std::string summary;     ///< One line.
  std::string details;     ///< Further lines, such as the failing path.
  bool undecided = false;  ///< The check neither passed nor failed, as when a search was cut off.
};

struct Decision {
  enum class Cause : std::uint8_t { Start, Context, Want, Drop };
  enum class Outcome : std::uint8_t { Switched, Kept, NothingFits };

  std::size_t number = 0;  ///< From 1.
  Cause cause = Cause::Start;
  std::string subject;  ///< The want, or the changes of context.
  Outcome outcome = Outcome::Kept;
  std::string reason;  ///< One sentence.

  Names features;  ///< The configuration after the decision.
  Names added;
  Names removed;
  std::int64_t rank = 0;
  Names wants;
  std::string evidence;  ///< If `features` are valid: what the search of their paths showed.
  /// Why `features` no longer pass the three checks, if they stay only since nothing else fits.
  std::optional<Refusal> invalid;

  bool exact = true;  ///< False if a candidate that ranks higher was passed over unchecked.
  std::vector<Refusal> turned_down;  ///< The first few, best first.
  std::vector<std::string> warnings;

  std::string text;  ///< Lines for a person.
  std::string json;  ///< As a line of the log of `vigil assure --evolve`, without its time.
  /// From a System: why the decision could not be carried out, so that what ran runs on.
  std::optional<Error> error;
};

struct EvolutionOptions {
  Bounds bounds = {};
  /// Files and folders of further features, read afresh at the start and for each want.
  std::vector<std::string> repository = {};
  /// After so long a decision examines no more candidates.
  std::chrono::milliseconds decision_time{60'000};
  /// Hears each decision, in order, before the call that made it returns.
  std::function<void(const Decision&)> on_decision = {};
};

/// It only decides; a System also runs what was decided. Any thread may call it, and calls take
/// turns. Throws std::invalid_argument if the catalog as a whole has an error.
class Evolution {
 public:
  /// Nothing is wanted yet.
  Evolution(const Catalog& catalog, const Context& context, const EvolutionOptions& options = {});
  /// The source can then only be destroyed or assigned to.
  Evolution(Evolution&& other) noexcept;
  Evolution& operator=(Evolution&& other) noexcept;
  ~Evolution();

  /// Chooses for these wants, which stand even if nothing fits yet.
  Decision start(const Names& wants);
  /// Replaces the whole context, and switches to the best configuration that is valid in it.
  Decision set_context(const Context& context);
  /// Something that is provided, or the name of a feature or of a requirement. If nothing fits, it
  /// does not become one of the wants.
  Decision want(const std::string& what);
  /// Drops a want, and what only it needed.
  Decision drop(const std::string& what);

  [[nodiscard]] Context context() const;

 private:
  std::unique_ptr<Decider> decider_;
};

}  // namespace vigil::host
