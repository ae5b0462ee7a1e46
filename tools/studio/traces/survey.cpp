#include "vigil/studio/traces/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <sstream>
#include <utility>

#include "vigil/inspect/sample.h"
#include "vigil/inspect/starter.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::studio {
namespace {

using ValueCounts = std::map<std::string, std::int64_t>;

trace::FieldRequest request_for(const inspect::Profile& field) {
  trace::FieldRequest request{.name = field.name(), .optional = true};
  if (field.type() == "string") request.type = trace::FieldType::Text;
  if (field.type() == "bool") request.type = trace::FieldType::Bool;
  request.compared = field.type() == "int" || field.type() == "number";
  return request;
}

/// Only values that a short literal can spell.
void count_value(Value value, ValueCounts& counts) {
  constexpr std::size_t kLongestText = 200;
  if (value.tag == Tag::Text) {
    if (value.size <= kLongestText) ++counts[std::string(value.text())];
  } else if (value.tag == Tag::Int || value.tag == Tag::True || value.tag == Tag::False ||
             (value.tag == Tag::Float && std::isfinite(value.real))) {
    ++counts[report::shown(value)];
  }
}

std::vector<CommonValue> commonest(const ValueCounts& counts, bool are_texts) {
  constexpr std::size_t kMostValues = 12;
  std::vector<CommonValue> values;
  for (const auto& [text, count] : counts) {
    if (trace::printable(text) == text) values.push_back({text, text, count});
  }
  std::ranges::sort(values, [](const CommonValue& a, const CommonValue& b) {
    return a.count != b.count ? a.count > b.count : a.text < b.text;
  });
  values.resize(std::min(values.size(), kMostValues));
  if (are_texts) {
    for (CommonValue& value : values) value.literal = inspect::string_literal(value.text);
  }
  return values;
}

void describe_columns(const std::string& path, Survey& survey) {
  const std::vector<inspect::Profile>& fields = survey.found.fields;
  trace::Schema schema;
  for (const inspect::Profile& field : fields) schema.fields.push_back(request_for(field));
  trace::ReadOptions reading = survey.reading;
  reading.skips_bad_rows = true;
  std::vector<ValueCounts> counts(fields.size());
  inspect::Sample(path).read(schema, reading, [&](const trace::Batch& batch) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const bool wants_text = schema.fields[i].type == trace::FieldType::Text;
      for (std::size_t row = 0; row < batch.size; ++row) {
        const Value value = batch.columns[i][row];
        if (wants_text == (value.tag == Tag::Text)) count_value(value, counts[i]);
      }
    }
  });
  for (std::size_t i = 0; i < fields.size(); ++i) {
    survey.spellings.push_back(inspect::field_spelling(fields[i].name()).value_or(""));
    survey.common.push_back(commonest(counts[i], fields[i].type() == "string"));
  }
}

/// A clock that is joined from several fields is left to be detected.
void adopt_clock(const trace::ClockRequest& clock, inspect::Options& options) {
  if (!options.time && clock.source == trace::ClockRequest::Source::Rows) options.time = "rows";
  if (!options.time && clock.fields.size() == 1) options.time = clock.fields[0];
  if (!options.time_unit) options.time_unit = clock.unit;
  trace::Dialect& dialect = options.reading.dialect;
  if (dialect.time_format.empty()) dialect.time_format = clock.format;
  if (dialect.zone.empty()) dialect.zone = clock.zone;
}

std::vector<std::string> guesses_of(const inspect::Inspection& found, bool is_clock_given) {
  const bool guesses_clock = !is_clock_given && found.clock && !found.clock->declared.empty();
  std::vector<std::string> guesses;
  std::istringstream starter(found.starter);
  for (std::string line; std::getline(starter, line);) {
    if ((found.pattern && line.starts_with("lines ")) ||
        (guesses_clock && line.starts_with("time "))) {
      guesses.push_back(line);
    }
  }
  return guesses;
}

}  // namespace

std::shared_ptr<const Survey> Surveys::of(const std::string& path, inspect::Options options,
                                          const Declared& declared) {
  trace::ReadOptions& reading = options.reading;
  trace::Layout& layout = reading.dialect.layout;
  if (layout.format == trace::Format::Detect) layout = declared.layout;
  adopt_clock(declared.clock, options);
  reading.sort = false;
  reading.reorder.reset();
  reading.choice = {};

  std::error_code gone;
  const auto changed = std::filesystem::last_write_time(path, gone).time_since_epoch().count();
  const std::uintmax_t bytes = std::filesystem::file_size(path, gone);
  std::string stamp =
      fmt::format("{} {} {} {}", changed, bytes, static_cast<int>(layout.format), layout.pattern);
  for (const std::string& field : declared.clock.fields) stamp += "\n" + field;
  stamp += fmt::format("\n{}\n{}\n{}\n{}", options.time.value_or(""),
                       options.time_unit ? symbol(*options.time_unit) : "",
                       reading.dialect.time_format, reading.dialect.zone);
  const std::scoped_lock lock(mutex_);
  if (stamp == stamp_) return last_;

  const auto survey = std::make_shared<Survey>();
  survey->bytes = gone ? 0 : bytes;
  survey->reading = reading;
  survey->stamp = stamp;
  try {
    if (gone) throw trace::Error(trace::printable(path + ": cannot read: " + gone.message()));
    survey->found = inspect::inspect(path, options);
    if (const auto& guess = survey->found.pattern) {
      survey->reading.dialect.layout = {trace::Format::Lines, *guess};
    }
    describe_columns(path, *survey);
    survey->needs = guesses_of(survey->found, options.time || !declared.clock.fields.empty());
  } catch (const trace::Error& error) {
    survey->found = {.messages = {{inspect::Message::Level::Error, error.what()}}};
  }
  stamp_ = std::move(stamp);
  return last_ = survey;
}

}  // namespace vigil::studio
