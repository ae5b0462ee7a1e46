#include "vigil/monitor/regex.h"

#include <future>
#include <string>
#include <string_view>

#include "support/catch.h"

namespace vigil {
namespace {

TEST_CASE("a regular expression searches texts, and nothing else") {
  Regex digits(R"(\d+)");
  CHECK(digits.matches("code 404!"));
  CHECK_FALSE(digits.matches("none"));
  CHECK_FALSE(digits.matches(404));
  CHECK_FALSE(digits.matches(Value()));
  CHECK_FALSE(digits.gave_up());
  CHECK(Regex("^$").matches(std::string_view()));
  CHECK(Regex("").matches("x"));
  CHECK(Regex("a.b").matches(std::string_view("a\0b", 3)));
  CHECK_FALSE(Regex("abc").matches(std::string_view("abc").substr(0, 2)));
}

TEST_CASE("extract gives the first group as a view of the subject") {
  const Value line = "user=ada port=22";
  const Value name = Regex(R"(user=(\w+) (port))").extract(line);
  CHECK(name.text() == "ada");
  CHECK(name.chars - line.chars == 5);
  CHECK(Regex("(x*)").extract(line).tag == Tag::Text);
  CHECK(Regex("(x)").extract(line).is_missing());
  CHECK(Regex("user").extract(line).is_missing());
  CHECK(Regex("(x)|(ada)").extract(line).is_missing());
}

TEST_CASE("a letter is a code point, and so is an invalid byte") {
  CHECK(Regex("^.$").matches("é"));
  CHECK(Regex(R"(^\S\D\W$)").matches("é€𐐀"));
  CHECK(Regex("(?i)É").matches("é"));
  CHECK(Regex("^caf. .*late$").matches("caf\xE9 \xED\xA0\x80 is late"));
  CHECK(Regex(R"(=(\S+) é)").extract("\xFF=caf\xE9 é\xC3").text() == "caf\xE9");
}

TEST_CASE("a faulty pattern says what is wrong, and where") {
  Regex open("ab(c");
  CHECK_FALSE(open.valid());
  CHECK(open.error().find("parenthesis") != std::string::npos);
  CHECK(open.error_offset() == 4);
  CHECK_FALSE(open.matches("abc"));
  CHECK(open.gave_up());
  CHECK_FALSE(Regex("\xFF").valid());
  CHECK_FALSE(Regex(R"(\C)").valid());

  const Regex good("(a)(?:b)(?<name>c)");
  CHECK(good.error().empty());
  CHECK(good.groups() == 2);
}

TEST_CASE("ordinary patterns do not give up on a line of a megabyte") {
  const std::string line = '"' + std::string(1 << 20, 'a') + "\" end";
  for (const char* pattern : {R"(^"(?:[^"\\]|\\.)*" end$)", "^.(a|b)*. end", "^(.*?) (.*)$",
                              R"(^"((\w)|(-))+")", "^.*a.*end"}) {
    CAPTURE(pattern);
    CHECK(Regex(pattern).matches(std::string_view(line)));
  }
}

TEST_CASE("a search that runs away gives up, and the next one starts afresh") {
  const std::string line = std::string(60, 'a') + "!";
  Regex nested("^(a+)+$");
  CHECK_FALSE(nested.matches(std::string_view(line)));
  CHECK(nested.gave_up());
  CHECK(nested.matches("aaa"));
  CHECK_FALSE(nested.gave_up());
}

TEST_CASE("copies search on their own threads, and outlive the original") {
  Regex copy("x");
  CHECK(copy.matches("x"));
  copy = Regex(R"(id=(\d+))");
  const auto count_right = [regex = copy](int from) mutable {
    int right = 0;
    for (int id = from; id < from + 2000; ++id) {
      const std::string line = "id=" + std::to_string(id);
      if (regex.extract(std::string_view(line)).text() == std::to_string(id)) ++right;
    }
    return right;
  };
  auto first = std::async(std::launch::async, count_right, 0);
  auto second = std::async(std::launch::async, count_right, 1'000'000);
  CHECK(copy.extract("id=7").text() == "7");
  CHECK(first.get() + second.get() == 4000);
}

}  // namespace
}  // namespace vigil
