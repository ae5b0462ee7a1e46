// Holds emitted monitors, under ASan and UBSan, to the reference evaluator.
#include <algorithm>
#include <deque>
#include <random>
#include <vector>

#include "emit/random_case.h"
#include "emit/subject.h"
#include "support/catch.h"
#include "support/random_trace.h"
#include "vigil/check/check.h"
#include "vigil/monitor/kept.h"
#include "vigil/pipeline/plan.h"
#include "vigil/reference/judge.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"

namespace vigil::testing {
namespace {

using automata::Detail;

class Trial {
 public:
  Trial(int number, const RandomCase& sample, const logic::Spec& spec, std::int64_t rows)
      : sample_(sample),
        spec_(spec),
        random_(number * 1000 + rows),
        subject_(make_subject(number)) {
    const run::Plan plan = pipeline::plan_of(spec);
    ranges_ =
        run::bind_intervals(plan.intervals, {.ticks_per_number = sample.options.tick ? 10 : 1});
    read(sample.trace(random_(), {1 + (rows - 1) % sample.most_rows, Clock::Rows}), plan.schema);
    // A 32-bit clock wraps within the first few rows.
    if (spec.clock.source != trace::ClockRequest::Source::Rows)
      start_ = spec.clock_wraps ? UINT32_MAX - 9 : -40;
  }

  /// Whether a queue was full.
  bool run() {
    const std::vector<Ticks>& times = trace_.times;
    for (std::size_t row = 0; row < times.size(); ++row) {
      if (row > 0 && random_() % 4 == 0) {
        accept(subject_->advance_to(
            start_ + times[row] -
            static_cast<Ticks>(random_() % (times[row] - times[row - 1] + 1))));
      }
      // Freed after the step, so that ASan sees a monitor that keeps a pointer into its row.
      std::deque<Kept> owners;
      std::vector<Value> values;
      values.reserve(trace_.columns.size());
      for (const auto& column : trace_.columns)
        values.push_back(owners.emplace_back(column[row]).value());
      accept(subject_->step(start_ + times[row], values.data()));
      if (random_() % 16 == 0) REQUIRE(subject_->restart() == Status::Ok);
    }
    compare(End::Open);
    accept(subject_->finish());
    compare(End::Closed);
    return overflowed_;
  }

 private:
  void read(const std::string& text, trace::Schema schema) {
    schema.clock = {};
    const auto reader = trace::open_text("trace", text, schema, {});
    trace_.columns.resize(schema.fields.size());
    while (const trace::Batch* batch = reader->next()) {
      for (std::size_t i = 0; i < batch->size; ++i) {
        for (std::size_t field = 0; field < schema.fields.size(); ++field) {
          trace_.columns[field].push_back(owners_.emplace_back(batch->columns[field][i]).value());
        }
        trace_.times.push_back(trace_.times.empty() ? 0 : trace_.times.back() + next_step());
      }
    }
  }

  Ticks next_step() {
    if (spec_.clock.source == trace::ClockRequest::Source::Rows) return 1;
    const Ticks step = static_cast<Ticks>(random_() % 20 == 0 ? random_() % 90 : random_() % 3);
    return sample_.least_step > 0 && random_() % 8 != 0 ? sample_.least_step
                                                        : sample_.least_step + step;
  }

  void accept(Status status) {
    overflowed_ = overflowed_ || status == Status::Overflow;
    if (status != Status::Overflow || !sample_.may_overflow) REQUIRE(status == Status::Ok);
  }

  void compare(End end) {
    const Detail detail =
        sample_.options.detail.value_or(sample_.options.no_heap ? Detail::First : Detail::Count);
    for (std::size_t property = 0; property < spec_.properties.size(); ++property) {
      INFO(spec_.properties[property].name << (end == End::Open ? ", running" : ", finished"));
      const reference::Judgement want =
          reference::judge(spec_, spec_.properties[property], trace_, ranges_, end);
      const std::optional<ShareBound>& probability = spec_.properties[property].probability;
      const Outcome got = subject_->outcome(property);
      if (end == End::Closed) compare_reports(property, want, got, detail);
      if (got.overflowed) {
        REQUIRE(sample_.may_overflow);
        REQUIRE(got.verdict != Verdict::Holds);
        REQUIRE((got.verdict == Verdict::Inconclusive || !want.violations.empty()));
        continue;
      }
      const Obligations counts{std::ssize(want.violations), std::ssize(want.pending),
                               want.triggers};
      REQUIRE(got.verdict == verdict_on(counts, probability ? &*probability : nullptr));
      REQUIRE(got.first_row == (want.violations.empty() ? kNoRow : want.violations.front()));
      if (detail == Detail::First && !probability) continue;
      REQUIRE(got.violations == std::ssize(want.violations));
      REQUIRE(got.pending == std::ssize(want.pending));
    }
  }

  /// Whatever the detail, and even after an overflow, no violation is made up.
  void compare_reports(std::size_t property, const reference::Judgement& want, const Outcome& got,
                       Detail detail) {
    std::int64_t total = 0;
    for (const Reported& reported : subject_->reported) {
      if (reported.property != property) continue;
      REQUIRE(std::ranges::binary_search(want.violations, reported.row));
      REQUIRE(reported.time == start_ + trace_.times[reported.row]);
      REQUIRE((reported.count == 1 || detail != Detail::Each));
      total += reported.count;
    }
    REQUIRE(total == got.violations);
  }

  const RandomCase& sample_;
  const logic::Spec& spec_;
  std::mt19937_64 random_;
  std::unique_ptr<Subject> subject_;
  std::vector<TickRange> ranges_;
  reference::Trace trace_;
  std::deque<Kept> owners_;
  Ticks start_ = 0;
  bool overflowed_ = false;
};

TEST_CASE("emitted monitors agree with the reference") {
  for (int number = 0; number < VIGIL_EMITTED_CASES; ++number) {
    const RandomCase sample = random_case(number);
    INFO("case " << number << "\n" << sample.spec);
    const logic::Spec spec = check::check_spec({"random.vigil", sample.spec}).spec.value();
    bool overflowed = false;
    for (const std::int64_t rows :
         {1, 2, 3, 5, 9, 17, 30, 45, 63, 65, 90, 129, 150, 170, 199, 200}) {
      INFO(rows << " rows");
      overflowed = Trial(number, sample, spec, rows).run() || overflowed;
    }
    CHECK(overflowed == sample.may_overflow);
  }
}

}  // namespace
}  // namespace vigil::testing
