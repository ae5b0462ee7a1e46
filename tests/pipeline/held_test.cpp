// Failures that wait for their turn come back as they were, and take little memory meanwhile.
#include <array>
#include <random>
#include <string>
#include <vector>

#include "support/catch.h"
#include "vigil/monitor/key_text.h"
#include "vigil/run/derivation.h"
#include "vigil/run/held_failures.h"

namespace vigil::testing {
namespace {

std::string failure_text(const run::Failure& failure) {
  const Clues& clues = failure.clues;
  std::array<char, 500> room{};
  KeyText text(room.data(), room.size());
  text.write(failure.key, static_cast<std::int64_t>(failure.property), failure.row, failure.time,
             failure.copies, static_cast<std::int64_t>(failure.cause), failure.decided_at,
             clues.first_opening, clues.failed_by, failure.derivation != nullptr);
  for (const Value value : failure.readings) text.add_part(value);
  text.add_part(std::string_view("own"));
  for (const Value value : failure.own_readings) text.add_part(value);
  return std::string(text.text());
}

TEST_CASE("held failures come back whole, however little they differ from the one before") {
  std::mt19937_64 random(1);
  const auto rarely = [&] { return random() % 12 == 0; };
  const run::Derivation derivation{};
  run::HeldFailures held;
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> wanted;
    for (RowNumber row = 0; row < round; ++row) {
      const std::string key(random() % 3 * 10, rarely() ? 'a' : 'b');
      const std::string word = "a text that is gone by then, " + std::to_string(row);
      const std::array<Value, 2> values{std::string_view(word), row};
      const run::Failure failure{
          .property = random() % 3,
          .row = row,
          .time = 7 * row,
          .copies = rarely() ? 2 : 1,
          .cause = rarely() ? Cause::Row : Cause::Deadline,
          .decided_at = rarely() ? 500 : 400,
          .clues = {.first_opening = rarely() ? 1 : 0, .failed_by = rarely() ? 1 : 0},
          .key = key,
          .readings = std::span(values).first(rarely() ? 2 : 0),
          .own_readings = std::span(values).last(rarely() ? 1 : 0),
          .derivation = rarely() ? &derivation : nullptr};
      held.add(failure);
      wanted.push_back(failure_text(failure));
    }
    std::vector<std::string> got;
    got.reserve(held.size());
    for (std::size_t i = 0; i < held.size(); ++i) got.push_back(failure_text(held[i]));
    REQUIRE(got == wanted);
    held.clear();
  }
}

TEST_CASE("the failures that one row decides for many keys take a few words each") {
  run::HeldFailures held;
  for (RowNumber row = 0; row < 1000; ++row) {
    const std::string key = "order-" + std::to_string(row);
    for (std::size_t property = 0; property < 4; ++property) {
      held.add({.property = property, .row = row, .time = row, .decided_at = 1000, .key = key});
    }
  }
  CHECK(held.bytes() < 32 * held.size());
}

}  // namespace
}  // namespace vigil::testing
