#include "trace/reading.h"

#include <fmt/core.h>
#include <cstdlib>

#include <algorithm>
#include <utility>

namespace vigil::trace::test {
namespace {

class PieceSource final : public ByteSource {
 public:
  PieceSource(const std::string& text, std::size_t piece)
      : whole_(text_source(text)), piece_(piece) {}

  std::size_t read(std::span<char> room) override {
    return whole_->read(room.first(std::min(piece_, room.size())));
  }

 private:
  std::unique_ptr<ByteSource> whole_;
  std::size_t piece_;
};

std::string show(const Value& value) {
  switch (value.tag) {
    case Tag::Missing: return "-";
    case Tag::False: return "false";
    case Tag::True: return "true";
    case Tag::Int: return std::to_string(value.integer);
    case Tag::Float: {
      const std::string digits = fmt::format("{}", value.real);
      return digits.find_first_of(".ei") == std::string::npos ? digits + ".0" : digits;
    }
    case Tag::Text: return "'" + std::string(value.text()) + "'";
    case Tag::List:
    case Tag::Record: break;
  }
  std::string items;
  for (std::size_t i = 0; i < value.size; ++i) items += (i == 0 ? "" : " ") + show(value.items[i]);
  return value.tag == Tag::List ? "[" + items + "]" : "{" + items + "}";
}

void append(const Batch& batch, Reading& reading) {
  if (batch.size == 0 || batch.first != std::ssize(reading.lines))
    throw std::logic_error("a batch is empty or misnumbered");
  reading.batches.push_back(batch.size);
  for (std::size_t row = 0; row < batch.size; ++row) {
    const char* gap = reading.lines.empty() ? "" : " | ";
    for (const Column& column : batch.columns) {
      reading.values += gap + show(column[row]);
      gap = " ";
    }
    reading.lines.push_back(batch.lines[row]);
    reading.times.push_back(batch.times[row]);
    if (batch.file_rows != nullptr) reading.file_rows.push_back(batch.file_rows[row]);
  }
}

}  // namespace

Reading read(const std::string& text, const Schema& schema, ReadOptions options,
             std::size_t piece) {
  return read(piece == 0 ? text_source(text) : std::make_unique<PieceSource>(text, piece), schema,
              std::move(options));
}

Reading read(std::unique_ptr<ByteSource> source, const Schema& schema, ReadOptions options) {
  Reading reading;
  options.notify = [&](const Notice& notice) {
    reading.notices +=
        (notice.level == Notice::Level::Note ? "note " : "warning ") + notice.message + '\n';
  };
  std::unique_ptr<Reader> reader;
  try {
    reader = open_source("in", std::move(source), schema, options);
    while (const Batch* batch = reader->next()) {
      reading.base = reader->time_base();
      append(*batch, reading);
    }
  } catch (const Error& error) {
    reading.error = error.what();
  }
  if (reader) reading.omissions = reader->omissions();
  for (std::size_t i = 0; reader && i < schema.fields.size(); ++i) {
    reading.seen.push_back(reader->has_seen(i));
  }
  return reading;
}

Schema x_only() { return {{{"x", FieldType::Number}}}; }

std::string error_of(const std::string& text) { return read(text, x_only()).error; }

std::uint32_t seeds(std::uint32_t usual) {
  const char* const rounds = std::getenv("VIGIL_TRACE_ROUNDS");
  return rounds == nullptr ? usual : usual * static_cast<std::uint32_t>(std::stoul(rounds));
}

}  // namespace vigil::trace::test
