#include "vigil/mine_table/builder.h"

#include "mine_table/tables.h"

namespace vigil::mine {
namespace {

TEST_CASE("equal numbers share a code, and codes ascend") {
  Builder builder({"x"});
  for (const Value value :
       {Value(2), Value(1.0), Value(), Value(1), Value("1"), Value("NA"), Value(-0.5)})
    builder.add_row({value});
  const Column column = builder.table().columns[0];
  CHECK(column.type == Type::Number);
  CHECK(column.values == std::vector<Datum>{{}, -0.5, 1L, 2L});
  CHECK(column.codes == std::vector<Code>{3, 2, 0, 2, 2, 0, 1});
  CHECK(column.counts == std::vector<std::size_t>{2, 1, 3, 1});
  CHECK(column.code_of(2.0) == 3U);
  CHECK_FALSE(column.is_whole);
}

TEST_CASE("many numbers are not coded, unless a double would lose one") {
  Builder builder({"x"});
  builder.add_row({"NA"});
  for (int i = 0; i < 5000; ++i) builder.add_row({i});
  const Table plain = builder.table();
  CHECK_FALSE(plain.columns[0].is_coded());
  CHECK(plain.columns[0].missing == 1);
  CHECK(plain.columns[0].at(5000) == Datum(4999L));

  const std::int64_t odd = (std::int64_t{1} << 53) + 1;
  builder.add_row({odd});
  builder.add_row({odd - 1});
  const Table exact = builder.table();
  CHECK(exact.columns[0].at(0) == Datum());
  CHECK(exact.columns[0].at(5000) == Datum(4999L));
  CHECK(exact.columns[0].at(5001) == Datum(odd));
  CHECK(exact.columns[0].codes[5001] == exact.columns[0].codes[5002] + 1);
}

TEST_CASE("texts of every length keep their own codes") {
  Builder builder({"x"});
  std::vector<Datum> texts;
  for (std::size_t size = 1; size < 20; ++size) {
    for (std::size_t place = 0; place <= size; ++place) {
      std::string text(size, 'a');
      if (place < size) text[place] = 'b';
      builder.add_row({std::string_view(text)});
      texts.emplace_back(text);
    }
  }
  CHECK(cells_in(builder.table(), "x") == texts);
}

TEST_CASE("a table takes more traces and more fields") {
  Builder first({"mode"}, clock_in("time", trace::TimeUnit::Second));
  first.add_row({"run"}, 100);
  first.add_row({"stop"}, 130);
  CHECK_THROWS_AS(first.add_row({"run"}, 129), std::invalid_argument);
  Builder second(first.table());
  second.start_trace("later");
  CHECK(second.field("hot") == 1);
  second.add_row({"idle", true}, 7);
  const Table table = std::move(second).table();
  CHECK(cells_in(table, "mode") == std::vector<Datum>{"run", "stop", "idle"});
  CHECK(cells_in(table, "hot") == std::vector<Datum>{{}, {}, true});
  CHECK(table.times == std::vector<Ticks>{0, 30, 0});
  CHECK(table.trace_of(2).name == "later");
}

TEST_CASE("a case lies in one trace, and a row that lacks a part of the key in none") {
  Builder builder({"host", "port"});
  builder.add_row({"a", 1});
  builder.add_row({"b", 1});
  builder.add_row({"a"});
  builder.add_row({"a", 1});
  builder.start_trace("second");
  builder.add_row({"a", 1});
  const Table table = builder.table();
  const Cases cases = cases_of(table, std::vector<std::size_t>{0, 1});
  CHECK(cases.of_row == std::vector<std::uint32_t>{0, 1, Cases::kNone, 0, 2});
  CHECK(cases.count == 3);
  CHECK(cases_of(table, {}).of_row == std::vector<std::uint32_t>{0, 0, 0, 0, 1});
}

}  // namespace
}  // namespace vigil::mine
