#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "vigil/report/shares.h"
#include "vigil/report/verdicts.h"
#include "vigil/report/wording.h"
#include "vigil/view/bands.h"
#include "vigil/view/write.h"

namespace vigil::view {
namespace {

class TraceWriter {
 public:
  TraceWriter(const Easel& easel, const Checked& checked, const Drawing& drawing)
      : easel_(easel),
        checked_(checked),
        result_(checked.result),
        drawing_(drawing),
        ticks_per_unit_(ticks_per_unit(drawing.clock)) {}

  /// A Violation.
  [[nodiscard]] std::string violation(std::size_t property, const Excerpt& excerpt) const {
    const run::Finding& finding = *excerpt.finding;
    JsonWriter json;
    const auto time_of = [&](const char* name, std::optional<RowNumber> position) {
      const QuotedRow* const row = position ? drawing_.quoted.find(*position) : nullptr;
      if (row != nullptr) json.key(name).number(time(row->time));
    };
    const QuotedRow* const own = drawing_.quoted.find(finding.at.position);
    json.open('{').key("time").number(time(own != nullptr ? own->time : finding.at.time));
    json.key("row").integer(finding.at.row).key("place").text(excerpt.entry.place);
    const run::Property& stated = easel_.plan.properties[property];
    if (stated.per && !stated.root) json.key("key").text(finding.key);
    json.key("count").integer(finding.count);
    time_of("until", last_of(excerpt));
    if (const std::optional<Ticks> deadline = excerpt.entry.deadline) {
      json.key("deadline").number(static_cast<double>(*deadline) / ticks_per_unit(result_.clock));
    }
    time_of("decided", excerpt.decider);
    json.key("explanation").texts(excerpt.entry.lines);
    write_table(json.key("table"), stated, excerpt);
    json.close('}');
    return std::move(json).take();
  }

  /// `shown` has each property's Violations.
  [[nodiscard]] std::string trace(const std::vector<std::vector<std::string>>& shown) const {
    JsonWriter json;
    open_trace(json);
    if (const auto& extent = drawing_.extent) {
      json.key("extent")
          .open('[')
          .number(time(extent->lower))
          .number(time(extent->upper))
          .close(']');
    }
    if (const auto& window = easel_.options.window) {
      json.key("window").open('[').number(window->from).number(window->to).close(']');
    }
    write_slices(json.key("slices"));
    json.key("signals").open('[');
    for (std::size_t i = 0; i < easel_.probes.signals.size(); ++i) write_signal(json, i);
    json.close(']').key("properties").open('[');
    for (std::size_t i = 0; i < shown.size(); ++i) write_property(json, i, shown[i]);
    json.close(']').close('}');
    return std::move(json).take();
  }

  [[nodiscard]] std::string brief() const {
    JsonWriter json;
    open_trace(json);
    write_slices(json.key("isBrief").raw("true").key("slices"));
    json.key("signals").raw("[]").key("properties").open('[');
    for (std::size_t i = 0; i < result_.properties.size(); ++i) {
      open_property(json, i);
      json.key("verdicts").text("").key("truths").raw("[]").key("shown").raw("[]").close('}');
    }
    json.close(']').close('}');
    return std::move(json).take();
  }

 private:
  void open_trace(JsonWriter& json) const {
    json.open('{').key("path").text(result_.path == "-" ? "<stdin>" : result_.path);
    json.key("rows").integer(result_.rows);
    if (result_.error) json.key("error").text(*result_.error);
    json.key("notes").texts(checked_.notes);
    write_clock(json.key("clock"));
  }

  void open_property(JsonWriter& json, std::size_t i) const {
    const run::PropertyResult& result = result_.properties[i];
    json.open('{').key("verdict").text(report::verdict_name(result));
    json.key("vacuous").raw(result.is_vacuous() ? "true" : "false");
    json.key("violations").integer(result.violations).key("pending").integer(result.pending);
    json.key("triggers").integer(result.triggers);
    json.key("summary").text(report::verdict_words(easel_.plan, result_, i));
    if (const char* word = report::failed_on(result, easel_.options.fail_on)) {
      json.key("failsOn").text(word);
    }
    const std::optional<ShareBound>& bound = easel_.plan.properties[i].probability;
    if (const auto share = bound ? report::share_of(result) : std::nullopt) {
      json.key("confidence").text(report::confidence_words(*share, bound.value()));
    }
  }

  [[nodiscard]] double time(Ticks ticks) const {
    return static_cast<double>(ticks) / ticks_per_unit_;
  }

  /// Rows that follow each other in the file need not do so once they are sorted.
  [[nodiscard]] std::optional<RowNumber> last_of(const Excerpt& excerpt) const {
    const QuotedRow* const row = excerpt.last ? drawing_.quoted.find(*excerpt.last) : nullptr;
    const bool is_last = row != nullptr && row->row == excerpt.finding->last.value().row;
    return is_last ? excerpt.last : std::nullopt;
  }

  void write_table(JsonWriter& json, const run::Property& property, const Excerpt& excerpt) const {
    const std::vector<trace::FieldRequest>& requests = easel_.plan.schema.fields;
    // A field may be read twice, in two ways. The first that has a value gives the cell.
    std::vector<std::string_view> names;
    for (const std::size_t field : property.fields) {
      if (std::ranges::count(names, requests[field].name) == 0) {
        names.emplace_back(requests[field].name);
      }
    }
    json.open('{').key("columns").texts(names).key("rows").open('[');
    std::optional<RowNumber> previous;
    for (const RowNumber position : excerpt.rows) {
      const QuotedRow* const row = drawing_.quoted.find(position);
      if (row == nullptr) continue;
      json.open('{').key("row").integer(row->row);
      json.key("line").integer(trace::line_in_file(row->line)).key("time").number(time(row->time));
      json.key("when").text(format_time(drawing_.clock, row->time));
      json.key("cells").list(names, [&](std::string_view name) {
        const auto found = std::ranges::find_if(property.fields, [&](std::size_t field) {
          return requests[field].name == name && row->cells[field];
        });
        found != property.fields.end() ? json.text(row->cells[*found].value()) : json.raw("null");
      });
      const RowNumber own = excerpt.finding->at.position;
      if (own <= position && position <= last_of(excerpt).value_or(own)) {
        json.key("mark").text("violation");
      } else if (position == excerpt.decider) {
        json.key("mark").text("decider");
      }
      if (previous && *previous + 1 != position) json.key("gap").raw("true");
      json.close('}');
      previous = position;
    }
    json.close(']').close('}');
  }

  void write_clock(JsonWriter& json) const {
    using Kind = trace::TimeBase::Kind;
    const trace::TimeBase& clock = drawing_.clock;
    const char* const dated = clock.is_time_of_day ? "timeOfDay" : "date";
    json.open('{').key("label").text(clock.kind == Kind::Rows ? "row" : clock.field);
    json.key("kind").text(clock.kind == Kind::Rows      ? "rows"
                          : clock.kind == Kind::Numbers ? "number"
                                                        : dated);
    constexpr std::size_t kDigitsOfDouble = 15;
    const std::string origin = to_string(clock.origin);
    json.key("origin").raw(origin);
    if (origin.size() > kDigitsOfDouble) json.key("digits").text(origin);
    if (clock.kind == Kind::Numbers && clock.unit) json.key("unit").text(symbol(*clock.unit));
    json.close('}');
  }

  void write_slices(JsonWriter& json) const {
    const std::vector<Slice>& slices = drawing_.sheet.slices;
    json.open('{');
    json.key("from").list(slices, [&](const Slice& slice) { json.number(time(slice.from)); });
    json.key("to").list(slices, [&](const Slice& slice) { json.number(time(slice.to)); });
    json.key("row").list(slices, [&](const Slice& slice) { json.integer(slice.row); });
    json.key("rows").list(slices,
                          [&](const Slice& slice) { json.integer(slice.end - slice.begin); });
    json.close('}');
  }

  void write_signal(JsonWriter& json, std::size_t signal) const {
    const std::vector<Extremes>& all = drawing_.sheet.extremes[signal];
    json.open('{').key("label").text(easel_.probes.signals[signal].label);
    json.key("min").list(all, [&](const Extremes& one) { json.number(one.least); });
    if (std::ranges::any_of(all, [](const Extremes& one) { return one.least < one.most; })) {
      json.key("max").list(all, [&](const Extremes& one) { json.number(one.most); });
    }
    const auto write_infinite = [&](const char* name, bool Extremes::* side) {
      if (std::ranges::none_of(all, side)) return;
      json.key(name).open('[');
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].*side) json.integer(static_cast<std::int64_t>(i));
      }
      json.close(']');
    };
    write_infinite("above", &Extremes::above);
    write_infinite("below", &Extremes::below);
    json.close('}');
  }

  void write_property(JsonWriter& json, std::size_t i, std::span<const std::string> shown) const {
    const run::PropertyResult& result = result_.properties[i];
    const Figure& figure = easel_.probes.figures[i];
    open_property(json, i);
    // After a fault, the check forgets what it found to be unfounded.
    const bool is_unfounded = result_.error && result.violations == 0 && result.triggers == 0;
    json.key("verdicts")
        .text(is_unfounded ? std::string(drawing_.sheet.slices.size(), '0')
                           : verdict_band(drawing_, figure));
    if (figure.inside) json.key("scope").text(scope_band(drawing_, figure));
    json.key("truths").list(figure.lanes,
                            [&](const Lane& lane) { json.text(truth_band(drawing_, lane)); });
    json.key("shown").list(shown, [&](const std::string& one) { json.raw(one); });
    const run::Property& stated = easel_.plan.properties[i];
    if (easel_.options.by_key && stated.per && !stated.root) write_keys(json.key("keys"), i);
    json.close('}');
  }

  void write_keys(JsonWriter& json, std::size_t property) const {
    std::vector<run::KeyCount> keys;
    const std::vector<run::KeyCount>& failed = result_.properties[property].keys;
    std::copy_n(failed.begin(), std::min(failed.size(), kMostKeys), std::back_inserter(keys));
    for (const std::string& key :
         drawing_.keys[easel_.probes.figures[property].triggered.value()]) {
      if (keys.size() < kMostKeys && std::ranges::count(keys, key, &run::KeyCount::key) == 0) {
        keys.push_back({key});
      }
    }
    json.list(keys, [&](const run::KeyCount& key) {
      json.open('{').key("key").text(key.key).key("violations").integer(key.violations).close('}');
    });
  }

  const Easel& easel_;
  const Checked& checked_;
  const run::TraceResult& result_;
  const Drawing& drawing_;
  double ticks_per_unit_;
};

/// The first of each property, then the second of each, and so on while they fit.
std::vector<std::vector<std::string>> violations_within(std::size_t bytes, const Excerpts& excerpts,
                                                        const TraceWriter& writer) {
  std::vector<std::vector<std::string>> shown(excerpts.size());
  for (bool has_more = true; std::exchange(has_more, false);) {
    for (std::size_t i = 0; i < excerpts.size(); ++i) {
      if (shown[i].size() == excerpts[i].size()) continue;
      std::string json = writer.violation(i, excerpts[i][shown[i].size()]);
      if (json.size() > bytes) return shown;
      bytes -= json.size();
      shown[i].push_back(std::move(json));
      has_more = true;
    }
  }
  return shown;
}

}  // namespace

std::string trace_json(const Easel& easel, const Checked& checked, const Excerpts& excerpts,
                       Drawing drawing, std::size_t bytes) {
  const TraceWriter writer(easel, checked, drawing);
  const auto shown = violations_within(bytes / 2, excerpts, writer);
  for (std::size_t most = easel.options.slices;;) {
    bool can_thin = true;
    while (can_thin && drawing.sheet.slices.size() > most) can_thin = drawing.sheet.thin();
    std::string json = writer.trace(shown);
    const std::size_t slices = drawing.sheet.slices.size();
    if (json.size() <= bytes || !can_thin || slices == 0) return json;
    most = slices * bytes / json.size();
  }
}

std::string brief_json(const Easel& easel, const Checked& checked) {
  const Drawing blank{Sheet(0, 0, 1, {}, std::nullopt), QuotedRows(Excerpts()),
                      checked.result.clock};
  return TraceWriter(easel, checked, blank).brief();
}

}  // namespace vigil::view
