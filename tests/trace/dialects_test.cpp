#include "trace/checks.h"

namespace vigil::trace::test {
namespace {

using enum FieldType;
using Lines = std::vector<std::int64_t>;

Schema x_and_tag() { return {{{"x", Number}, {"tag", Text}}}; }
std::string xs(const std::string& text) { return values(text, x_only()); }
Reading read_as(const std::string& text, Dialect dialect) {
  return read(text, x_only(), {.dialect = std::move(dialect)});
}
std::string repeated(const std::string& row, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += row;
  return text;
}

TEST_CASE("The header is found under titles and comments") {
  CHECK(xs("Run 7, bench B, Monday\n\nt;x\n0;1\n") == "1");
  CHECK(xs("x,25\nOperator,none\n\nt,x\n0,1\n") == "1");
  CHECK(xs("Plot of x over t,,\n,,\nt,x,y\n0,1,2\n") == "1");
  CHECK(xs("# columns: t, x\nt,x\n0,1\n") == "1");
  CHECK(xs("#x,t\n1,0\n") == "1");
  CHECK(xs("\"sep=:\"\nt:x\n0:1\n") == "1");
  CHECK(xs("load, in kg, net;x\n0;1\n") == "1");
  CHECK(xs("```csv\nx\n1\n```\n") == "1");
  check_message(error_of("user,action\nbob,x\nann,y\n"), "in:1:", "no field 'x'");
}

TEST_CASE("A table above the header is not taken for a title") {
  const Schema x_and_y{{{"x", Number}, {"y", Number}}};
  for (const std::string above : {"t,x\n0,9\n", "x\n9\n", "a,b\n0,9\n", "t;x\n0;9\n", "0,9\n1,9\n",
                                  "#t,x\n0,9\n", "u,x\nann,9\n", "t,x\ns,m\n0,9\n"}) {
    CAPTURE(above);
    const std::string text = above + "t,x,y\n2,1,3\n";
    const std::int64_t line = std::ranges::count(above, '\n') + 1;
    check_message(read(text, x_and_y).error, "in:" + std::to_string(line) + ":", "--header-line");
    CHECK(read(text, x_and_y, {.dialect = {.header_line = line}}).values == "1 3");
  }
  check_message(read("tag,u\na,b\ntag,u,x\nc,d,1\n", x_and_tag()).error, "in:3:", "on line 1");
  check_message(read("a,b\na,c,d\na,e,f,g,h\na,b,c,d\n", {}).error, "in:1:", "--header-line");
  CHECK(xs("Device,Logger\nSerial,12\nRate,50\nt,x,y\n0,1,2\n") == "1");
  CHECK(xs("t,Age\ny,Heat\n\nt,x,y\n0,1,2\n") == "1");
  CHECK(xs("Plot of x\n2024-01-01\nt,x\n0,1\n") == "1");
}

TEST_CASE("Other programs' tables are read, or refused by name") {
  const std::string log = "#Software: A B\n#Fields: tag x\na 1\n#Version: 1.0\n#Fields: tag ";
  CHECK(values(log + "x\nb 2\n", x_and_tag()) == "1 'a' | 2 'b'");
  check_message(error_of(log + "y\nb 2\n"), "in:5:", "fields change");
  check_message(error_of("\"t\" \"x\"\n\"1\" 0 1\n"), "in:2:", "row names");
  check_message(error_of("\"t\",\"x\"\n\"1\",0,1\n"), "in:2:", "row names");
  CHECK(values("b\nt\nF\ny\nN\n\\N\n", {{{"b", Bool}}}) == "true | false | true | false | -");
  CHECK(values("x,tag,a\n\\N,\\N,t\n", {{{"x", Number}, {"tag", Text}, {"a", Any}}}) ==
        "- '\\N' 't'");
}

TEST_CASE("A line that could be a row is dropped only on good evidence, and with a note") {
  CHECK(values("0,1\n5,6\n0,1\n", {{{"1", Number}}}) == "6 | 1");
  const Reading twice = read("t,x\n0,1\nt,x\n1,2\nt,x\n", x_only());
  check_message(twice.notices, "note in:", "line 3 repeats the header");
  CHECK(twice.notices.find("line 5") == std::string::npos);
  CHECK(values("tag,x\nA,\n1,2\n", x_and_tag()) == "- 'A' | 2 '1'");
  CHECK(values("tag,x\nkg,\n1,2\n", x_and_tag()) == "- 'kg' | 2 '1'");
  CHECK(xs("tag,x\nA,\n1,2\n") == "- | 2");
  CHECK(xs("t,x\n[ms],\n1,2\n") == "2");
  const Schema tag{{{"tag", Text}}};
  CHECK(values("tag,x\n(none),(null)\nS,2\n", tag) == "'(none)' | 'S'");
  CHECK(values("tag,x\n-,-\n1,2\n", tag) == "'-' | '1'");
  CHECK(values("tag,x\n---,---\nq,2\n", tag) == "'---' | 'q'");
  CHECK(values("tag,t,x\n,s,m\nq,1,2\n", tag) == "'q'");
  check_message(read("tag,x\n---,---\nq,2\n", x_only()).notices, "note in:", "--header-line 1");
  check_message(error_of("t,x\n-,-\n1,2\n"), "in:2:", "'-' is not a number");
}

TEST_CASE("Where the header's line is given, what could be a row is one") {
  const auto tags = [](const std::string& text) {
    return read(text, {{{"tag", Text}}}, {.dialect = {.header_line = 1}}).values;
  };
  CHECK(tags("tag,t,x\nq,s,m\ntag,t,x\n") == "'q' | 'tag'");
  CHECK(tags("tag,t,x\nA,s,m\nq,1,2\n") == "'A' | 'q'");
  CHECK(tags("tag|x\n---|---\nq|2\n") == "'---' | 'q'");
  CHECK(tags("tag,x\n1,1\nTotal,1\n2,1\n") == "'1' | 'Total' | '2'");
  check_message(error_of("tag,x\n1,1\nTotal,1\n2,1\n"), "in:3:", "--header-line 1");
}

TEST_CASE("A reading that may lose rows earns a warning") {
  check_message(read_as("a,b\nc,1\n", {.columns = {"t", "x"}}).notices,
                "warning in:1:", "--header-line 0");
  CHECK(read_as("a,b\nc,1\n", {.header_line = 1, .columns = {"t", "x"}}).notices.empty());
  check_message(read("x\tm\n1\t\"a\n5\tb\n1\t5\"\n", x_only()).notices,
                "warning in:2:", "lines 2 to 4");
  CHECK(read("x,m\n1,\"a\nb\"\n", x_only()).notices.empty());
  check_message(read("x\n1\n\n2\n", x_only()).notices, "warning in:3:", "blank lines");
  CHECK(read("x\n1\n2\n\n", x_only()).notices.empty());
}

TEST_CASE("Between semicolons, a point that may group digits earns a warning") {
  const auto notices = [](const std::string& rows) {
    return read("t;x\n" + rows, x_only()).notices;
  };
  check_message(notices("01.03.2024;950\n02.03.2024;1.250\n"), "warning in:3:", "--decimal");
  check_message(notices(repeated("0;1.250\n", 5000) + "0;950\n"), "warning in:2:", "1250");
  CHECK(notices("0;1.250\n0;2.500\n").empty());
  CHECK(notices("0.5;950\n1;1.250\n").empty());
  CHECK(notices("0;1.250\n" + repeated("0;7\n", 5000) + "0;0.125\n").empty());
  CHECK(read_as("t;x\n0;950\n1;1.250\n", {.decimal_mark = '.'}).notices.empty());
}

TEST_CASE("Flags settle the header") {
  check_message(error_of("0,1\n1,2\n"), "in:1:", "--header-line 0 --columns");
  CHECK(read_as("0;1,5\n1;2\n", {.header_line = 0, .columns = {"t", "x"}}).values == "1.5 | 2");
  CHECK(read_as("x,y\n7,8\nx,y\n1,2\n", {.header_line = 3}).values == "1");
  CHECK(read_as("t:x\n0:1\n", {.separator = ':'}).values == "1");
  check_message(error_of("x,x\n1,2\n"), "in:1:", "--columns");
  CHECK(read_as("x,x\n1,2\n", {.columns = {"old", "x"}}).values == "2");
  check_message(read_as("x,x\n1,2\n", {.columns = {"x"}}).error, "in:1:", "gives 1 name");
  CHECK(xs("x,y,y\n1,2,3\n") == "1");
}

TEST_CASE("Tables that are drawn or aligned are read") {
  CHECK(xs("| t | x |\n|:--|--:|\n| 0 | 1 |\n") == "1");
  CHECK(xs(" t | x \n---+---\n 0 | 1\n 1 |\n(2 rows)\n") == "1 | -");
  CHECK(xs("+---+---+\n| t | x |\n+---+---+\n| 0 | 1 |\n+---+---+\n") == "1");
  CHECK(xs("#  t    x\n   0  1.5\n  10    2\n") == "1.5 | 2");
  check_message(error_of("t x\n0 1\n1 2\n2 3\n3\n"), "in:5:", "has 1 cell");
}

TEST_CASE("Lines that are no rows are passed over, and rows never are") {
  const Reading reading = read("t,x\ns,m/s\n0,1\n# a, b\n,\n\xef\xbb\xbfT,X\n1,2\n", x_only());
  CHECK(reading.values == "1 | 2");
  CHECK(reading.lines == Lines{3, 7});
  CHECK(values("tag,x\n#a,1\n# b,2\n#,3\ntag,4\n", x_and_tag()) ==
        "1 '#a' | 2 '# b' | 3 '#' | 4 'tag'");
  check_message(read("tag,x\n#a,1\n#b\n", x_and_tag()).error, "in:3:", "has 1 cell");
  CHECK(values("tag\ntag\ns\n", {{{"tag", Text}}}) == "'tag' | 's'");
  check_message(error_of("t,x\n0,1\nTotal,1\n"), "in:3:", "summary");
  check_message(read("tag,x\na,1\nTotal,1\n", x_only()).notices, "warning in:3:", "summary");
}

TEST_CASE("Separators may trail, and quotes may stray") {
  CHECK(xs("t,x,\n0,1\n") == "1");
  CHECK(xs("t,x\n0,1,,\n1,2,,\n") == "1 | 2");
  check_message(error_of("t,x\n0,1,\n1,2,\n2,3,4\n"), "in:4:", "has 3 cells");
  check_message(read("t,x,u\n0,1,\n1,2,5,\n", x_only()).notices, "warning in:3:", "4 cells");
  CHECK(values("x\ttag\n1\t5\" pipe\n2\t\"a\" b\n", x_and_tag()) == "1 '5\" pipe' | 2 '\"a\" b'");
}

TEST_CASE("A number is read where the file shows what its marks mean") {
  CHECK(xs("x\n1\n2,5\n") == "1 | 2.5");
  CHECK(xs("t;x\n0;536.125\n1;1.234\n") == "536.125 | 1.234");
  CHECK(xs("t;x\n0;1,234\n0,5;2\n") == "1.234 | 2");
  CHECK(xs("t,x\n0,\"1,234\"\n1,\"2,345.5\"\n") == "1234 | 2345.5");
  CHECK(xs("t;x\n0,5;1.234\n1;2.345,5\n") == "1234 | 2345.5");
  CHECK(xs("t;x\n0;1 234,5\n1;1'234\n2;\u22123\n3;1,5E3\n") == "1234.5 | 1234 | -3 | 1500.0");
  CHECK(xs("t;x\n" + repeated("0;7\n", 5000) + "0;1,5\n").ends_with("7 | 1.5"));
  CHECK(read_as("t;x\n0;1,234\n1;1.234\n", {.decimal_mark = ','}).values == "1.234 | 1234");
  CHECK(read_as("t;x\n0;1,234\n1;1.234\n", {.decimal_mark = '.'}).values == "1234 | 1.234");
}

TEST_CASE("A number that could mean two things is an error, even if bad rows are skipped") {
  for (const std::string& rows :
       {std::string("0;1,234\n1;2\n"), std::string("0,5;1.234\n"), std::string("0;1,234\n1;2.5\n"),
        "0;1.234\n" + repeated("0;7\n", 5000) + "0;1,5\n"}) {
    check_message(read("t;x\n" + rows, x_only(), {.skips_bad_rows = true}).error,
                  "in:2:", "--decimal");
  }
  check_message(error_of("t,x\n" + repeated("0,7\n", 5000) + "0,1.234\n0,\"1,5\"\n"),
                "in:5003:", "--decimal");
  check_message(error_of("t;x\n0;1,2,3\n"), "in:2:", "'1,2,3' is not a number");
  check_message(error_of("t;x\n0;#DIV/0!\n"), "in:2:", "spreadsheet");
}

TEST_CASE("A clock takes a decimal comma, and text keeps it") {
  Schema schema{{{"time", Text}}};
  schema.clock.needed = true;
  schema.clock.unit = TimeUnit::Microsecond;
  const Reading reading = read("time;u\n0,5;a\n1,25;b\n", schema);
  CHECK(reading.values == "'0,5' | '1,25'");
  CHECK(reading.times == std::vector<Ticks>{0, 750});
}

TEST_CASE("An array of rows may be wrapped in one object") {
  CHECK(xs(R"({"n":2,"data":{"rows":[{"x":1},{"x":2}]},"more":[{"y":0}]})") == "1 | 2");
  CHECK(xs("{\"rows\":[{\"x\":1}]}\n{\"x\":2}\n") == "- | 2");
  CHECK(xs(R"({"rows":[{"x":1}],"x":2})") == "2");
  check_message(error_of(R"({"a":[{"x":1}],"b":[{"x":2}]})"), "in:1:", "both 'a' and 'b'");
  check_message(error_of(R"({"a":[{"x":1}],"b":)"), "in:1:", "around the array");
  check_message(error_of("[[1,2],[3,4]]"), "in:1:", "holds arrays");
  check_message(error_of("{\"x\":1}\n{\"x\":"), "in:2:", "ends inside");
}

TEST_CASE("Skipping a bad row passes over that row alone") {
  for (const char* const text : {
           "x,u\n1,a\n2\n3,c\n",
           "x,u\n1,a\n2,\"b\n3,c\n",
           "x,u\n1,a\n2,\"b\n3,\"c\"\n",
           "{\"x\":1}\n{\"x\":2\n{\"x\":3}\n",
           "{\"x\":1}\n{\"x\":\n{\"x\":3}\n",
           "{\"x\":1}\nstarting up\n{\"x\":3}\n",
           "{\"x\":1} {\"x\":2,\"x\":2} {\"x\":3}\n",
           "{\"x\":1}\n{\n \"u\": \"b,\n \"v\": [\n  {\"x\":2}\n ]\n}\n{\"x\":3}\n",
           "[{\"x\":1},null,{\"x\":3}]",
           "[\n {\"x\":1},\n {\"x\":\"2},\n {\"x\":3}\n]",
       }) {
    CAPTURE(text);
    const Reading reading = read(text, x_only(), {.skips_bad_rows = true});
    CHECK(reading.error.empty());
    CHECK(reading.values == "1 | 3");
    CHECK((!reading.file_rows.empty() && reading.file_rows.back() == 2));
  }
}

}  // namespace
}  // namespace vigil::trace::test
