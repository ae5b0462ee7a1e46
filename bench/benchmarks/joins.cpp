// ParTraP whose events are joined on keys: its speed, and how time and memory grow with the log.
#include "workloads/joins.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {
namespace {

struct Join {
  std::string_view name;
  std::string_view property;
  /// Returns the violations that it planted.
  std::int64_t (*write)(Output&, std::int64_t events);
  bool has_least_rate = true;
};

template <Keys keys, std::int64_t HandleFaults::* fault>
std::int64_t handles(Output& output, std::int64_t events) {
  return write_handles(output, events, keys).*fault;
}

template <Keys keys>
std::int64_t edits(Output& output, std::int64_t events) {
  return write_edits(output, events, keys);
}

constexpr std::string_view kOpened = "Use u preceded_by Open o where o.handle == u.handle";
constexpr std::string_view kAccess = R"(before each Edit e,
  (occurrence_of SignIn i where i.user == e.user)
  and (after last SignIn i where i.user == e.user, absence_of SignOut o where o.user == e.user)
  and (occurrence_of Borrow b where b.page == e.page)
  and (after last Borrow b where b.page == e.page, absence_of Return r where r.page == e.page))";

constexpr std::array kJoins{
    Join{"`followed_by`, fresh keys", "Open o followed_by Close c where c.handle == o.handle",
         handles<Keys::Fresh, &HandleFaults::leaks>},
    Join{"`preceded_by`, recurring keys", kOpened, handles<Keys::Recurring, &HandleFaults::strays>},
    Join{"`preceded_by`, fresh keys", kOpened, handles<Keys::Fresh, &HandleFaults::strays>},
    Join{"`prevents` for a time, fresh keys",
         "Close c prevents Use u where u.handle == c.handle for 30ms",
         handles<Keys::Fresh, &HandleFaults::stale>},
    Join{"`prevents`, fresh keys", "Close c prevents Use u where u.handle == c.handle",
         handles<Keys::Fresh, &HandleFaults::stale>},
    Join{"`since`, recurring keys",
         "since Close c until Open o where o.handle == c.handle,\n"
         "  absence_of Use u where u.handle == c.handle",
         handles<Keys::Recurring, &HandleFaults::stale>},
    Join{"`since` on part of a key",
         "since Take t until Drop d where d.thread == t.thread and d.lock == t.lock,\n"
         "  absence_of Take again where again.lock == t.lock",
         write_locks, false},
    Join{"Access, recurring keys", kAccess, edits<Keys::Recurring>, false},
    Join{"Access, fresh keys", kAccess, edits<Keys::Fresh>, false},
};

}  // namespace

std::vector<Result> joins(const Settings& settings) {
  constexpr double kLeastMillions = 5;
  constexpr double kNoise = 1.2;

  const std::int64_t few = std::max(settings.rows / 10, kLeastEvents);
  const std::int64_t many = 10 * few;
  std::vector<Result> results;
  for (const Join& join : kJoins) {
    const auto spec =
        write_file(settings.folder / "join.vigil",
                   fmt::format("time time in us;\nproperty Joined: {};\n", join.property));
    const auto measure = [&](std::int64_t events) {
      Answer answer{events};
      const auto trace = write_file(settings.folder / "events.jsonl", [&](Output& file) {
        answer.violations = {join.write(file, events)};
      });
      const Cost cost = time_vigil(settings, spec, trace, answer);
      const double millions = static_cast<double>(events) / 1e6 / cost.seconds;
      results.push_back({fmt::format("{}, {}", join.name, spell_rows(events)), cost,
                         fmt::format("{:.1f} M events/s", millions)});
      if (join.has_least_rate && events == many) {
        results.back().target = {fmt::format("at least {} M events/s", kLeastMillions),
                                 millions >= kLeastMillions};
      }
      return cost;
    };
    const Cost shorter = measure(few);
    const Cost longer = measure(many);

    const double ratio = longer.seconds / 10 / shorter.seconds;
    results.push_back(
        {fmt::format("{}, growth", join.name), std::nullopt,
         fmt::format("{:.2f} times the time for an event, {:.2f} times the memory", ratio,
                     longer.peak_megabytes / shorter.peak_megabytes),
         Target{fmt::format("linear: at most {} times the time", kNoise), ratio <= kNoise}});
  }
  return results;
}

}  // namespace vigil::bench
