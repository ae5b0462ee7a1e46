#include "mine_table/tables.h"
#include "vigil/mine_table/spelling.h"
#include "vigil/trace/choice/row_filter.h"
#include "vigil/trace/reader.h"

namespace vigil::mine {
namespace {

/// More rows than any sample has.
std::string many_lines(const std::string& line) {
  std::string text;
  for (int i = 0; i < 15'000; ++i) text += line + "\n";
  return text;
}

TEST_CASE("a field is found however late it appears, and however deep") {
  const Table json =
      loaded(many_lines(R"({"a":{"x":1},"b":{},"s":"\"y\":"})") + R"({"a":{},"b":{"x":2},"s":""})");
  CHECK(cells_in(json, "b.x").back() == Datum(2L));
  CHECK(column_in(json, "a.x").missing == 1);
  CHECK_FALSE(json.find("a"));

  const Table pretty = loaded(many_lines("{\"a\":\n1}") + "{\"late\":\ntrue}");
  CHECK(cells_in(pretty, "late").back() == Datum(true));
  const Table logfmt = loaded(many_lines("level=info msg=a n=1") + "level=warn msg=b code=7\n");
  CHECK(cells_in(logfmt, "code").back() == Datum(7L));
}

TEST_CASE("numbers that turn out to be text keep their spelling") {
  const Table table = loaded("v,w\n" + many_lines("1.10,x") + "1.1,x\nbeta,x\n");
  CHECK(column_in(table, "v").values == std::vector<Datum>{{}, "1.1", "1.10", "beta"});
}

TEST_CASE("text that turns out to hold a list is left out, and the rest is read") {
  const Table table = loaded(many_lines(R"({"a":"x","b":"007"})") + R"({"a":[1],"b":7.0})");
  CHECK(column_in(table, "a").role == Role::Unusable);
  CHECK(column_in(table, "b").values == std::vector<Datum>{{}, "007", "7.0"});
}

TEST_CASE("free text is not kept, unless it is asked for") {
  std::string text = "n,message\n";
  for (int i = 0; i < 3000; ++i)
    text += "1,the request numbered " + std::to_string(i) + " was served\n";
  const Table table = loaded(text);
  CHECK(column_in(table, "message").role == Role::FreeText);
  CHECK(column_in(table, "message").missing == 3000);
  CHECK(column_in(loaded(text, {.roles = {.keys = {{"Message"}}}}), "message").missing == 0);
}

TEST_CASE("values that are nearly the same stay apart, with a note") {
  const Table table = loaded("n,step\n1,paid\n2,sent\n3,Paid.\n4,sent\n");
  CHECK(table.notes == std::vector<std::string>{
                           "'step' has both 'Paid.' and 'paid', which count as different values"});
}

TEST_CASE("decimal commas are numbers") {
  CHECK(cells_in(loaded("a;b\n1,5;x\n2;y\n"), "a") == std::vector<Datum>{1.5, 2L});
}

TEST_CASE("a trace that is out of order is sorted, and says so") {
  const Table early = loaded("time,e\n5,a\n9,b\n2,c\n");
  CHECK(early.times.back() == 7 * early.clock.ticks_per_number);
  CHECK(early.lines == std::vector<std::uint32_t>{4, 2, 3});
  CHECK(format_time(early.traces[0].base, early.times[1]) == "5");
  CHECK(is_noted(early, "--sort"));

  const Table late =
      load({{"neat", "time,e\n1,a\n"}, {"late", "time,e\n" + many_lines("5,a") + "4,b\n"}});
  CHECK(cells_in(late, "e")[1] == Datum("b"));
  CHECK_FALSE(late.traces[0].was_sorted);
  CHECK(late.traces[1].was_sorted);
}

TEST_CASE("a clock may have any name, but a temperature is none") {
  const Table dates =
      loaded("born,seen\n1990-01-02,2024-05-01 10:00:00\n1971-03-04,2024-05-01 10:00:02\n");
  CHECK(declarations(dates, {}) == "time seen;\n");
  CHECK(dates.times[1] == 2'000'000'000);

  std::string text = "latency_ms,uptime_ms\n";
  for (int i = 0; i < 20; ++i)
    text += std::to_string(i * 7 % 5) + "," + std::to_string(i * 20) + "\n";
  CHECK(declarations(loaded(text), {}) == "time uptime_ms in ms;\n");

  const Table warm = loaded("T,fan\n21,on\n25,on\n20,off\n");
  CHECK(declarations(warm, {}) == "time rows;\n");
  CHECK(cells_in(warm, "T") == std::vector<Datum>{21L, 25L, 20L});
}

TEST_CASE("a tick is worth the same in every trace") {
  const Table table =
      load({{"coarse", "time,a\n0,x\n2000000000000,x\n"}, {"fine", "time,a\n0,x\n0.5,x\n"}},
           {.time = "rows"});
  CHECK(table.times == std::vector<Ticks>{0, 1, 0, 1});
  const Table scaled = load({{"whole", "time,a\n1,x\n3,x\n"}, {"fine", "time,a\n0,x\n0.5,x\n"}});
  CHECK(scaled.times[1] == 4 * scaled.times[3]);
  CHECK_THROWS_WITH(load({{"s", "time,a\n1700000000,x\n"}, {"ms", "time,a\n1700000000000,x\n"}}),
                    "ms: its clock has numbers in ms, but that of s has numbers in s; mine them "
                    "apart, or pass --time rows");
}

TEST_CASE("a bad row is an error, unless such rows are to be skipped") {
  const std::string text = "time,a\n1,x\n2,y\nsoon,z\n4,x\n";
  CHECK_THROWS_AS(loaded(text), trace::Error);
  CHECK(loaded(text, {.reading = {.skips_bad_rows = true}}).rows() == 3);
}

TEST_CASE("a condition that chooses rows reads its own fields") {
  const auto refuse_odd = [](const trace::Batch& batch, std::vector<std::size_t>& refused) {
    for (std::size_t row = 0; row < batch.size; ++row) {
      if (batch.columns[0][row].integer % 2 != 0) refused.push_back(row);
    }
    return std::optional<trace::RowFault>();
  };
  LoadOptions options{.where_fields = {{.name = "b", .type = trace::FieldType::Int}}};
  options.reading.choice.where =
      std::make_shared<trace::RowFilter>(std::vector<std::size_t>{0}, [&] { return refuse_odd; });
  CHECK(cells_in(loaded("a,b\n1,2\n2,3\n3,4\n", options), "a") == std::vector<Datum>{1L, 3L});
}

TEST_CASE("an empty trace may come first") {
  const Table table = load({{"empty", ""}, {"full", "time,a\n1,x\n2,y\n"}});
  CHECK(table.rows() == 2);
  CHECK(table.trace_of(0).name == "full");
  CHECK(loaded("").rows() == 0);
}

TEST_CASE("loading can be cancelled") {
  bool is_reading = false;
  const Progress progress{[&](std::string_view stage, double) { is_reading = stage == "reading"; },
                          [&] { return is_reading; }};
  CHECK_THROWS_AS(load({{"t", "a,b\n" + many_lines("1,2")}}, {}, progress), Cancelled);
}

}  // namespace
}  // namespace vigil::mine
