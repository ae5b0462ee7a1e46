// Makes the three checks on configurations of a catalog, and remembers what it can.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "vigil/checks/assessment.h"
#include "vigil/configure/menu.h"
#include "vigil/features/catalog.h"
#include "vigil/features/context.h"

namespace vigil::checks {

struct Options {
  explore::Bounds bounds = {};                    ///< Of each search. Its `stop` is the Budget's.
  std::chrono::milliseconds solver_time{10'000};  ///< For each first check.
  std::chrono::milliseconds hang{2000};           ///< As in runner::Setup.
  /// A search that a bound cut off passes, if it found nothing. One that a Budget ended never does.
  bool accepts_cut_off = false;
  /// A feature with requirements and no code passes, if the others' code meets them.
  bool accepts_unimplemented = false;
  /// Gives a joint specification's functions their code. What it throws reaches the caller.
  std::function<void(logic::Spec&)> supply = {};
  /// The file to load in place of a library, such as a sealed copy. It may throw runner::Error.
  std::function<std::string(const std::string& library)> locate = {};
};

/// For one call, on top of the options' own limits. A check that it ends is NotShown.
struct Budget {
  using Clock = std::chrono::steady_clock;

  Clock::time_point deadline = Clock::time_point::max();
  const std::atomic<bool>* stop = nullptr;  ///< Another thread may set it.

  static Budget of(Clock::duration length) { return {Clock::now() + length}; }
  [[nodiscard]] bool is_spent() const {
    return Clock::now() >= deadline || (stop != nullptr && *stop);
  }
};

enum class Effort : std::uint8_t {
  UntilFailure,  ///< The cheapest check first; those after one that does not pass are Skipped.
  EachCheck,
};

/// What runs the configuration's features, of those that have code.
runner::Setup setup_of(const features::Catalog& catalog, const Configuration& configuration,
                       const features::Context& context, const Options& options = {});

class Memory;

/// For one thread at a time.
class Assessor {
 public:
  explicit Assessor(features::Catalog catalog, Options options = {});
  Assessor(Assessor&&) noexcept;
  Assessor& operator=(Assessor&&) noexcept;
  ~Assessor();

  [[nodiscard]] const features::Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const configure::Menu& menu() const { return menu_; }
  [[nodiscard]] const Options& options() const { return options_; }
  /// Results still stand for the features that are the same in it, whatever their ids.
  void set_catalog(features::Catalog catalog);

  /// Whether it is permitted, and the three checks.
  Assessment assess(const Configuration& configuration, const features::Context& context,
                    const Budget& budget = {}, Effort effort = Effort::UntilFailure);

  // Each check by itself. The configuration need not be permitted.

  /// Remembered once it is decided.
  RequirementsCheck check_requirements(const Configuration& configuration,
                                       const Budget& budget = {});
  [[nodiscard]] ContextCheck check_context(const Configuration& configuration,
                                           const features::Context& context) const;
  /// Remembered while the libraries' files, and the names that the code read of the context, stay.
  PathsCheck check_paths(const Configuration& configuration, const features::Context& context,
                         const Budget& budget = {});

  /// Runs one path again, by its token. It is never remembered.
  PathsCheck replay(const Configuration& configuration, const features::Context& context,
                    std::string_view token);

  /// How often the solver was asked and a search was made, as against remembered.
  struct Work {
    std::size_t solved = 0;
    std::size_t searched = 0;
  };
  [[nodiscard]] Work work() const { return work_; }

 private:
  [[nodiscard]] logic::Spec spec_of(const Configuration& configuration) const;

  features::Catalog catalog_;
  configure::Menu menu_;
  Options options_;
  std::unique_ptr<Memory> memory_;
  Work work_;
};

}  // namespace vigil::checks
