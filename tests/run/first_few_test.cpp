#include "vigil/run/first_few.h"

#include <string>
#include <utility>
#include <vector>

#include "support/catch.h"

namespace vigil::run {
namespace {

Sighting at(RowNumber row, std::string_view key = "", Cause cause = Cause::Row,
            std::int64_t copies = 1) {
  return {{row, row + 2}, cause, key, false, copies};
}

/// `3-5 8 9+`, where a plus stands for rows that were not named.
std::string entries(std::size_t most, const std::vector<Sighting>& sightings) {
  FirstFew few(most);
  for (const Sighting& seen : sightings) {
    if (!few.may_take(seen.origin.row)) continue;
    few.offer(seen, [&] {
      Finding finding{
          {.row = seen.origin.row}, seen.cause, std::string(seen.key), false, seen.copies};
      if (seen.copies == 1) finding.last = seen.origin;
      return finding;
    });
  }
  std::string text;
  for (const Finding& finding : std::move(few).release()) {
    text += (text.empty() ? "" : " ") + std::to_string(finding.at.row);
    if (!finding.last) {
      text += "+";
      continue;
    }
    REQUIRE(finding.count == finding.last->row - finding.at.row + 1);
    if (finding.count > 1) text += "-" + std::to_string(finding.last->row);
  }
  return text;
}

TEST_CASE("consecutive rows make one entry, in whatever order they come") {
  CHECK(entries(3, {at(3), at(4), at(5), at(8)}) == "3-5 8");
  CHECK(entries(3, {at(8), at(5), at(3), at(4), at(6)}) == "3-6 8");
  CHECK(entries(1, {at(5), at(4), at(6), at(4)}) == "4-6");
}

TEST_CASE("another key or cause, or unnamed rows, start another entry") {
  CHECK(entries(9, {at(0, "a"), at(1, "b"), at(2, "b", Cause::End)}) == "0 1 2");
  CHECK(entries(9, {at(0), at(1, "", Cause::Row, 4), at(2)}) == "0 1+ 2");
}

TEST_CASE("no row is shown beyond one that was dropped") {
  CHECK(entries(2, {at(9), at(7), at(1), at(20), at(8)}) == "1 7-8");
  CHECK(entries(2, {at(1), at(3), at(5), at(2), at(7), at(4)}) == "1-4");
}

}  // namespace
}  // namespace vigil::run
