// Any emitted monitor behind one interface. It is C++17, as they are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "vigil/monitor/outcome.h"
#include "vigil/program/assign.h"

namespace vigil::testing {

struct Reported {
  std::size_t property;
  RowNumber row;
  Ticks time;
  std::int64_t count;
};

class Subject {
 public:
  virtual ~Subject() = default;
  /// `values` has one for each field.
  virtual Status step(Ticks time, const Value* values) = 0;
  virtual Status advance_to(Ticks time) = 0;
  virtual Status finish() = 0;
  [[nodiscard]] virtual Outcome outcome(std::size_t property) const = 0;
  /// Saves the state, resets the monitor, and restores the state.
  virtual Status restart() = 0;

  std::vector<Reported> reported;
};

/// `Glue` names the monitor's types, fills its rows, and advances it if it has a clock.
template <class Glue>
class Adapter : public Subject {
 public:
  Adapter() {
    monitor_.on_violation(
        [](void* self, const auto& v) {
          static_cast<Adapter*>(self)->reported.push_back(
              {static_cast<std::size_t>(v.property), v.row, v.time, v.count});
        },
        this);
  }

  Status step(Ticks time, const Value* values) override {
    return monitor_.step(Glue::row(time, values));
  }
  Status advance_to(Ticks time) override { return Glue::advance(monitor_, time); }
  Status finish() override { return monitor_.finish(); }
  [[nodiscard]] Outcome outcome(std::size_t property) const override {
    return monitor_.outcome(static_cast<typename Glue::Property>(property));
  }
  Status restart() override {
    std::vector<std::uint8_t> bytes(monitor_.save(nullptr, 0));
    if (monitor_.save(bytes.data(), bytes.size()) > Glue::kMaxSavedSize) return Status::DoesNotFit;
    monitor_.reset();
    return monitor_.restore(bytes.data(), bytes.size());
  }

 private:
  typename Glue::Monitor monitor_;
};

/// The monitor of `random_case(number)`, as the build emitted it.
std::unique_ptr<Subject> make_subject(int number);

}  // namespace vigil::testing
