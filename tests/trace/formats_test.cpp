#include <unistd.h>

#include <array>

#include "trace/checks.h"
#include "vigil/trace/input/size_limits.h"

namespace vigil::trace::test {
namespace {

using namespace std::string_literals;
using Lines = std::vector<std::int64_t>;

Schema x_and_note() { return {{{"x", FieldType::Number}, {"note", FieldType::Text}}}; }

TEST_CASE("CSV has quotes, doubled quotes, quoted line breaks and CRLF") {
  const Reading reading =
      read("note,x\r\n\"a,\"\"b\"\"\r\nc\",1\r\n\"\"\"\",2\r\n\"\",3\r\nplain,\"7\"", x_and_note());
  CHECK(reading.values == "1 'a,\"b\"\r\nc' | 2 '\"' | 3 - | 7 'plain'");
  CHECK(reading.lines == Lines{2, 4, 5, 6});
}

TEST_CASE("CSV may have a byte order mark, blank lines and padding") {
  const Reading reading =
      read("\xef\xbb\xbf\n x , \"note\" \n\n 1 , a b \n \t\n2, \" c \" \n\n", x_and_note());
  CHECK(reading.values == "1 'a b' | 2 ' c '");
  CHECK(reading.lines == Lines{4, 6});
  CHECK(values("x\n1\n\n\"\"\n3\n", x_only()) == "1 | - | 3");
  CHECK(values("# x,y\n1,2\n", x_only()) == "1");
}

TEST_CASE("The header shows the separator") {
  CHECK(values("x;note;\n1;a,b;\n", x_and_note()) == "1 'a,b'");
  CHECK(values("x\tnote\n\ta\n2\t\n", x_and_note()) == "- 'a' | 2 -");
  CHECK(values("x|note\n1|a\n", x_and_note()) == "1 'a'");
  CHECK(values("x,\"a;b;c\"\n1,2\n", x_only()) == "1");
}

TEST_CASE("Damaged CSV is an error at its line") {
  check_message(error_of("x,y\n1,2\n3\n"), "in:3:", "has 1 cell, but the header has 2");
  check_message(error_of("x,y\n1,2,3\n"), "in:2:", "has 3 cells");
  check_message(error_of("x,y\n1\n2\n3,4\n"), "in:2:", "has 1 cell");
  check_message(error_of("x,y\n1,\"a\"b\n"), "in:2: column 2", "follows the closing quote");
  check_message(error_of("x,y\n1,2\n3,\"open\n4,5\n"), "in:3:", "never closed");
  check_message(error_of("x,\"y\n1,2\n"), "in:1:", "never closed");
}

TEST_CASE("The rows before a fault are handed over, and the earliest fault is told") {
  const Schema schema{{{"x", FieldType::Number}, {"y", FieldType::Number}}};
  const Reading reading = read("x,y\n1,2\n3,bad\nworse,4\n5\n", schema);
  CHECK(reading.values == "1 2");
  CHECK(reading.error == "in:3: field 'y': 'bad' is not a number");
}

TEST_CASE("JSON keys may move, come and go, and be escaped") {
  const Reading reading = read(R"({"x":1,"note":"a"}
{"note":"\"x\":9,\u00e9\ud83d\ude00\n","x":2}

 { "\u0078" : 3e0 , "other" : [ {"x": 9} ] }
{}
{"x":null,"note":""})",
                               x_and_note());
  CHECK(reading.values == "1 'a' | 2 '\"x\":9,\u00e9\U0001f600\n' | 3.0 - | - - | - ''");
  CHECK(reading.lines == Lines{1, 2, 4, 5, 6});
}

TEST_CASE("Malformed JSON is an error even in a field that is not used") {
  for (const std::string value :
       {"01",       "1.",        "-",     "--1",     "1e",        ".5",          "+1",
        "tru",      "nulll",     "\"cut", R"("\x")", R"("\u12")", R"("\ud800")", R"("\udc00")",
        "\"\t\"",   "\"é\xff\"", "[1,]",  "[1 2]",   "[1}",       "{\"a\"}",     "{\"a\":1,}",
        "{\"a\":1", "{1:2}",     "",      "1,",      "1}",        "1} x",        "'a'"}) {
    CAPTURE(value);
    const Reading reading =
        read("{\"x\":1,\"y\":0}\n{\"x\":2,\"y\":" + value + "}\n{\"x\":3}\n", x_only());
    CHECK(reading.values == "1");
    check_message(reading.error, "in:2:", "malformed JSON");
  }
  check_message(error_of("{\"x\":1}\n[2]\n"), "in:2:", "must be a JSON object");
}

TEST_CASE("A repeated JSON key is an error only if it is used") {
  check_message(error_of("{\"x\":1}\n{\"x\":null,\"x\":2}\n"), "in:2:", "'x' appears twice");
  CHECK(values("{\"x\":1,\"y\":1,\"y\":2}\n", x_only()) == "1");
  const Schema nested{{{"a.b"}}};
  check_message(read("{\"a\":{\"b\":1}}\n{\"a\":{\"b\":1},\"a\":2}", nested).error,
                "in:2:", "twice");
  check_message(read("{\"a.b\":1}\n{\"a\":{\"b\":1},\"a.b\":2}", nested).error, "in:2:", "twice");
}

TEST_CASE("Keys that never repeat do not hide a field that comes late") {
  std::string text;
  for (int i = 0; i < 9000; ++i) text += "{\"k" + std::to_string(i) + "\":0}\n";
  CHECK(values(text + "{\"X\":1}\n{\"X\":2}\n", x_only()).ends_with("- | 1 | 2"));
}

TEST_CASE("A JSON array's objects may span lines, and have a trailing comma") {
  const Reading reading =
      read("[\n{\"x\":1}, {\n \"x\":\n2,\"y\":\"}]\"\n},\n{\"x\":3},\n]\n", x_only());
  CHECK(reading.error.empty());
  CHECK(reading.values == "1 | 2 | 3");
  CHECK(reading.lines == Lines{2, 2, 6});
}

TEST_CASE("A JSON array may be longer than any row, on one line or on many") {
  constexpr std::int64_t kRows = 4200;
  for (const std::string gap : {"", "\r\n"}) {
    const std::string row = gap + R"({"u":")" + std::string(4096, 'u') + "\"," + gap + R"("x":1},)";
    std::string text = "[";
    for (std::int64_t i = 0; i < kRows; ++i) text += row;
    REQUIRE(text.size() > kLongestRow);
    const Reading reading = read(text + "]", x_only());
    CHECK(reading.error.empty());
    REQUIRE(reading.lines.size() == kRows);
    CHECK(reading.lines.back() == (gap.empty() ? 1 : 2 * kRows));
  }
}

TEST_CASE("A damaged JSON array is an error") {
  check_message(error_of("[{\"x\":1},\n{\"x\":2}\n"), "in:2:", "closing ']'");
  check_message(error_of("[{\"x\":1},\n{\"x\":"), "in:2:", "ends inside");
  check_message(error_of("[{\"x\":1}\n{\"x\":2}]"), "in:2:", "expected ','");
  check_message(error_of("[{\"x\":1},,]"), "in:1:", "expected a JSON object");
  check_message(error_of("[1,2]"), "in:1:", "expected a JSON object");
  check_message(error_of("[{\"x\":1}]\n{}"), "in:2:", "nothing after");
}

TEST_CASE("Other formats are refused by name") {
  check_message(error_of("<?xml version=\"1.0\"?>"), "in:1:", "XML");
}

TEST_CASE("Rows and nesting have limits") {
  const auto nested = [](std::size_t depth) {
    return "{\"x\":1,\"y\":0}\n{\"x\":2,\"y\":" + std::string(depth, '[') +
           std::string(depth, ']') + "}";
  };
  CHECK(values(nested(127), x_only()) == "1 | 2");
  check_message(error_of(nested(128)), "in:2:", "128 levels");
  CHECK(values("x,y\n1," + std::string(1 << 20, 'a') + "\n2,b\n", x_only()) == "1 | 2");
  check_message(error_of("x,y\n1,\"" + std::string(16 << 20, 'a')), "in:2:", "16 MiB");
}

TEST_CASE("A trace with no rows earns a warning") {
  for (const char* text : {"", " \n", "[]", "x\n"}) {
    const Reading reading = read(text, x_only());
    CHECK(reading.error.empty());
    CHECK(reading.notices == "warning in: the trace has no rows\n");
  }
}

TEST_CASE("A pipe hands over the rows that it has") {
  std::array<int, 2> ends{};
  REQUIRE(::pipe(ends.data()) == 0);
  const auto send = [&](std::string_view text) {
    REQUIRE(::write(ends[1], text.data(), text.size()) == std::ssize(text));
  };
  send("x\n1\n2\n3");
  const auto reader = open_file("/dev/fd/" + std::to_string(ends[0]), x_only(), {});
  CHECK(reader->next()->size == 2);
  send("4\n");
  CHECK(reader->next()->columns[0][0].integer == 34);
  ::close(ends[1]);
  CHECK(reader->next() == nullptr);
  ::close(ends[0]);
}

TEST_CASE("A file that cannot be read is an error") {
  CHECK_THROWS_WITH(open_file("absent.csv", x_only(), {}),
                    "absent.csv: cannot open the trace: No such file or directory");
  CHECK_THROWS_WITH(open_file(".", x_only(), {}), ".: cannot read the trace: Is a directory");
}

}  // namespace
}  // namespace vigil::trace::test
