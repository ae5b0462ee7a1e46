#include "vigil/trace/generation.h"

#include <algorithm>
#include <utility>

#include "vigil/trace/input/format.h"
#include "vigil/trace/stream_reader.h"

namespace vigil::trace {

Heritage StreamReader::legacy() const {
  Heritage heritage = live_->heritage;
  splitter_->bequeath(heritage);
  heritage.rows = rows_kept();
  heritage.omissions = omissions();
  if (heritage.csv || rows_.rows_split() != 0) heritage.format = format_;
  heritage.names.resize(bindings_.slots().size());
  for (std::size_t slot = 0; slot < heritage.names.size(); ++slot) {
    heritage.names[slot] = bindings_.slots()[slot].name.value_or(heritage.names[slot]);
  }
  heritage.events = schema_.events;
  for (const std::string& event : absent_events()) std::erase(heritage.events, event);
  timeline_.bequeath(heritage, rows_kept() != 0);
  return heritage;
}

Heritage StreamReader::opening() const {
  Heritage heritage = live_->heritage;
  timeline_.bequeath_start(heritage, rows_kept() != 0);
  return heritage;
}

void StreamReader::conclude(bool log_has_ended) {
  if (options_.is_part) return;
  if (log_has_ended) return conclude_trace();
  if (rows_kept() != 0) warn_early(rows_.rows_split());
}

Format StreamReader::choose_format() {
  const Format format = format_of(input(), options_.is_part && !live_);
  if (live_ && !live_->has_end && (format == Format::Xes || format == Format::Prometheus)) {
    messenger_.fail(Messenger::kNoLine,
                    "the trace is one whole document, which cannot be followed; check it without "
                    "--follow or --checkpoint");
  }
  const bool is_document =
      format == Format::Xes || format == Format::Otlp || format == Format::Prometheus;
  if (live_ && live_->keeps_rows_whole && is_document) {
    messenger_.fail(Messenger::kNoLine,
                    "--watch needs rows of CSV, JSON or text, and cannot read XES, OTLP or a saved "
                    "reply of Prometheus");
  }
  return format;
}

std::span<const Column> StreamReader::whole_rows() {
  Heritage heritage;
  splitter_->bequeath(heritage);
  whole_->take_form({format_, std::move(heritage.csv)});
  texts_.clear();
  splitter_->add_texts(table_, texts_);
  for (std::size_t row = 0; row < rows_.table().rows; ++row) {
    whole_->set(row, texts_.at(rows_.index(row)));
  }
  return whole_->columns();
}

void StreamReader::inherit(const Heritage& heritage) {
  batch_.first = heritage.rows;
  rows_.go_on_from(heritage.rows, heritage.omissions.bad_rows + heritage.omissions.unchosen_rows);
  if (splitter_->has_header()) return;
  std::vector<std::string> names;
  for (const std::string& name : heritage.names) {
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (!names.empty()) bindings_.offer(names, Messenger::kNoLine);
}

/// At the start of the table (see Note: Banners). A log that has only such rows has no clock.
std::size_t StreamReader::count_banners() const {
  constexpr RowNumber kMostBanners = 100;
  const ClockRequest& clock = schema_.clock;
  if (!live_ || live_->timeless == Timeless::Counted || !options_.skips_bad_rows) return 0;
  if (!clock.needed || clock.source != ClockRequest::Source::Detect) return 0;
  if (timeline_.has_started() || splitter_->has_header() || !bindings_.clock_name().empty())
    return 0;
  const auto is_banner = [&](std::size_t row) {
    if (live_->timeless == Timeless::Refused) return true;
    return !schema_.fields.empty() &&
           std::ranges::none_of(std::span(table_.row(row), table_.width), &Cell::is_given);
  };
  const RowNumber room = kMostBanners - rows_.rows_split();
  std::size_t count = 0;
  while (count < table_.rows && std::cmp_less(count, room) && is_banner(count)) ++count;
  return count;
}

std::string_view StreamReader::inherited_name(std::size_t slot) const {
  if (!live_ || slot >= live_->heritage.names.size()) return {};
  return live_->heritage.names[slot];
}

std::unique_ptr<Generation> open_generation(const std::string& name,
                                            std::unique_ptr<ByteSource> source, bool has_end,
                                            const Schema& schema, ReadOptions options,
                                            Heritage heritage, Timeless timeless,
                                            bool keeps_rows_whole) {
  Schema wanted = wanted_by(options, schema);
  options.is_part = heritage.format != Format::Detect;
  if (keeps_rows_whole) options.lanes.after_rows = INT64_MAX;
  if (wanted.layout.format == Format::Detect) wanted.layout.format = heritage.format;
  wanted.clock.needed |= heritage.time_base().kind != TimeBase::Kind::Rows;
  return std::make_unique<StreamReader>(
      Messenger(name, options.notify), std::move(source), std::move(wanted), options,
      Live{std::move(heritage), has_end, timeless, keeps_rows_whole});
}

}  // namespace vigil::trace
