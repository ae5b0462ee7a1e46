#include <algorithm>
#include <cstdint>
#include <deque>
#include <iterator>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/check/check.h"
#include "vigil/monitor/kept.h"
#include "vigil/pipeline/plan.h"
#include "vigil/reference/judge.h"
#include "vigil/reference/keys.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"

namespace vigil::reference {
namespace {

/// A specification, and a trace as `vigil check` reads it.
class Sample {
 public:
  Sample(const std::string& spec, const std::string& trace)
      : spec_(check::check_spec({"spec.vigil", spec}).spec.value()) {
    const run::Plan plan = pipeline::plan_of(spec_);
    const auto reader = trace::open_text("trace", trace, plan.schema, {});
    trace_.columns.resize(spec_.fields.size());
    while (const trace::Batch* batch = reader->next()) {
      trace_.times.insert(trace_.times.end(), batch->times, batch->times + batch->size);
      for (std::size_t field = 0; field < spec_.fields.size(); ++field) {
        for (std::size_t i = 0; i < batch->size; ++i) {
          trace_.columns[field].push_back(owned_.emplace_back(batch->columns[field][i]).value());
        }
      }
    }
    ranges_ = run::bind_intervals(plan.intervals, reader->time_base());
  }

  [[nodiscard]] std::size_t properties() const { return spec_.properties.size(); }

  /// On the first rows.
  [[nodiscard]] Judgement judged(std::size_t property, std::size_t rows, End end) const {
    std::vector<RowNumber> prefix(rows);
    std::iota(prefix.begin(), prefix.end(), 0);
    return judge(spec_, spec_.properties[property], select(trace_, prefix), ranges_, end);
  }

 private:
  logic::Spec spec_;
  Trace trace_;
  std::vector<TickRange> ranges_;
  std::deque<Kept> owned_;
};

/// Each letter of `types` is an event, one unit of time after the last. Its `k` is the digit of
/// `keys` at the same place, and its `ks` has the numbers below that.
Judgement judged(const std::string& claim, std::string_view types, End end,
                 std::string_view keys = {}) {
  std::string trace;
  for (std::size_t row = 0; row < types.size(); ++row) {
    const int key = keys.empty() ? 0 : keys[row] - '0';
    std::string below;
    for (int i = 0; i < key; ++i) below += (i == 0 ? "" : ",") + std::to_string(i);
    trace += R"({"event":")" + std::string(1, types[row]) + R"(","k":)" + std::to_string(key) +
             R"(,"ks":[)" + below + "]}\n";
  }
  return Sample("property P: " + claim + ";", trace).judged(0, types.size(), end);
}

/// `x` is a violation and `?` is pending.
std::string drawn(const Judgement& judgement, std::size_t size) {
  std::string rows(size, '.');
  for (const RowNumber row : judgement.violations) rows[row] = 'x';
  for (const RowNumber row : judgement.pending) rows[row] = '?';
  return rows;
}

std::string closed(const std::string& claim, std::string_view types, std::string_view keys = {}) {
  return drawn(judged(claim, types, End::Closed, keys), types.size());
}

std::string open(const std::string& claim, std::string_view types, std::string_view keys = {}) {
  return drawn(judged(claim, types, End::Open, keys), types.size());
}

TEST_CASE("a scope leaves out its own match, and `within` keeps the rows at its limit") {
  CHECK(closed("after first A, absence_of A", "BAAA") == "..xx");
  CHECK(closed("before last A, absence_of A", "AABA") == "xx..");
  CHECK(closed("within 2 after first A, absence_of B", "BABBB") == "..xx.");
  CHECK(closed("within 2 before first A, absence_of B", "BBBAB") == ".xx..");
  CHECK(closed("given last A a, absence_of B b where b.k == a.k", "BAABB", "21212") == "x...x");
}

TEST_CASE("only `since` judges a stretch that does not close") {
  CHECK(closed("between A and B, absence_of C", "ACBCAC") == ".x....");
  CHECK(closed("since A until B, absence_of C", "ACBCAC") == ".x...x");
  CHECK(closed("between A and B, occurrence_of C", "ACBAB") == "...x.");
}

TEST_CASE("a set takes distinct rows in any order, and spans them") {
  CHECK(closed("absence_of set(A, B)", "BCAB") == "..xx");
  CHECK(closed("absence_of set(A, A)", "ABA") == "..x");
  CHECK(closed("occurrence_of 2 set(A, A)", "ABA") == "...");
  CHECK(closed("after first set(A, B), absence_of C", "BCAC") == "...x");
  CHECK(closed("before last set(A, B), absence_of C", "CACACB") == "x.x...");
}

TEST_CASE("what passes on no blame takes it to the nearest scope") {
  CHECK(closed("before each A, absence_of B", "ABAA") == "..xx");
  CHECK(closed("after first A, (absence_of B) or (absence_of C)", "DABC") == ".x..");
  CHECK(closed("after first A, (absence_of B) and (absence_of C)", "DABC") == "..xx");
  CHECK(closed("(absence_of B) implies (absence_of C)", "DAC") == "..x");
  CHECK(closed("(absence_of B) implies (absence_of C)", "DBC") == "...");
  CHECK(closed("not occurrence_of C", "DBC") == "x..");
  const std::string items = " v in a.ks, absence_of B b where b.k == v";
  CHECK(closed("after each A a, forall" + items, "ABBB", "2012") == ".xx.");
  CHECK(closed("after each A a, exists" + items, "ABBA", "2010") == "x..x");
}

TEST_CASE("with an open end, what rows to come could mend is pending") {
  CHECK(open("A followed_by B within 2", "ACACC") == "x.?..");
  CHECK(open("A preceded_by B", "ABA") == "x..");
  CHECK(open("not absence_of B", "AA") == "?.");
  CHECK(open("after last A, absence_of B", "AB") == ".?");
  CHECK(open("after last A, absence_of B", "CAC") == ".?.");
  CHECK(open("before first C, after last A, absence_of B", "ABC") == ".x.");
  CHECK(open("between A and B, absence_of C", "ACBAC") == ".x..?");
  CHECK(open("between A and B, absence_of C", "DAD") == "...");
  CHECK(open("between A and B b, absence_of C c where c.k == b.k", "DAD") == ".?.");
  CHECK(open("since A until B, absence_of C", "AC") == ".x");
}

TEST_CASE("a set that has begun may yet close a stretch before what violates it") {
  const std::string claim = "since A until set(B, C), absence_of D";
  CHECK(open(claim, "ABD") == "..?");
  CHECK(closed(claim, "ABD") == "..x");
  CHECK(closed(claim, "ABDC") == "....");
}

TEST_CASE("a claim's triggers are the contexts of what it demands") {
  const auto triggers = [](const std::string& claim, std::string_view types) {
    return judged(claim, types, End::Closed).triggers;
  };
  CHECK(triggers("absence_of A", "BB") == 1);
  CHECK(triggers("A followed_by B", "ABAA") == 3);
  CHECK(triggers("after each A, B prevents C", "AABC") == 1);
  CHECK(triggers("before each A, B prevents C", "AA") == 2);
  CHECK(triggers("between A and B, absence_of C", "ABA") == 1);
  CHECK(triggers("(occurrence_of A) implies (absence_of B)", "BC") == 0);
}

TEST_CASE("a claim reports nothing from the row whose text a pattern gives up on") {
  const Sample sample("property P: A a prevents B b where matches(a.text, '^(a+)+$');",
                      "event,text\nA,a\nB,b\nA," + std::string(60, 'a') + "!\nB,b\n");
  const Judgement judgement = sample.judged(0, 4, End::Closed);
  CHECK(judgement.gave_up == 2);
  CHECK(judgement.violations == std::vector<RowNumber>{1});
}

void require_sound(const Sample& sample, std::size_t property, std::size_t most_rows) {
  std::vector<RowNumber> certain;
  for (std::size_t rows = 1; rows <= most_rows; ++rows) {
    INFO("P" << property << " on " << rows << " rows");
    const Judgement so_far = sample.judged(property, rows, End::Open);
    const Judgement ended = sample.judged(property, rows, End::Closed);
    REQUIRE(std::ranges::includes(so_far.violations, certain));
    certain = so_far.violations;
    REQUIRE(std::ranges::includes(ended.violations, certain));

    std::vector<RowNumber> feared;
    std::ranges::merge(certain, so_far.pending, std::back_inserter(feared));
    REQUIRE(std::ranges::includes(feared, ended.violations));
  }
}

TEST_CASE("a violation with an open end stays one, and the end adds only what was pending") {
  constexpr std::int64_t kRows = 20;
  for (std::uint64_t seed = 0; seed < testing::seeds(30); ++seed) {
    const std::string spec = testing::random_claims(seed, {.properties = 16});
    const std::string trace = testing::random_events(seed, {kRows});
    INFO("seed " << seed << "\n" << spec << trace);
    const Sample sample(spec, trace);
    for (std::size_t i = 0; i < sample.properties(); ++i) require_sound(sample, i, kRows);
  }
}

}  // namespace
}  // namespace vigil::reference
