// Holds the reading of a file in chunks, on any number of threads, to the general path.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>
#include <sstream>
#include <utility>

#include "support/catch.h"
#include "trace/reading.h"
#include "vigil/trace/input/feed.h"

namespace vigil::trace::test {
namespace {

/// A file whose plain reads are short, so that chunks take over again soon after the general path.
class ShortReads final : public Feed {
 public:
  ShortReads(const std::string& text, std::size_t& bytes_in_chunks)
      : file_(as_feed(text_source(text))), bytes_in_chunks_(bytes_in_chunks) {}

  std::size_t read(std::span<char> room) override {
    return file_->read(room.first(std::min<std::size_t>(room.size(), 300)));
  }
  bool wait(Patience /*patience*/) override { return true; }
  [[nodiscard]] std::optional<Verbatim> verbatim() const override { return file_->verbatim(); }
  void skip(std::size_t count) override {
    bytes_in_chunks_ += count;
    file_->skip(count);
  }

 private:
  std::unique_ptr<Feed> file_;
  std::size_t& bytes_in_chunks_;
};

Schema schema_of_rows(bool needs_clock) {
  Schema schema{{{"event", FieldType::Text}, {"n", FieldType::Int}, {"s", FieldType::Text}}};
  schema.fields.push_back({.name = "v", .type = FieldType::Any, .compared = true});
  schema.events = {"open", "late", "never"};
  schema.clock.needed = needs_clock;
  return schema;
}

struct ChunkRow {
  std::int64_t time;
  std::string event = "open";
  std::string n = "1";
  std::string s = "x";
  std::string v = "2";
  std::string before = {};

  [[nodiscard]] std::string as(bool is_json) const {
    if (!is_json) return fmt::format("{}{},{},{},{},{}\n", before, time, event, n, s, v);
    return fmt::format(R"({}{{"time":{},"event":"{}","n":{},"s":"{}","v":"{}"}})"
                       "\n",
                       before, time, event, n, s, v);
  }
};

/// What some stage of the general path must see for itself.
void surprise(ChunkRow& row, std::mt19937& random) {
  switch (random() % 14) {
    case 0: row.time -= 9; break;
    case 1: row.n = "1.5"; break;
    case 2: row.n = "1,1"; break;
    case 3: row.event = "late"; break;
    case 4: row.event = "nevr"; break;
    case 5: row.event = "Open"; break;
    case 6: row.v = "NA"; break;
    case 7: row.v = "1.10"; break;
    case 8: row.s = "caf\xc3\xa9"; break;
    case 9: row.s = "caf\xe9"; break;
    case 10: row.before = "\xef\xbb\xbf"; break;
    case 11: row.s = std::string(random() % 3000, 'y'); break;
    default: row.before = "\n";
  }
}

/// The first rows fill the sample from which the format is told, and so cannot be read in chunks.
std::string random_text(std::mt19937& random, bool is_json, int surprises, bool has_breaks) {
  constexpr int kRows = 1500;
  std::string text = is_json ? "" : "time,event,n,s,v\n";
  std::int64_t time = 100;
  while (text.size() < kSampleSize) {
    text += ChunkRow{.time = time++, .s = std::string(2000, 'x')}.as(is_json);
  }
  for (int i = 0; i < kRows; ++i) {
    time += static_cast<std::int64_t>(random() % 3);
    ChunkRow row{time, random() % 2 == 0 ? "open" : "close", std::to_string(random() % 1000)};
    if (has_breaks && random() % 3 == 0) {
      row.s = "\"a\n";
      for (auto left = random() % 4; left != 0; --left) row.s += ChunkRow{time}.as(false);
      row.s += random() % 2 == 0 ? "\"" : "say \"\"b\"\"\"";
    }
    if (std::cmp_less(random() % kRows, surprises)) surprise(row, random);
    text += row.as(is_json);
  }
  if (random() % 4 == 0) text.resize(text.size() - 1 - random() % 3);
  return text;
}

/// Within a batch, warnings come field by field. Before an error, some may be of rows past it.
std::vector<std::string> warnings_in(const Reading& reading) {
  std::vector<std::string> lines;
  std::istringstream notices(reading.notices);
  for (std::string line; std::getline(notices, line);) {
    const std::int64_t at = std::strtol(line.c_str() + line.find(':') + 1, nullptr, 10);
    const bool is_read = at != 0 && std::ranges::count(reading.lines, at) != 0;
    if (reading.error.empty() || is_read) lines.push_back(line);
  }
  std::ranges::sort(lines);
  return lines;
}

std::vector<RowNumber> numbers_in(const Reading& reading) {
  std::vector<RowNumber> numbers(reading.lines.size() - reading.file_rows.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  numbers.insert(numbers.end(), reading.file_rows.begin(), reading.file_rows.end());
  return numbers;
}

void require_same_rows(const Reading& got, const Reading& want) {
  REQUIRE(got.error == want.error);
  REQUIRE(got.lines == want.lines);
  REQUIRE(got.times == want.times);
  REQUIRE(got.values == want.values);
  REQUIRE(numbers_in(got) == numbers_in(want));
  REQUIRE(got.seen == want.seen);
  REQUIRE(warnings_in(got) == warnings_in(want));
  REQUIRE(got.omissions.bad_rows == want.omissions.bad_rows);
  REQUIRE(got.omissions.unchosen_rows == want.omissions.unchosen_rows);
}

/// Gives how many bytes were read in chunks.
std::size_t require_chunks_agree(const std::string& text, const Schema& schema,
                                 ReadOptions options) {
  options.fast_path = false;
  const Reading general = read(text, schema, options);
  options.fast_path = true;
  options.threads = 1;
  std::size_t bytes = 0;
  const Reading alone = read(std::make_unique<ShortReads>(text, bytes), schema, options);
  require_same_rows(alone, general);
  for (const std::size_t threads : {2, 5}) {
    CAPTURE(threads);
    options.threads = threads;
    std::size_t same_bytes = 0;
    const Reading shared = read(std::make_unique<ShortReads>(text, same_bytes), schema, options);
    require_same_rows(shared, general);
    REQUIRE(shared.batches == alone.batches);
    REQUIRE(shared.notices == alone.notices);
    REQUIRE(same_bytes == bytes);
  }
  require_same_rows(read(text, schema, options, 700), general);  // As from a pipe.
  return bytes;
}

ReadOptions tiny_chunks(std::mt19937& random) {
  return {.batch_rows = 1 + random() % 40, .lanes = {1, 20 + random() % 500}};
}

TEST_CASE("Chunks give what the general path does, whatever a file holds and is asked") {
  std::size_t in_chunks = 0;
  std::size_t past_sample = 0;
  for (std::uint32_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const bool is_json = seed % 3 == 0;
    const std::string text = random_text(random, is_json, 6, seed % 3 == 1);
    ReadOptions options = tiny_chunks(random);
    options.skips_bad_rows = random() % 2 == 0;
    const bool needs_clock = random() % 4 != 0;
    options.sort = needs_clock && random() % 3 == 0;
    if (random() % 4 == 0) options.choice.from = std::to_string(100 + random() % 2000);
    if (random() % 4 == 0) options.choice.to = std::to_string(100 + random() % 2000);
    Schema schema = schema_of_rows(needs_clock);
    if (!needs_clock) schema.clock.source = ClockRequest::Source::Rows;
    in_chunks += require_chunks_agree(text, schema, options);
    past_sample += text.size() - kSampleSize;
  }
  CHECK(in_chunks > past_sample / 5);
}

TEST_CASE("A line break in quotes may lie across any cut between chunks") {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const std::string text = random_text(random, false, 0, true);
    const std::size_t bytes = require_chunks_agree(text, schema_of_rows(true), tiny_chunks(random));
    CHECK(bytes > (text.size() - kSampleSize) * 3 / 4);
  }
}

TEST_CASE("Rows past the fault that ends a trace are not counted as left out") {
  const std::string text = "time,n\n1,1\n5,x\n6\n7,1\n99,1\n6,1\n8,x\n9\n99,1\n10,1\n";
  const Schema schema{.fields = {{"n", FieldType::Int}}, .clock = {.needed = true}};
  ReadOptions options{.batch_rows = GENERATE(1U, 3U, 100U), .lanes = {1}};
  options.skips_bad_rows = true;
  options.choice.from = "2";
  options.choice.to = "50";
  const Reading reading = read(text, schema, options);
  CHECK(reading.error.starts_with("in:7: clock 'time': time steps back"));
  CHECK(reading.omissions.bad_rows == 2);
  CHECK(reading.omissions.unchosen_rows == 2);
}

TEST_CASE("A lane that waits for a pipe is given up if part of a line teaches something") {
  const std::string row = "{\"a\": 1},\n";
  std::string rows;
  while (rows.size() < kSampleSize + 1000) rows += row;
  const std::string ending = GENERATE("]\n", "{\"b\": 2},\n", "{\"a\": 2}\n");
  const Schema schema{{{"a", FieldType::Int}, {"b", FieldType::Int, true}}};
  // A piece is as long as a row, so all end at one place in their lines; each place has its turn.
  for (std::size_t shift = 0; shift < row.size(); ++shift) {
    CAPTURE(ending, shift);
    const std::string text = fmt::format("[{:{}}\n{}{}{{}},\n{{}},\n]", "", shift, rows, ending);
    require_same_rows(read(text, schema, {.lanes = {1}}, row.size()),
                      read(text, schema, {.fast_path = false}));
  }
}

/// Row i has i as its time and as `n`.
class CountingFile {
 public:
  static constexpr std::int64_t kRows = 60'000;

  CountingFile() { append(0); }
  CountingFile(const CountingFile&) = delete;
  CountingFile& operator=(const CountingFile&) = delete;
  ~CountingFile() { ::unlink(path.c_str()); }

  void append(std::int64_t first) const {
    std::ofstream file(path, std::ios::app);
    if (first == 0) file << "time,n\n";
    for (std::int64_t row = first; row < first + kRows; ++row) {
      file << fmt::format("{0:07},{0:07}\n", row);
    }
  }

  [[nodiscard]] std::unique_ptr<Reader> open(std::size_t threads) const {
    const Schema schema{.fields = {{"n", FieldType::Int}}, .clock = {.needed = true}};
    return open_file(path, schema, {.threads = threads, .lanes = {.chunk_bytes = 2048}});
  }

  std::string path =
      std::filesystem::temp_directory_path() / fmt::format("vigil-chunks-{}.csv", ::getpid());
};

/// Reads on to that row or the end, and gives the number of the next.
std::int64_t read_to(Reader& reader, std::int64_t end) {
  std::int64_t next = 0;
  while (const Batch* const batch = next < end ? reader.next() : nullptr) {
    next = batch->first;
    std::size_t right = 0;
    for (std::size_t row = 0; row < batch->size; ++row, ++next) {
      right += batch->columns[0][row].integer == next && batch->lines[row] == next + 2 ? 1 : 0;
    }
    REQUIRE(right == batch->size);
  }
  return next;
}

TEST_CASE("A file may grow or shrink while its chunks are read, or be left unfinished") {
  const std::size_t threads = GENERATE(1, 5);
  const CountingFile file;
  const std::unique_ptr<Reader> reader = file.open(threads);
  REQUIRE(read_to(*reader, 30'000) < 35'000);
  SECTION("growing") {
    file.append(CountingFile::kRows);
    CHECK(read_to(*reader, INT64_MAX) == 2 * CountingFile::kRows);
  }
  SECTION("shrinking") {
    std::filesystem::resize_file(file.path, 7 + 16 * 45'000);
    CHECK(read_to(*reader, INT64_MAX) == 45'000);
  }
  SECTION("emptied") {
    std::filesystem::resize_file(file.path, 0);
    CHECK(read_to(*reader, INT64_MAX) < 45'000);
  }
  SECTION("left") { CHECK(read_to(*reader, 40'000) < 45'000); }
}

}  // namespace
}  // namespace vigil::trace::test
