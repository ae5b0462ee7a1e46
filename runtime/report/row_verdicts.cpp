#include "vigil/report/row_verdicts.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "vigil/report/quoting.h"

namespace vigil::report {
namespace {

constexpr std::size_t kMostVerdictBytes = 1 << 16;
constexpr std::int64_t kKeysVisitedForRow = 16;

}  // namespace

/// Lets the verdicts see each batch, and keep the monitor after the run.
class RowVerdicts::Tap : public run::Monitor {
 public:
  explicit Tap(RowVerdicts& verdicts) : verdicts_(verdicts), monitor_(*verdicts.monitor_) {}

  void spread_over(run::Cores cores) override { verdicts_.monitor_->spread_over(cores); }
  void read(const trace::Batch& batch, run::Listener& listener) override {
    verdicts_.read(batch, listener);
  }
  std::vector<std::int64_t> finish(Ending ending, run::Listener& listener) const override {
    return monitor_.finish(ending, listener);
  }
  void undecided(std::size_t property, RowNumber from,
                 std::vector<RowNumber>& rows) const override {
    monitor_.undecided(property, from, rows);
  }
  [[nodiscard]] std::int64_t live_keys(std::size_t property) const override {
    return monitor_.live_keys(property);
  }
  [[nodiscard]] bool overflowed(std::size_t property) const override {
    return monitor_.overflowed(property);
  }

 private:
  RowVerdicts& verdicts_;
  const run::Monitor& monitor_;
};

/// Gives the rows that fail a truth, and passes all on to another listener if there is one.
class RowVerdicts::Marker : public run::Listener {
 public:
  Marker(RowVerdicts& verdicts, Truth truth, run::Listener* next = nullptr)
      : verdicts_(verdicts), truth_(truth), next_(next) {}

  void failed(const run::Failure& failure) override {
    const RowNumber place = failure.row - verdicts_.first_;
    if (place < 0) verdicts_.blames_written_row_ = true;
    // A claim can fail on a trace with no rows.
    if (place >= 0 && failure.row < verdicts_.end()) {
      Truth& truth = verdicts_.truths_[place * verdicts_.names_.size() + failure.property];
      truth = std::max(truth, truth_);
    }
    if (next_ != nullptr) next_->failed(failure);
  }
  void noted(std::size_t property, const Note& note) override {
    if (next_ != nullptr) next_->noted(property, note);
  }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    verdicts_.gave_up_ = true;
    if (next_ != nullptr) next_->gave_up(property, row, why);
  }

 private:
  RowVerdicts& verdicts_;
  Truth truth_;
  run::Listener* next_;
};

RowVerdicts::RowVerdicts(const run::Plan& plan, bool is_json,
                         std::function<void(std::string)> write)
    : plan_(plan), is_json_(is_json), write_(std::move(write)) {
  const auto quote = is_json ? json_string : csv_cell;
  for (const run::Property& property : plan.properties) names_.push_back(quote(property.name));
  if (is_json) return;
  text_ = "row,time";
  for (const std::string& name : names_) text_ += ',' + name;
  text_ += '\n';
}

run::OpenTrace RowVerdicts::watch(run::OpenTrace open) {
  return [this, open = std::move(open)] {
    std::unique_ptr<trace::Reader> reader = open();
    reader_ = reader.get();
    return reader;
  };
}

run::Engine RowVerdicts::watch(run::Engine engine) {
  return [this, engine = std::move(engine)](std::span<const TickRange> ranges) {
    clock_ = reader_->time_base();
    monitor_ = engine(ranges);
    return std::make_unique<Tap>(*this);
  };
}

void RowVerdicts::read(const trace::Batch& batch, run::Listener& listener) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    const RowNumber number = batch.file_rows != nullptr ? batch.file_rows[i] : end();
    rows_.push_back({number, batch.times[i]});
  }
  truths_.resize(rows_.size() * names_.size(), Truth::True);
  Marker marker(*this, Truth::False, &listener);
  monitor_->read(batch, marker);
  write_before(first_undecided());
}

RowNumber RowVerdicts::first_undecided() {
  std::int64_t keys = 0;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    // Tables keep no list of the rows that they may yet name.
    const std::optional<run::Root>& root = plan_.properties[i].root;
    if (root && root->strategy <= run::Root::Strategy::Prompt) return first_;
    keys += monitor_->live_keys(i);
  }
  if (keys > kKeysVisitedForRow * (end() - asked_at_)) return first_;
  asked_at_ = end();
  std::vector<RowNumber> undecided{end()};
  for (std::size_t i = 0; i < names_.size(); ++i) monitor_->undecided(i, kNoRow, undecided);
  return std::ranges::min(undecided);
}

void RowVerdicts::finish(End end) {
  Marker failed(*this, Truth::False);
  monitor_->finish(end == End::Closed ? Ending::Closed : Ending::Best, failed);
  Marker pending(*this, Truth::Pending);
  if (end == End::Open) monitor_->finish(Ending::Worst, pending);
  write_before(this->end());
}

void RowVerdicts::write_before(RowNumber stop) {
  if (blames_written_row_) throw std::logic_error("a monitor blamed a row that it had let go");
  // A property that gave up reports nothing more, which would read as true.
  if (gave_up_) return;
  while (first_ < stop) {
    add_first_row();
    if (text_.size() > kMostVerdictBytes) write_(std::exchange(text_, {}));
  }
  if (!text_.empty()) write_(std::exchange(text_, {}));
}

void RowVerdicts::add_first_row() {
  constexpr std::array<std::string_view, 3> kCsv{",true", ",pending", ",false"};
  constexpr std::array<std::string_view, 3> kJson{":true", ":\"pending\"", ":false"};
  const Row& row = rows_.front();
  text_.append(is_json_ ? R"({"row":)" : "").append(std::to_string(row.number));
  text_.append(is_json_ ? R"(,"time":")" : ",").append(format_time(clock_, row.time));
  if (is_json_) text_ += R"(","verdicts":{)";
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (is_json_) text_.append(i > 0 ? "," : "").append(names_[i]);
    text_ += (is_json_ ? kJson : kCsv)[static_cast<std::size_t>(truths_.front())];
    truths_.pop_front();
  }
  text_ += is_json_ ? "}}\n" : "\n";
  rows_.pop_front();
  ++first_;
}

}  // namespace vigil::report
