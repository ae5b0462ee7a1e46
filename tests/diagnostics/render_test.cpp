#include "support/catch.h"
#include "vigil/diagnostics/mistake.h"

namespace vigil {
namespace {

/// An error at the first `part` of `text`.
std::string pointing_at(std::string_view part, const std::string& text) {
  const auto begin = static_cast<std::uint32_t>(text.find(part));
  const Span span{begin, begin + static_cast<std::uint32_t>(part.size())};
  return render(error_at(span, "bad"), {"a.vigil", text});
}

TEST_CASE("a diagnostic shows its place, its line, its notes and its help") {
  Diagnostic warning = warning_at({8, 11}, "twice", "drop one");
  warning.notes.push_back({{0, 3}, "first"});
  CHECK(render(warning, {"a.vigil", "one\r\nso two\r\n"}) ==
        "a.vigil:2:4: warning: twice\n"
        "   2 | so two\n"
        "     |    ^~~\n"
        "a.vigil:1:1: note: first\n"
        "   1 | one\n"
        "     | ^~~\n"
        "  help: drop one\n");
}

TEST_CASE("a fault of the call has no place") {
  CHECK(render(error_at(std::nullopt, "bad\x1b"), {}) == "error: bad\\x1b\n");
  CHECK(render(error_at(std::nullopt, "bad"), {}, true) == "\x1b[1;31merror:\x1b[0m bad\n");
}

TEST_CASE("the caret allows for tabs, wide characters and escapes") {
  CHECK(pointing_at("温度", "\tö\x1b 温度 x") ==
        "a.vigil:1:5: error: bad\n"
        "   1 |     ö\\x1b 温度 x\n"
        "     |           ^~~~\n");
}

TEST_CASE("the caret stops at the end of the line, and can stand past it") {
  CHECK(pointing_at("b\nc", "ab\ncd") == "a.vigil:1:2: error: bad\n   1 | ab\n     |  ^\n");
  CHECK(render(error_at(Span{2, 2}, "bad"), {"a.vigil", "ab"}) ==
        "a.vigil:1:3: error: bad\n   1 | ab\n     |   ^\n");
}

TEST_CASE("a long line is clipped around the caret") {
  CHECK(pointing_at("X", std::string(500, 'a') + "X" + std::string(500, 'b')) ==
        "a.vigil:1:501: error: bad\n   1 | ..." + std::string(70, 'a') + "X" +
            std::string(49, 'b') + "...\n     | " + std::string(73, ' ') + "^\n");
}

}  // namespace
}  // namespace vigil
