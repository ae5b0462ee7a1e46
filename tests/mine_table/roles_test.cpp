#include <array>

#include "mine_table/tables.h"
#include "support/random_numbers.h"
#include "vigil/mine_table/builder.h"

namespace vigil::mine {
namespace {

std::string keys_in(const Table& table) {
  std::string text;
  for (const Key& key : table.keys) {
    for (const std::size_t column : key.columns) text += table.columns[column].name + " ";
    text += ";";
  }
  return text;
}

Table with_roles(const Builder& builder, const RoleOptions& options = {}) {
  Table table = builder.table();
  assign_roles(table, options);
  return table;
}

/// Orders that are open so many at a time. The names give no hint.
Builder order_log(std::int64_t at_once, int rows) {
  const std::array<const char*, 5> steps = {"made", "paid", "packed", "sent", "closed"};
  testing::Random random(1);
  Builder builder({"a", "b", "c", "d"});
  std::vector<std::pair<std::int64_t, std::size_t>> orders;
  std::int64_t next = 0;
  while (next < at_once) orders.emplace_back(next++, 0);
  for (int row = 0; row < rows; ++row) {
    auto& [order, step] = orders[random.between(0, at_once - 1)];
    const char* const clerk = random.pick({"ann", "bo", "cy", "di", "ed", "flo"});
    builder.add_row({clerk, steps.at(step), order * 7919 % 100'003, order % 3});
    step += step < 3 && random.one_in(4) ? 2 : 1;
    if (step == steps.size()) std::tie(order, step) = std::pair(next++, 0);
  }
  return builder;
}

TEST_CASE("a key is found by its evidence, whether cases mingle or not") {
  for (const auto& [at_once, rows] :
       {std::pair(1, 400), std::pair(8, 400), std::pair(20'000, 100'000)}) {
    INFO(at_once);
    const Table table = with_roles(order_log(at_once, rows));
    CHECK(keys_in(table) == "c ;");
    CHECK(table.event == 1U);
  }
}

TEST_CASE("short-lived identifiers are a key, though the events are random") {
  testing::Random random(5);
  Builder builder({"what", "client", "session"});
  for (int row = 0; row < 6000; ++row) {
    const std::string client = "c" + std::to_string(random.between(0, 1500));
    const std::string session = "s" + std::to_string(row / 20 + random.between(0, 5));
    builder.add_row({random.pick({"p", "q", "r"}), client.c_str(), session.c_str()});
  }
  CHECK(keys_in(with_roles(builder)) == "session ;");
}

TEST_CASE("a key may need two fields") {
  testing::Random random(2);
  Builder builder({"host", "what", "slot", "noise"});
  std::array<std::size_t, 36> states = {};
  for (int row = 0; row < 2000; ++row) {
    const std::int64_t link = random.between(0, 35);
    builder.add_row({link / 6, std::array{"open", "send", "close"}.at(states.at(link)++ % 3),
                     link % 6, random.between(0, 30)});
  }
  CHECK(keys_in(with_roles(builder)) == "host slot ;");
}

TEST_CASE("a field that only joins the cases of a better key is no key") {
  testing::Random random(7);
  Builder builder({"event", "order", "customer"});
  constexpr int kOpen = 4;
  for (int first = 0; first < 800; first += kOpen) {
    std::vector<int> steps(kOpen);
    for (int left = 4 * kOpen; left > 0;) {
      const int own = static_cast<int>(random.between(0, kOpen - 1));
      int& step = steps[static_cast<std::size_t>(own)];
      if (step == 4) continue;
      --left;
      const std::string event = "e" + std::to_string(step++);
      const std::string order = "o" + std::to_string(first + own);
      const std::string customer = "c" + std::to_string((first + own) % 200);
      builder.add_row(
          {std::string_view(event), std::string_view(order), std::string_view(customer)});
    }
  }
  CHECK(keys_in(with_roles(builder)) == "order ;");
}

TEST_CASE("noise, slow signals and the states of one machine are no keys") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    testing::Random random(seed);
    Builder builder({"what", "user", "flag", "walk", "mode", "phase", "part"});
    std::int64_t walk = 0;
    std::int64_t phase = 0;
    const char* mode = "a";
    for (int row = 0; row < 100 << (seed / 2); ++row) {
      walk += random.between(-1, 1);
      if (random.one_in(40)) mode = random.pick({"a", "b", "c"});
      phase = (phase + random.between(1, 2)) % 5;
      const std::int64_t kind = seed % 2 == 0 ? random.between(0, 4) : phase;
      const std::int64_t user = random.between(0, 150);
      builder.add_row({std::array{"p", "q", "r", "s", "t"}.at(kind), user, random.one_in(2), walk,
                       mode, phase, kind / 2});
    }
    INFO(seed);
    CHECK(keys_in(with_roles(builder)).empty());
    CHECK(keys_in(with_roles(builder, {.event = "mode"})).empty());
  }
}

Builder fields_of_each_kind() {
  testing::Random random(3);
  Builder builder(
      {"seq", "load", "site", "token", "text", "zone", "zone_name", "door", "lamp", "level"});
  for (int row = 0; row < 300; ++row) {
    const std::int64_t zone = random.between(0, 9);
    const bool door = random.one_in(2);
    const std::string token = "x" + std::to_string(random.between(0, 1'000'000));
    const std::string text = "the request for " + token + " has been served";
    const std::string name = "zone " + std::to_string(zone * zone);
    builder.add_row({3 * row, static_cast<double>(random.between(0, 1000)) / 8, "north",
                     token.c_str(), text.c_str(), zone, name.c_str(), door, door,
                     row == 7 ? Value("n/c") : Value(row * 37 % 101)});
  }
  return builder;
}

TEST_CASE("each field has a role and a reason") {
  const Table table = with_roles(fields_of_each_kind());
  std::string roles;
  for (const Column& column : table.columns) {
    roles += std::string(to_string(column.role)) + ",";
    CHECK_FALSE(column.reason.empty());
  }
  // That a lamp follows a door is a requirement, and no duplicate.
  CHECK(
      roles ==
      "counter,number,constant,identifier,free text,number,duplicate,category,category,unusable,");
  CHECK(column_in(table, "level").reason == "it mixes numbers with text, such as 'n/c'");
}

TEST_CASE("scattered codes are a category, and the steps of a scale are numbers") {
  testing::Random random(4);
  Builder builder({"status", "limit"});
  for (int row = 0; row < 300; ++row) {
    const int status = random.pick({200, 201, 204, 301, 304, 400, 403, 404, 500, 503});
    builder.add_row({status, 100 * random.between(1, 12)});
  }
  const Table table = with_roles(builder);
  CHECK(table.columns[0].role == Role::Category);
  CHECK(table.columns[1].role == Role::Number);
}

TEST_CASE("the user overrules the evidence") {
  const Table table = with_roles(
      fields_of_each_kind(),
      {.event = "zone name", .keys = {{"token", "door"}}, .ignored = {"LOAD"}, .kept = {"seq"}});
  CHECK(table.event == 6U);
  CHECK(keys_in(table) == "token door ;");
  CHECK(column_in(table, "load").role == Role::Ignored);
  CHECK(column_in(table, "seq").role == Role::Number);
  CHECK_THROWS_WITH(with_roles(fields_of_each_kind(), {.keys = {{"tokn"}}}),
                    "no trace has a field 'tokn'; did you mean 'token'?");
}

}  // namespace
}  // namespace vigil::mine
