#include "optimiser/cases.h"

#include <fmt/core.h>

#include "workloads/catalogue.h"
#include "workloads/logs.h"
#include "workloads/timescales.h"

namespace vigil::bench::optimiser {
namespace {

void add_catalogue(std::vector<Case>& cases) {
  for (std::size_t i = 0; i < catalogue_size(); ++i) {
    const Sentence sentence = catalogue_entry(i);
    cases.push_back({kSets[0], sentence.name, sentence.text});
  }
}

void add_timescales(std::vector<Case>& cases) {
  using timescales::End;
  using timescales::Tense;
  for (const timescales::Property& property : timescales::properties()) {
    for (const Tense tense : {Tense::Past, Tense::Future}) {
      for (const timescales::Bounds bounds : timescales::kBounds) {
        const auto log = [&property, bounds](std::int64_t rows, End end) {
          return as_csv(property, rows_of(property, bounds, rows, end));
        };
        cases.push_back({kSets[1],
                         fmt::format("{} {}, {}", property.name, bounds.upper,
                                     tense == Tense::Past ? "past" : "future"),
                         formula_of(property, tense, bounds),
                         [log](std::int64_t rows) { return log(rows, End::Satisfying); },
                         [log, bounds] { return log(4 * bounds.upper, End::Failing); }});
      }
    }
  }
}

constexpr std::string_view kHandles =
    R"(formula Opened per id: always ("close" -> previous (not "close" since "open"));)";

constexpr std::string_view kSessions = R"(
formula Opened per id: always ("close" -> previous (not "close" since "open"));
formula Once per id: always ("open" -> not previous (not "close" since "open"));
formula Inside per id: always ("request" -> (not "close" since "open"));
formula Replies per id: always ("request" -> eventually[0, 10000] "reply");
)";

constexpr std::string_view kOneMode = R"(
let armed = not r since q;
formula A: always (armed and p -> once[0, 100] s);
formula B: always (armed and t -> c);
formula C: always (armed and z -> eventually[0, 100] s);
formula D: always (armed and x > 900 -> once[0, 100] s);
formula E: always (rise(armed) -> c);
)";

constexpr std::string_view kOneWindow = R"(
let busy = avg[0, 100](x) > 400;
formula A: always (busy -> not z);
formula B: always (busy and p -> eventually[0, 100] s);
formula C: always (rise(busy) -> once[0, 100] t);
)";

constexpr std::string_view kProtocol = R"(
require A: if {"request"} then in response {"reply"} within 2000.
require B: After {"close"} until {"open"}, it is never the case that {"request"}.
require C: if {"close"} then it must be the case that {"open"} has occurred.
require D: Between {"open"} and {"close"}, {"reply"} eventually holds.
)";

/// As a specification for several products is written.
constexpr std::string_view kConfigured = R"(
let redundant = false;
formula A: always (p -> eventually[0, 100] s or redundant and eventually[0, 200] t);
formula B: always (redundant -> (q -> (c until[0, 100] r)));
)";

void add_parametric(std::vector<Case>& cases) {
  const auto add = [&](const std::string& name, std::string_view spec) {
    cases.push_back({kSets[2], name, std::string(spec)});
  };
  const std::string replies = fmt::format(
      R"(per id: if {{"request"}} then in response {{"reply"}} within {})", kReplyBound);
  for (const Pace pace : {kSparse, kDense}) {
    add(fmt::format("replies by id, {} log", pace.name), replies);
    cases.back().own_log = [pace](std::int64_t rows) { return request_log(rows, pace); };
    add(fmt::format("handles by id, {} log", pace.name), kHandles);
    cases.back().own_log = [pace](std::int64_t rows) { return handle_log(rows, pace); };
  }
  add("four properties of one key", kSessions);
  add("nested past by id", "per id: always (p -> (c since (s and previous (not z since t))))");
  add("nested future by id", "per id: always (p -> (c until (s and next (not z until t))))");
  add("five properties of one mode", kOneMode);
  add("three properties of one window", kOneWindow);
  add("four properties of events", kProtocol);
  add("a feature switched off", kConfigured);
  add("a limit written as arithmetic", "always (x > 0.9 * 1000 -> eventually[0, 100] s)");
  add("nested deadlines", "always (p -> eventually[0, 50] eventually[0, 50] s)");
  add("two looks back", "always (p -> once[0, 50] s or once[0, 100] s)");
  add("a sequence that must occur", "eventually (q and eventually[0, 10] (r and next x > 990))");
  add("nested past", "always (p -> (c since (s and previous (not z since (t and once q)))))");
  add("nested until", "always (p -> (c until (s and (not z until t))))");
  add("nested eventually", "always (p -> eventually (s and next eventually (t and next c)))");
  add("either of two futures", "always (p -> (c until s) or (not z until t))");
}

}  // namespace

std::vector<Case> all_cases() {
  std::vector<Case> cases;
  add_catalogue(cases);
  add_timescales(cases);
  add_parametric(cases);
  return cases;
}

}  // namespace vigil::bench::optimiser
