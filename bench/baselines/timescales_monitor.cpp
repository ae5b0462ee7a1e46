#include "baselines/timescales_monitor.h"

#include <limits>
#include <stdexcept>
#include <string>

namespace vigil::bench::timescales {
namespace {

constexpr std::int64_t kForever = std::numeric_limits<std::int64_t>::max() / 2;

/// Unlike `||`, it has both operands stepped.
bool implies(bool a, bool b) { return !a || b; }

}  // namespace

bool Since::step(std::int64_t time, bool left, bool right) {
  if (bounds_.lower == 0) {
    last_ = right ? time + bounds_.upper : left ? last_ : -1;
    return time <= last_;
  }
  if (!left && !spans_.empty()) spans_.clear();
  if (right && !spans_.empty() && time + bounds_.lower <= spans_.back().upper + 1) {
    spans_.back().upper = time + bounds_.upper;
  } else if (right) {
    spans_.push_back({time + bounds_.lower, time + bounds_.upper});
  }
  while (!spans_.empty() && spans_.front().upper < time) spans_.pop_front();
  return !spans_.empty() && spans_.front().lower <= time;
}

HandMonitor::HandMonitor(std::string_view name, Tense tense, Bounds bounds)
    : body_(tense == Tense::Past ? past(name) : future(name)),
      lately_({0, bounds.upper}),
      since_({0, kForever}),
      timed_(bounds),
      overdue_({bounds.upper, kForever}) {
  if (body_ == nullptr) throw std::invalid_argument("no property is called " + std::string(name));
}

bool HandMonitor::closes(bool end, bool start) {
  started_ = started_ || start;
  return end && !start && started_;
}

bool HandMonitor::responds(bool p, bool s) {
  const bool is_late = overdue_.step(time_, !s, p);
  return implies(s, timed(true, p)) && !is_late;
}

// clang-format off
#define VIGIL_BODY(title, expression)                                                     \
  if (name == (title)) {                                                                  \
    return [](HandMonitor& m, bool p, [[maybe_unused]] bool q, [[maybe_unused]] bool r,   \
              [[maybe_unused]] bool s) { return (expression); };                          \
  }
// clang-format on

HandMonitor::Body HandMonitor::past(std::string_view name) {
  VIGIL_BODY("AbsentAQ", implies(m.lately(q), m.since(!p, q)))
  VIGIL_BODY("AbsentBR", implies(r, !m.lately(p)))
  VIGIL_BODY("AbsentBQR", implies(m.closes(r, q), m.timed(!p, q)))
  VIGIL_BODY("AlwaysAQ", implies(m.lately(q), m.since(p, q)))
  VIGIL_BODY("AlwaysBR", implies(r, !m.lately(!p)))
  VIGIL_BODY("AlwaysBQR", implies(m.closes(r, q), m.timed(p, q)))
  VIGIL_BODY("RecurGLB", m.lately(p))
  VIGIL_BODY("RecurBQR", implies(m.closes(r, q), m.since(m.lately(p || q), q)))
  VIGIL_BODY("RespondGLB", m.responds(p, s))
  VIGIL_BODY("RespondBQR", implies(m.closes(r, q), m.since(m.responds(p, s), q)))
  return nullptr;
}

HandMonitor::Body HandMonitor::future(std::string_view name) {
  VIGIL_BODY("AbsentAQ", implies(q, !m.lately(p)))
  VIGIL_BODY("AbsentBR", implies(m.lately(r), m.since(!p, r)))
  VIGIL_BODY("AbsentBQR", implies(m.closes(q, r), m.timed(!p, r)))
  VIGIL_BODY("AlwaysAQ", implies(q, !m.lately(!p)))
  VIGIL_BODY("AlwaysBR", implies(m.lately(r), m.since(p, r)))
  VIGIL_BODY("AlwaysBQR", implies(m.closes(q, r), m.timed(p, r)))
  VIGIL_BODY("RecurGLB", m.lately(p))
  VIGIL_BODY("RecurBQR", implies(m.closes(q, r), m.since(m.lately(p || r), r)))
  VIGIL_BODY("RespondGLB", implies(p, m.timed(true, s)))
  VIGIL_BODY("RespondBQR", implies(m.closes(q, r), m.since(implies(p, m.timed(!r, s && !r)), r)))
  return nullptr;
}

#undef VIGIL_BODY

std::int64_t violations_of(const Property& property, Tense tense, Bounds bounds,
                           std::span<const Row> rows) {
  HandMonitor monitor(property.name, tense, bounds);
  const std::int64_t size = std::ssize(rows);
  for (std::int64_t time = 0; time < size; ++time) {
    monitor.step(time, rows[tense == Tense::Past ? time : size - 1 - time]);
  }
  return monitor.violations();
}

}  // namespace vigil::bench::timescales
