#include "vigil/mine_table/survey.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "vigil/inspect/line_pattern.h"
#include "vigil/inspect/sample.h"
#include "vigil/mine_table/index.h"
#include "vigil/mine_table/source.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/input/decode.h"
#include "vigil/trace/input/feed.h"

namespace vigil::mine {
namespace {

class NameTaker final : public trace::Surveyor {
 public:
  void fact(std::string_view topic, const std::string& value) override {
    if (topic == "format") format = value;
  }

  void row(const std::vector<std::string>& row) override {
    if (row == last_) return;
    last_ = row;
    std::set<std::string_view> in_row;
    for (const std::string& name : row) {
      if (name.empty()) continue;
      if (!seen_.contains(name) && found.names.size() == Survey::kMostNames) {
        found.has_more_names = true;
        continue;
      }
      if (!in_row.insert(name).second) found.repeated.insert(name);
      if (seen_.insert(name).second) found.names.push_back(name);
    }
  }

  Survey found;
  std::string format;

 private:
  std::vector<std::string> last_;
  std::set<std::string> seen_;
};

/// A hash of a JSON line's keys and brackets. Lines of one shape have the same fields.
std::uint64_t shape_of(std::string_view line) {
  std::uint64_t shape = 0;
  const auto mix = [&](std::uint64_t word) { shape = scramble(shape + word + 1); };
  std::string_view last_string;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '"') {
      const std::size_t start = ++i;
      for (; i < line.size() && line[i] != '"'; ++i) i += line[i] == '\\' ? 1 : 0;
      last_string = line.substr(start, i - start);
    } else if (c == ':') {
      mix(std::hash<std::string_view>()(last_string));
    } else if (c == '{' || c == '}') {
      mix(static_cast<std::uint64_t>(c));
    }
  }
  return shape;
}

class Surveying {
 public:
  Surveying(std::span<const Source> sources, const trace::ReadOptions& options,
            const Progress& progress)
      : sources_(sources), progress_(progress) {
    // Other options choose and order rows, and only cost time here.
    reading_ = {.batch_rows = 50,
                .skips_bad_rows = options.skips_bad_rows,
                .dialect = options.dialect,
                .surveyor = &names_,
                .bytes_read = &bytes_};
    for (const Source& source : sources) size_ += size_of(source);
  }

  Survey run() && {
    if (!sources_.empty()) guess_layout(sources_.front());
    for (const Source& source : sources_) {
      const std::uint64_t before = bytes_;
      take_names(source);
      bytes_ = before + size_of(source);
    }
    names_.found.layout = reading_.dialect.layout;
    return std::move(names_.found);
  }

 private:
  void tell() const {
    progress_.step("finding fields",
                   std::min(1.0, static_cast<double>(bytes_) / static_cast<double>(size_ + 1)));
  }

  /// As `vigil inspect` does. What is of no known format is taken for CSV.
  void guess_layout(const Source& source) {
    trace::Dialect& dialect = reading_.dialect;
    if (dialect.layout.format != trace::Format::Detect || dialect.separator ||
        dialect.header_line || !dialect.columns.empty()) {
      return;
    }
    NameTaker trial;
    trace::ReadOptions reading{.batch_rows = 50, .dialect = dialect, .surveyor = &trial};
    bool is_table = false;
    try {
      is_table =
          open_reader(source, {}, reading)->next() == nullptr || trial.found.names.size() > 1;
    } catch (const trace::Error&) {
      is_table = false;  // If no pattern fits, the next reading reports it.
    }
    if (!trial.format.empty() && !trial.format.starts_with("CSV")) return;
    constexpr std::size_t kStart = std::size_t{1} << 20;
    const inspect::Sample sample =
        source.bytes ? inspect::Sample(name_of(source), source.bytes->substr(0, kStart))
                     : inspect::Sample(source.path);
    const std::string lines = sample.first_lines(reading);
    if (lines.find_first_of("<{") == lines.find_first_not_of(" \t\r\n")) return;
    const std::string_view first = trace::first_line(lines);
    if (const std::optional<std::string> pattern = inspect::stamped_pattern(lines)) {
      dialect.layout = {trace::Format::Lines, *pattern};
    } else if (!is_table && std::ranges::count(first, ' ') >= 3 &&
               first.find_first_of(",;\t|") == std::string_view::npos) {
      dialect.layout = {trace::Format::Lines, std::string(inspect::kWholeLine)};
    }
  }

  void take_names(const Source& source) {
    names_.format.clear();
    const std::unique_ptr<trace::Reader> reader = open_reader(source, {}, reading_);
    if (reader->next() == nullptr) return;
    if (names_.found.first == nullptr) names_.found.first = &source;
    tell();
    if (names_.format.starts_with("CSV")) return;
    if (names_.format == "JSON Lines" && take_names_by_shape(source)) return;
    while (reader->next() != nullptr) tell();
  }

  /// A reader is slow to name a row's fields, so it is shown one line of each shape. Gives false
  /// if a line is no whole object.
  bool take_names_by_shape(const Source& source) {
    constexpr std::size_t kPiece = std::size_t{1} << 18;
    const trace::Messenger silent(name_of(source), {});
    trace::ReadOptions reading = reading_;
    reading.surveyor = nullptr;
    std::string text;
    std::string chosen;
    try {
      const std::unique_ptr<trace::ByteSource> input =
          trace::decode(open_bytes(source), reading, silent);
      for (bool ended = false; !ended; tell()) {
        const std::size_t kept = text.size();
        text.resize(kept + kPiece);
        text.resize(kept + input->read(std::span(text).subspan(kept)));
        ended = text.size() == kept;
        if (ended) text += '\n';
        std::size_t start = 0;
        for (std::size_t end = text.find('\n', kept); end != std::string::npos;
             end = text.find('\n', start)) {
          const std::string_view line =
              trace::trim(trace::first_line(std::string_view(text).substr(start, end - start)));
          start = end + 1;
          if (line.empty()) continue;
          if (!line.starts_with('{') || !line.ends_with('}')) return false;
          const std::size_t known = shapes_.size();
          if (shapes_.number(shape_of(line)) == known) chosen.append(line) += '\n';
        }
        text.erase(0, start);
        if (ended || chosen.size() > kPiece) name_lines(std::exchange(chosen, {}));
      }
    } catch (const trace::Error&) {
      return false;  // A reader will name the place.
    } catch (const trace::Damage&) {
      return false;
    }
    return true;
  }

  void name_lines(std::string lines) {
    if (lines.empty()) return;
    const trace::ReadOptions reading{
        .batch_rows = 50, .dialect = {.layout = {trace::Format::Json}}, .surveyor = &names_};
    const std::unique_ptr<trace::Reader> reader =
        trace::open_text("", std::move(lines), {}, reading);
    while (reader->next() != nullptr) tell();
  }

  std::span<const Source> sources_;
  const Progress& progress_;
  NameTaker names_;
  trace::ReadOptions reading_;
  WordIndex shapes_;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace

Survey survey(std::span<const Source> sources, const trace::ReadOptions& options,
              const Progress& progress) {
  return Surveying(sources, options, progress).run();
}

}  // namespace vigil::mine
