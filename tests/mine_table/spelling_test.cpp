// Holds a table's codes to the reference evaluator's `=`, on the trace as the declarations read it.
#include "vigil/mine_table/spelling.h"

#include <deque>

#include "mine_table/tables.h"
#include "support/random_numbers.h"
#include "vigil/check/check.h"
#include "vigil/reference/judge.h"
#include "vigil/trace/reader.h"

namespace vigil::mine {
namespace {

void check_codes_as_conditions(const std::string& text, const std::string& name) {
  const Table table = loaded(text);
  const Column& column = column_in(table, name);
  const std::string word = spell_field(name).value_or("");
  std::string source = declarations(table, std::vector{table.find(name).value_or(0)});
  std::vector<Code> codes = {kMissing};
  source += "formula P0: always has(" + word + ");\n";
  for (Code code = 1; code < column.values.size(); ++code) {
    if (!can_spell(column.values[code])) continue;
    source += "require P" + std::to_string(code) + ": it is never the case that {" + word + " = " +
              spell_value(column.values[code]) + "}.\n";
    codes.push_back(code);
  }
  INFO(text << source);
  const std::optional<logic::Spec> checked = check::check_spec({"t.vigil", source}).spec;
  REQUIRE(checked);
  const logic::Spec spec = checked.value_or(logic::Spec());

  trace::Schema schema;
  for (const logic::Field& field : spec.fields) schema.fields.push_back(field.request);
  reference::Trace rows{table.times, std::vector<std::vector<Value>>(schema.fields.size())};
  std::deque<std::string> texts;
  const auto reader = trace::open_text("t", text, schema, {});
  while (const trace::Batch* batch = reader->next()) {
    for (std::size_t i = 0; i < batch->size * rows.columns.size(); ++i) {
      Value value = batch->columns[i / batch->size][i % batch->size];
      if (value.tag == Tag::Text) value = std::string_view(texts.emplace_back(value.text()));
      rows.columns[i / batch->size].push_back(value);
    }
  }
  const std::vector<TickRange> ranges(16);
  for (std::size_t i = 0; i < codes.size(); ++i) {
    std::vector<RowNumber> expected;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (column.codes[row] == codes[i]) expected.push_back(static_cast<RowNumber>(row));
    }
    CHECK(reference::judge(spec, spec.properties[i], rows, ranges, End::Closed).violations ==
          expected);
  }
}

TEST_CASE("two cells share a code just if a condition finds them equal") {
  const std::vector<std::vector<std::string>> families = {
      {"1", "1.0", "1e0", "-0.0", "0", "0.1", "1e-7", "1e300", "-3", "null", "\"NA\"", "\"1\"",
       "\"inf\""},
      {"9007199254740992", "9007199254740993", "9007199254740992.0", "-9223372036854775808",
       "9223372036854775807", "1e19"},
      {"true", "false", "\"TRUE\"", "\"yes\"", "\"Off\"", "0", "1", "null", "\"N/A\""},
      {"\"007\"", "7", "7.0", "\"NA\"", "\"\"", "\" a\"", "\"a\"", "true", "null",
       "123456789012345678901"},
      {R"("a\\")", R"("\\n")", R"("\n")", R"("\\d")", R"("it's")", R"("{#}")", R"("é\t")",
       R"("\u001b")", R"("a\\\\b")"},
  };
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    testing::Random random(seed);
    const std::vector<std::string>& family = families[seed % families.size()];
    std::string json;
    std::string csv = "n,x\n";
    for (std::int64_t rows = random.between(2, 12); rows > 0; --rows) {
      const std::string cell = random.pick(random.one_in(20) ? random.pick(families) : family);
      json += "{\"x\":" + cell + "}\n";
      csv += "1," + cell + "\n";
    }
    check_codes_as_conditions(json, "x");
    check_codes_as_conditions(csv, "x");
  }
}

TEST_CASE("any name is spelled, or else its field is left out") {
  for (const char* name : {"case:id", "always", "and", "true", "per", "s", "rows", "a b", "a.b",
                           "größe", "5xx", "a-b", "x[0]", "max", "{#}", "in", "a`b"}) {
    check_codes_as_conditions("{\"" + std::string(name) + "\":\"say \\\"hi\\\"\"}\n{\"y\":1}\n",
                              name);
  }
  CHECK(spell_field("speed") == "speed");
  CHECK(column_in(loaded(R"({"a\u001b":1})"), "a\x1b").role == Role::Unusable);
}

}  // namespace
}  // namespace vigil::mine
