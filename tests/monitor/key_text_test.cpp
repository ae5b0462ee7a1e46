#include "vigil/monitor/key_text.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "support/catch.h"

namespace vigil {
namespace {

template <class... Parts>
std::string key(Parts... parts) {
  std::array<char, 256> buffer{};
  KeyText text(buffer.data(), buffer.size());
  text.write(Value(parts)...);
  REQUIRE(text.fits());
  return std::string(text.text());
}

TEST_CASE("a key of one part is that part's text") {
  CHECK(key("a,\"b") == "a,\"b");
  CHECK(key(INT64_MIN) == "-9223372036854775808");
  CHECK(key(true) == "true");
  CHECK(key(7.0) == "7");
  CHECK(key(-0.0) == "0");
  CHECK(key(0.1) == "0.1");
  CHECK(key(1e18) == "1000000000000000000");
  CHECK(key(1e30) == "1e+30");
  CHECK(key(-HUGE_VAL) == "-inf");
}

TEST_CASE("lists and records quote their texts") {
  const std::array<Value, 4> items{"a\"", 1.5, "b", Value()};
  const Value list = Value::list(items.data(), items.size());
  CHECK(key(list) == R"(["a""",1.5,"b",null])");
  CHECK(key(Value::record(items.data(), 2)) == R"({"a""",1.5})");
  CHECK(key(1, Value::list(items.data(), 1)) == R"(1,"[""a""""""]")");
}

TEST_CASE("different parts never join into the same key") {
  CHECK(key("a,b", 7, "c") == R"("a,b",7,c)");
  const std::array parts{"", "a", ",", "\"", "a,", ",a", "\"\"", "\",\"", "\"a\"", "a,a"};
  std::set<std::string> keys;
  for (const char* first : parts) {
    for (const char* second : parts) keys.insert(key(first, second));
  }
  CHECK(keys.size() == parts.size() * parts.size());
}

TEST_CASE("a key that does not fit is measured, and writes nothing past the buffer") {
  std::string buffer = "......";
  KeyText text(buffer.data(), 4);
  text.write(std::string_view("a,b"), std::int64_t{12}, true);
  CHECK_FALSE(text.fits());
  CHECK(text.size() == std::string_view(R"("a,b",12,true)").size());
  CHECK(buffer == "\"a,b..");
}

}  // namespace
}  // namespace vigil
