// The rows of a followed log: when they come, and what its generations pass on.
#include "live/log_stage.h"
#include "support/random_numbers.h"
#include "support/seeds.h"
#include "vigil/trace/choice/row_filter.h"

namespace vigil::live::staged {
namespace {

using namespace std::string_literals;

/// It restarts in each generation, so that all passes through a mark too.
Texts rows_of(Stage& log, const Texts& generations) {
  for (const std::string& text : generations) {
    if (fs::exists(log.at())) log.rotate();
    log.add(text);
    log.follow();
  }
  return log.rows;
}

Texts rows_of(const Texts& generations) {
  Stage log;
  return rows_of(log, generations);
}

TEST_CASE("the first row is handed over with no wait for a second") {
  const std::string text = GENERATE(
      "time,x\n1,a\n"s, "# made today\ntime;x\n1;a\n"s, "A title\n\ntime,x\r\n1,a\r\n"s,
      "time,x\r1,a\r"s, "{\"time\":1,\"x\":\"a\"}\n"s, "{\n \"time\": 1,\n \"x\": \"a\"\n}\n"s,
      "time=1 x=a\n"s, "time x\n1 a\n"s, "\xff\xfet\0i\0m\0e\0,\0x\0\n\0001\0,\0a\0\n\0"s);
  CAPTURE(text);
  Stage log;
  Stage::Script script;
  for (const char byte : text) script.emplace_back([&log, byte] { log.add({byte}); });
  log.follow(script);
  CHECK(log.rows == Texts{"1 a"});
}

TEST_CASE("what only later rows could settle is an error at once") {
  CHECK_THROWS_WITH(rows_of({"time,y\n1,a\n"}), saying("there is no field 'x'"));
  Stage log;
  log.terms.schema.fields[0].type = trace::FieldType::Number;
  CHECK_THROWS_WITH(rows_of(log, {"time;x\n1;1,234\n"}), saying("pass --decimal"));
}

TEST_CASE("a later CSV file may repeat the header, change it, or have none") {
  Stage log;
  CHECK(rows_of(log, {"Title\ntime;x\n1;a\n", "Title\ntime;x\n2;b\n", "3;c\n", "time;x\n", "\n",
                      "x,y,time\nd,0,4\n", "# again\ne,0,5\n", "time,y\n6,0\n"}) ==
        Texts{"1 a", "2 b", "3 c", "4 d", "5 e", "6 -"});
  CHECK(log.notices == Texts{"app.log: the header is on line 2; what is above it is not read",
                             "app.log: line 1 is taken for a new header, with 'x', 'y', 'time'",
                             "app.log: line 1 is taken for a new header, with 'time', 'y'; so from "
                             "here on, no row has 'x'"});
}

TEST_CASE("a later file keeps the decimal mark, the format and the names") {
  Stage numbers;
  numbers.terms.schema.fields[0].type = trace::FieldType::Number;
  CHECK(rows_of(numbers, {"time;x\n1;0,5\n", "2;1,234\n"}) == Texts{"1 0.5", "2 1.234"});
  CHECK(rows_of({"time=1 x=a\n", "time=2\n"}) == Texts{"1 a", "2 -"});
  CHECK(rows_of({"{\"time\":1,\"x\":1}\n", "{\"time\":2,\"X\":2}\n"}) == Texts{"1 1", "2 -"});
}

TEST_CASE("a clock goes on from file to file") {
  const auto times = [](const Texts& stamps, std::optional<int> year = std::nullopt) {
    Stage log;
    log.terms.schema = schema_of({});
    log.terms.reading.dialect.year = year;
    Texts files;
    for (const std::string& stamp : stamps) files.push_back(R"({"time":")" + stamp + "\"}\n");
    return rows_of(log, files);
  };
  CHECK(times({"Dec 31 23:59:59", "Jan  1 00:00:01", "Jan  2 00:00:00"}, 2023) ==
        Texts{"2023-12-31T23:59:59Z", "2024-01-01T00:00:01Z", "2024-01-02T00:00:00Z"});
  CHECK(times({"Dec 31 23:59:59", "Jan  1 00:00:01"}).size() == 2);
  CHECK(times({"23:59:59", "00:00:01", "12:00:00", "23:00:00", "01:00:00"}).size() == 5);
  CHECK(times({"31/03/2024 10:00", "01/04/2024 10:00"}).back() == "2024-04-01T10:00:00Z");
  CHECK_THROWS_WITH(times({"5", "4"}),
                    saying("app.log:1: clock 'time': time steps back from 5 to '4'"));
  CHECK_THROWS_WITH(rows_of({"time_ms,x\n1,a\n", "time_s,x\n2,b\n"}),
                    saying("it is in s, unlike 'time_ms'"));
  CHECK(rows_of({"x\n7\n8\n", "9\n"}) == Texts{"0 7", "1 8", "2 9"});
}

TEST_CASE("rows are chosen by time and by condition across files, and keep their numbers") {
  Stage log;
  trace::RowFilter::Test is_odd = [](const trace::Batch& batch, std::vector<std::size_t>& refused) {
    for (std::size_t row = 0; row < batch.size; ++row) {
      if (batch.columns[0][row].integer % 2 == 0) refused.push_back(row);
    }
    return std::nullopt;
  };
  log.terms.reading.choice = {
      "20", "50",
      std::make_shared<trace::RowFilter>(std::vector<std::size_t>{0}, [&] { return is_odd; })};
  CHECK(rows_of(log, {"time,x\n0,0\n", "10,1\n", "20,2\n30,3\n", "40,4\n", "50,5\n60,7\n"}) ==
        Texts{"30 3", "50 5"});
  CHECK(log.numbers == std::vector<RowNumber>{3, 5});
  CHECK(log.omissions.unchosen_rows == 5);
  CHECK(to_string(log.terms.resumption->base.origin) == "30");
}

TEST_CASE("with reorder, rows are handed over as they come") {
  Stage log;
  log.terms.reading.reorder = trace::parse_duration("9");
  CHECK(rows_of(log, {"time,x\n5,a\n3,b\n", "2,c\n"}) == Texts{"5 a", "3 b", "2 c"});
}

TEST_CASE("a field that the first file lacks earns one warning, and is no error") {
  Stage log;
  log.add("{\"time\":1}\n");
  const auto next = [&](const std::string& text) {
    return [&log, text] {
      log.rotate();
      log.add(text);
    };
  };
  log.follow({next("{\"time\":2}\n"), next("{\"time\":3,\"x\":1}\n")});
  CHECK(log.rows == Texts{"1 -", "2 -", "3 1"});
  REQUIRE(log.notices.size() == 1);
  CHECK_THAT(log.notices[0], saying("there is no field 'x'"));
}

/// Writes one trace as a log, and keeps the text that one file would have.
class Writer {
 public:
  Writer(Stage& log, testing::Random& random)
      : log_(log), random_(random), is_csv_(random.one_in(2)), clock_(random.between(0, 2)) {
    whole = unwritten_ = is_csv_ ? "time,x\n" : "";
  }

  void act() {
    for (std::int64_t acts = random_.between(1, 4); acts > 0; --acts) {
      if (unwritten_.empty() && random_.one_in(2)) rotate();
      if (unwritten_.empty()) add_rows();
      write(random_.one_in(2) ? unwritten_.size() : random_.between(1, 12));
    }
  }

  void write(std::size_t size) {
    log_.add(unwritten_.substr(0, size));
    unwritten_.erase(0, size);
  }

  std::string whole;
  int bare_headers = 0;  ///< Files that have no more.

 private:
  void rotate() {
    if (log_.text_of() == "time,x\n") ++bare_headers;
    random_.one_in(2) ? log_.rotate() : log_.copy_and_truncate();
    const std::string older = random_.pick({"app.log.1", "app.log.2"});
    const std::string ending = random_.pick({"", ".gz", ".zst"});
    if (!ending.empty() && fs::exists(log_.at(older))) log_.pack(older, ending, random_.one_in(2));
    if (is_csv_ && random_.one_in(2)) unwritten_ = "time,x\n";
  }

  std::string next_time() {
    seconds_ += random_.between(1, 3000);
    const auto two = [](std::int64_t n) { return std::to_string(100 + n).substr(1); };
    std::string time =
        two(seconds_ / 3600 % 24) + ":" + two(seconds_ / 60 % 60) + ":" + two(seconds_ % 60);
    if (clock_ == 0) return time;
    const std::int64_t day = seconds_ / 86'400;
    if (clock_ == 1 && day < 32) return (day == 0 ? "Dec 31 " : "Jan " + two(day) + " ") + time;
    return clock_ == 1 ? "Feb 01 00:00:00" : std::to_string(seconds_);
  }

  void add_rows() {
    for (std::int64_t rows = random_.one_in(12) ? 300 : random_.between(1, 3); rows > 0; --rows) {
      const std::string time = next_time();
      const std::string x = std::to_string(++count_);
      unwritten_ += is_csv_ ? time + "," + x : R"({"time":")" + time + R"(","x":)" + x + "}";
      unwritten_ += log_.terms.reading.skips_bad_rows && random_.one_in(9) ? "\n?\n" : "\n";
    }
    whole += unwritten_;
  }

  Stage& log_;
  testing::Random& random_;
  bool is_csv_;
  std::int64_t clock_;
  std::int64_t seconds_ = 80'000;
  int count_ = 0;
  std::string unwritten_;
};

TEST_CASE("a log that is written in pieces, rotated and resumed gives the rows of one file") {
  for (std::uint64_t seed = 0; seed < testing::seeds(40); ++seed) {
    CAPTURE(seed);
    testing::Random random(seed);
    Stage log;
    trace::ReadOptions& options = log.terms.reading;
    options.batch_rows = random.pick({1, 7, 2048});
    options.lanes.after_rows = random.pick({1, 10'000});
    options.skips_bad_rows = random.one_in(3);
    if (random.one_in(4)) {
      log.terms.schema.clock.source = trace::ClockRequest::Source::Rows;
      options.choice.from = "4";
    }
    Writer writer(log, random);
    log.add("");
    log.follow();
    for (int run = 0; run < 6; ++run) {
      if (random.one_in(2)) writer.act();
      const Stage::Script script(random.between(0, 5), [&] { writer.act(); });
      log.follow(script, random.one_in(2) ? SIZE_MAX : log.rows.size() + random.between(0, 9));
    }
    writer.write(SIZE_MAX);
    log.follow();

    options.notify = nullptr;
    const auto offline = trace::open_text("whole", writer.whole, log.terms.schema, options);
    Texts rows;
    std::vector<RowNumber> numbers;
    while (const trace::Batch* batch = offline->next()) {
      for (std::size_t row = 0; row < batch->size; ++row) {
        numbers.push_back(batch->file_rows != nullptr ? batch->file_rows[row] : std::ssize(rows));
        rows.push_back(row_text(*offline, *batch, row));
      }
    }
    for (std::size_t row = 0; row < std::min(rows.size(), log.rows.size()); ++row) {
      if (log.rows[row] != rows[row]) FAIL(log.rows[row] << " is not " << rows[row]);
    }
    REQUIRE(log.rows.size() == rows.size());
    CHECK(log.numbers == numbers);
    CHECK(log.omissions.bad_rows == offline->omissions().bad_rows);
    CHECK(log.omissions.unchosen_rows == offline->omissions().unchosen_rows);
    // Half a header cannot tell two of those apart, which earns a needless warning.
    if (writer.bare_headers > 1) continue;
    for (const std::string& notice : log.notices) CHECK_THAT(notice, !saying("lost"));
  }
}

}  // namespace
}  // namespace vigil::live::staged
